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
        case untouched = "mode=ro"
        case immutable = "mode=ro&immutable=1"
        case memory = "mode=memory"
    }

    static let foldingFunction = "token_search_fold"

    let path: String
    let handle: OpaquePointer
    /// While this is true, statements stop with a `CancellationError`.
    var isCancelled: () -> Bool = { false }

    init(path: String, _ access: Access) throws {
        let address = URL(fileURLWithPath: path).absoluteString + "?" + access.rawValue
        let flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX
        var handle: OpaquePointer?
        guard sqlite3_open_v2(address, &handle, flags, nil) == SQLITE_OK, let handle else {
            defer { sqlite3_close(handle) }
            let code = sqlite3_system_errno(handle)
            let cause = String(cString: code == 0 ? sqlite3_errmsg(handle) : UnsafePointer(strerror(code)))
            throw SearchError("\(path) cannot be opened: \(cause).")
        }
        (self.path, self.handle) = (path, handle)

        // Polling has no race with the start of a statement, as sqlite3_interrupt has.
        let context = Unmanaged.passUnretained(self).toOpaque()
        sqlite3_progress_handler(handle, 2000, { Connection.isCancelled($0) ? 1 : 0 }, context)
        sqlite3_busy_handler(
            handle,
            { context, attempts in
                guard attempts < 1000, !Connection.isCancelled(context) else { return 0 }
                sqlite3_sleep(10)
                return 1
            }, context)
    }

    deinit { sqlite3_close_v2(handle) }

    private static func isCancelled(_ context: UnsafeMutableRawPointer?) -> Bool {
        context.map { Unmanaged<Connection>.fromOpaque($0).takeUnretainedValue().isCancelled() } ?? false
    }

    func run(_ sql: SQL) throws { try Statement(text: sql.text, in: self).run(sql.arguments) }

    func forEach(_ sql: SQL, _ body: (Statement) throws -> Void) throws {
        try Statement(text: sql.text, in: self).run(sql.arguments, body)
    }

    func rows<Value>(_ sql: SQL, _ read: (Statement) throws -> Value) throws -> [Value] {
        var values: [Value] = []
        try forEach(sql) { values.append(try read($0)) }
        return values
    }

    func integer(_ sql: SQL) throws -> Int { try rows(sql) { $0.integer(0) }.first ?? 0 }

    var lastInsertedRow: Int { Int(sqlite3_last_insert_rowid(handle)) }
    var changedRows: Int { Int(sqlite3_changes(handle)) }
    var columnLimit: Int { Int(sqlite3_limit(handle, SQLITE_LIMIT_COLUMN, -1)) }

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
        case SQLITE_NOTADB: return SearchError("\(path) is not a SQLite database.")
        case SQLITE_CORRUPT: return SearchError("\(path) is damaged: \(cause).")
        case SQLITE_BUSY: return SearchError("\(path) is being written by someone else. Try again later.")
        default: return SearchError("SQLite failed on \(path): \(cause).")
        }
    }

    static func registerFolding(in handle: OpaquePointer?) throws {
        guard let handle else { throw SearchError("The SQLite connection is not open.") }
        let code = sqlite3_create_function(
            handle, foldingFunction, 1, SQLITE_UTF8 | SQLITE_DETERMINISTIC, nil,
            { context, _, values in
                guard let text = sqlite3_value_text(values?[0]) else { return sqlite3_result_null(context) }
                let source = Bytes(start: text, count: Int(sqlite3_value_bytes(values?[0])))
                sqlite3_result_text(context, String(utf8: source).folded, -1, Statement.copied)
            }, nil, nil)
        guard code == SQLITE_OK else {
            throw SearchError("\(foldingFunction) cannot be added: \(String(cString: sqlite3_errstr(code))).")
        }
    }
}

/// A prepared statement, and while it runs, its current row.
final class Statement {
    /// `SQLITE_TRANSIENT`, a macro that Swift does not import.
    fileprivate static var copied: sqlite3_destructor_type {
        unsafeBitCast(-1, to: sqlite3_destructor_type.self)
    }

    private let connection: Connection
    private var handle: OpaquePointer?

    init(text: String, in connection: Connection) throws {
        self.connection = connection
        try check(sqlite3_prepare_v2(connection.handle, text, -1, &handle, nil))
    }

    deinit { sqlite3_finalize(handle) }

    func run(_ arguments: [SearchSQLValue], _ body: (Statement) throws -> Void = { _ in }) throws {
        defer { sqlite3_reset(handle) }
        for (position, argument) in zip(Int32(1)..., arguments) {
            switch argument {
            case .null: try check(sqlite3_bind_null(handle, position))
            case .integer(let value): try check(sqlite3_bind_int64(handle, position, Int64(value)))
            case .real(let value): try check(sqlite3_bind_double(handle, position, value))
            case .text(let value):
                let length = UInt64(value.utf8.count)
                try check(
                    sqlite3_bind_text64(handle, position, value, length, Self.copied, UInt8(SQLITE_UTF8)))
            }
        }
        while case let code = sqlite3_step(handle), code != SQLITE_DONE {
            guard code == SQLITE_ROW else { throw connection.failure }
            try body(self)
        }
    }

    func integer(_ column: Int32) -> Int { Int(truncatingIfNeeded: sqlite3_column_int64(handle, column)) }

    func real(_ column: Int32) -> Double? {
        sqlite3_column_type(handle, column) == SQLITE_NULL ? nil : sqlite3_column_double(handle, column)
    }

    func text(_ column: Int32) -> String { withBytes(column) { String(utf8: $0) } }

    func withBytes<Value>(_ column: Int32, _ body: (Bytes) -> Value) -> Value {
        let start = sqlite3_column_text(handle, column)
        return body(Bytes(start: start, count: start == nil ? 0 : Int(sqlite3_column_bytes(handle, column))))
    }

    private func check(_ code: Int32) throws {
        if code != SQLITE_OK { throw connection.failure }
    }
}
