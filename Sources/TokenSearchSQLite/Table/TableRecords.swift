import Foundation
import TokenSearch
import TokenSearchStoreSupport

/// The rows of a `SELECT` as a database for the index.
final class TableRecords<Record>: RecordDatabase, @unchecked Sendable {
    /// How changes are found.
    enum Feed {
        /// From the log, which is installed again if a migration has dropped a part of it.
        case installingLog
        /// From the log if it is whole. Otherwise any write means that everything may have changed.
        case existingLog
        case anyWrite
        case reported(ReportedChanges)
    }

    private struct LogIsMissing: Error {}

    private let reader: DatabaseReader
    private let query: TableQuery
    private let feed: Feed
    private let checkSchema: (Connection) throws -> Void
    private let decode: (SearchSQLRow) throws -> Record

    /// Set during a snapshot.
    private var connection: Connection?
    private var hasLog = false
    /// The connection and the version of the schema for which `hasLog` holds.
    private weak var checkedConnection: Connection?
    private var checkedSchemaVersion = 0
    /// The last position given without a log, and the reader's version at the time.
    private var lastPosition: (version: String, position: FeedPosition)?
    /// The reader's version at the last poll, or at the first snapshot.
    private var polledVersion: String?

    /// `checkSchema` runs at first, and whenever the file or its tables have changed.
    init(
        _ file: DatabaseFile, query: TableQuery, feed: Feed,
        checkSchema: @escaping (Connection) throws -> Void = { _ in },
        decode: @escaping (SearchSQLRow) throws -> Record
    ) {
        reader = DatabaseReader(file)
        self.query = query
        self.feed = feed
        self.checkSchema = checkSchema
        self.decode = decode
    }

    // MARK: Snapshots

    func withSnapshot<Value>(_ body: () throws -> Value) throws -> Value {
        // A report is made after its commit, so a snapshot that starts later shows it.
        if case .reported(let reports) = feed { reports.collect() }
        for _ in 0..<3 {
            do {
                return try read(body)
            } catch is LogIsMissing {
                let writer = try Connection(path: reader.file.path, .existing)
                try Connection.registerFolding(in: writer.handle)
                try writer.transaction(writing: true) { try ChangeLog(query: query).install(in: writer) }
            }
        }
        throw SearchError(
            "Another search named “\(query.name)” keeps replacing the triggers in \(reader.file.path). "
                + "Give each a name of its own.", code: .invalidArgument)
    }

    private func read<Value>(_ body: () throws -> Value) throws -> Value {
        try reader.read { connection in
            try inspectSchema(in: connection)
            if polledVersion == nil { polledVersion = try reader.version(in: connection) }
            self.connection = connection
            defer { self.connection = nil }
            return try body()
        }
    }

    private func inspectSchema(in connection: Connection) throws {
        // Unlike the pragma, reading a table makes SQLite load a schema that has changed.
        try connection.run("SELECT 1 FROM sqlite_master LIMIT 1")
        let version = try connection.integer("PRAGMA schema_version")
        guard connection !== checkedConnection || version != checkedSchemaVersion else { return }
        try checkSchema(connection)
        switch feed {
        case .installingLog:
            guard try ChangeLog(query: query).isInstalled(in: connection) else { throw LogIsMissing() }
            hasLog = true
        case .existingLog: hasLog = try ChangeLog(query: query).isInstalled(in: connection)
        case .anyWrite, .reported: hasLog = false
        }
        checkedConnection = connection
        checkedSchemaVersion = version
    }

    private var snapshot: Connection {
        guard let connection else { preconditionFailure("Records are read only within a snapshot.") }
        return connection
    }

    // MARK: Changes

    /// Whether the database was written to since the last call.
    func pollForWrites() throws -> Bool {
        guard let old = polledVersion else { return false }
        polledVersion = try reader.read(reader.version)
        return polledVersion != old
    }

    func changes(since old: FeedPosition?) throws -> RecordChanges {
        if hasLog { return try ChangeLog(query: query).changes(since: old, in: snapshot) }
        if case .reported(let reports) = feed { return reports.changes(since: old, start: filePosition) }
        let version = try reader.version(in: snapshot)
        var position = filePosition()
        if let lastPosition, lastPosition.version == version { position = lastPosition.position }
        lastPosition = (version, position)
        return RecordChanges(upTo: position, areKnown: position == old)
    }

    private func filePosition() -> FeedPosition {
        reader.file.fingerprint.map { FeedPosition("file " + $0) } ?? .unique()
    }

    // MARK: Records

    func scan(_ visit: (RecordKey, Record) throws -> Void) throws {
        try scanRows { try visit($0, $1.decoded(by: decode)) }
    }

    private func scanRows(_ visit: (RecordKey, SearchSQLRow) throws -> Void) throws {
        let statement = try Statement(text: query.select.text, in: snapshot)
        let row = SearchSQLRow(statement)
        let id = try row.requireColumn(query.id)
        try statement.run([]) { statement in
            guard let key = statement.key(id) else { throw faultyID("is NULL in a row") }
            try visit(key, row)
        }
    }

    func fetch(_ keys: [RecordKey], _ visit: (RecordKey, Record) throws -> Void) throws {
        guard !keys.isEmpty else { return }
        guard query.canLookUpIDs else { return try fetchByScanning(keys, visit) }
        let statement = try snapshot.statement(query.fetch)
        var row: SearchSQLRow?
        for key in keys {
            var isFound = false
            try statement.run(key: key) { statement in
                // The columns are known only now: a statement is prepared again after a migration.
                let current = row ?? SearchSQLRow(statement)
                row = current
                // A collation can find the row under an id that it no longer has.
                guard statement.key(try current.requireColumn(query.id)) == key else { return }
                guard !isFound else { throw faultyID("is the same in two rows. Group the rows of a join") }
                isFound = true
                try visit(key, current.decoded(by: decode))
            }
        }
    }

    private func fetchByScanning(_ keys: [RecordKey], _ visit: (RecordKey, Record) throws -> Void) throws {
        let wanted = Set(keys)
        var found: [RecordKey: Record] = [:]
        try scanRows { key, row in
            if wanted.contains(key) { found[key] = try row.decoded(by: decode) }
        }
        for key in keys {
            if let record = found[key] { try visit(key, record) }
        }
    }

    private func faultyID(_ fault: String) -> SearchError {
        SearchError("The id “\(query.id)” of the table “\(query.table)” \(fault).", code: .invalidArgument)
    }
}

extension DatabaseIndex {
    /// A stream with an element for each of the signal's, and for each write by another connection.
    ///
    /// SQLite has no notification across connections, so this polls for as long as the stream is read.
    func changes<Record>(signal: SearchChangeSignal, polls: Bool) -> AsyncStream<Void>
    where Database == TableRecords<Record> {
        let signals = signal.stream()
        guard polls else { return signals }
        return AsyncStream(bufferingPolicy: .bufferingNewest(1)) { continuation in
            let relay = Task {
                for await _ in signals { continuation.yield() }
                continuation.finish()
            }
            let poll = Task { [weak self, weak signal] in
                while (try? await Task.sleep(nanoseconds: 200_000_000)) != nil {
                    if (try? await self?.perform { try $0.pollForWrites() }) == true { signal?.send() }
                }
            }
            continuation.onTermination = { _ in
                relay.cancel()
                poll.cancel()
            }
        }
    }
}
