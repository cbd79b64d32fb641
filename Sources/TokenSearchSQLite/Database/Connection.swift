import Foundation
import TokenSearch

#if canImport(SQLite3)
import SQLite3
#else
import CSQLite
#endif

/// An open SQLite database, for one thread at a time.
final class Connection: @unchecked Sendable {
    enum Access: String {
        case create = "mode=rwc"
        case existing = "mode=rw"
        case readOnly = "mode=ro"
        case immutable = "mode=ro&immutable=1"
        case memory = "mode=memory"
    }

    static let foldingFunction = "token_search_fold"

    /// How long a connection waits for a lock, in seconds.
    static let patience = 10.0

    let path: String
    let handle: OpaquePointer
    /// While this is true, statements stop with a `CancellationError`.
    var isCancelled: () -> Bool = { false }
    private var statements: [String: Statement] = [:]

    init(path: String, _ access: Access) throws {
        let address = URL(fileURLWithPath: path).absoluteString + "?" + access.rawValue
        let flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX
        var handle: OpaquePointer?
        guard sqlite3_open_v2(address, &handle, flags, nil) == SQLITE_OK, let handle else {
            defer { sqlite3_close(handle) }
            let code = sqlite3_system_errno(handle)
            let cause = String(cString: code == 0 ? sqlite3_errmsg(handle) : UnsafePointer(strerror(code)))
            throw SearchError(
                "\(path) cannot be opened: \(cause).", code: code == ENOENT ? .notFound : .storage)
        }
        self.path = path
        self.handle = handle

        // Polling has no race with the start of a statement, as sqlite3_interrupt has.
        let context = Unmanaged.passUnretained(self).toOpaque()
        sqlite3_progress_handler(handle, 2000, { Connection.isCancelled($0) ? 1 : 0 }, context)
        sqlite3_busy_handler(
            handle,
            { context, attempts in
                guard Double(attempts) / 100 < Connection.patience, !Connection.isCancelled(context) else {
                    return 0
                }
                sqlite3_sleep(10)
                return 1
            }, context)
    }

    deinit {
        statements = [:]
        sqlite3_close_v2(handle)
    }

    private static func isCancelled(_ context: UnsafeMutableRawPointer?) -> Bool {
        context.map { Unmanaged<Connection>.fromOpaque($0).takeUnretainedValue().isCancelled() } ?? false
    }

    /// A statement that is prepared once and kept. It must not be run again while it is running.
    func statement(_ sql: SQL) throws -> Statement {
        if let statement = statements[sql.text] { return statement }
        let statement = try Statement(text: sql.text, in: self)
        statements[sql.text] = statement
        return statement
    }

    func run(_ sql: SQL) throws { try statement(sql).run(sql.arguments) }

    func forEach(_ sql: SQL, _ body: (Statement) throws -> Void) throws {
        try statement(sql).run(sql.arguments, body)
    }

    func rows<Value>(_ sql: SQL, _ read: (Statement) throws -> Value) throws -> [Value] {
        var values: [Value] = []
        try forEach(sql) { values.append(try read($0)) }
        return values
    }

    func integer(_ sql: SQL) throws -> Int { try rows(sql) { $0.integer(0) }.first ?? 0 }

    var lastInsertedRow: Int64 { sqlite3_last_insert_rowid(handle) }
    var changedRows: Int { Int(sqlite3_changes(handle)) }

    /// The ordinary tables that a statement reads, also through views, in the order of their names.
    func tables(readBy select: SQL) throws -> [String] {
        let names = Locked<Set<String>>([])
        sqlite3_set_authorizer(
            handle,
            { context, action, table, _, _, _ in
                guard action == SQLITE_READ, let context, let table else { return SQLITE_OK }
                let names = Unmanaged<Locked<Set<String>>>.fromOpaque(context).takeUnretainedValue()
                names.withValue { _ = $0.insert(String(cString: table).lowercased()) }
                return SQLITE_OK
            }, Unmanaged.passUnretained(names).toOpaque())
        let prepared = Result { try Statement(text: select.text, in: self) }
        sqlite3_set_authorizer(handle, nil, nil)
        _ = try prepared.get()
        let tables = try rows("SELECT name FROM sqlite_master WHERE type = 'table' AND rootpage > 0") {
            $0.text(0)
        }
        return names.withValue { names in tables.filter { names.contains($0.lowercased()) }.sorted() }
    }

    /// Runs `body` on one state of the file. If it throws, nothing that it wrote is kept.
    func transaction<Value>(writing: Bool, _ body: () throws -> Value) throws -> Value {
        try run(writing ? "BEGIN IMMEDIATE" : "BEGIN")
        do {
            let value = try body()
            if isCancelled() { throw CancellationError() }
            isCancelled = { false }
            try run("COMMIT")
            return value
        } catch {
            isCancelled = { false }
            // SQLite has already rolled back after some errors, such as a full disk.
            if sqlite3_get_autocommit(handle) == 0 { try? run("ROLLBACK") }
            throw error
        }
    }

    /// The error for the call that has just failed.
    var failure: any Error {
        if isCancelled() { return CancellationError() }
        let cause = String(cString: sqlite3_errmsg(handle))
        switch sqlite3_errcode(handle) {
        case SQLITE_NOTADB: return SearchError("\(path) is not a SQLite database.", code: .damaged)
        case SQLITE_CORRUPT: return SearchError("\(path) is damaged: \(cause).", code: .damaged)
        case SQLITE_BUSY:
            return SearchError(
                "\(path) is being written by someone else. Try again later.", code: .unavailable)
        case SQLITE_ERROR:
            return SearchError("SQLite refused a statement (\(cause)) on \(path).", code: .invalidArgument)
        default: return SearchError("SQLite failed on \(path): \(cause).", code: .storage)
        }
    }

    static func registerFolding(in handle: OpaquePointer?) throws {
        guard let handle else {
            throw SearchError("The SQLite connection is not open.", code: .invalidArgument)
        }
        let code = sqlite3_create_function(
            handle, foldingFunction, 1, SQLITE_UTF8 | SQLITE_DETERMINISTIC, nil,
            { context, _, values in
                guard let text = sqlite3_value_text(values?[0]) else { return sqlite3_result_null(context) }
                let source = Bytes(start: text, count: Int(sqlite3_value_bytes(values?[0])))
                sqlite3_result_text(context, String(utf8: source).folded, -1, Statement.copied)
            }, nil, nil)
        guard code == SQLITE_OK else {
            throw SearchError(
                "\(foldingFunction) cannot be added: \(String(cString: sqlite3_errstr(code))).",
                code: .storage)
        }
    }
}
