import Foundation
import TokenSearch
import TokenSearchStoreSupport

/// Keeps records in a SQLite file, and searches them there.
///
/// Opening reads no records. Each change is one transaction, and searches go on while it is written.
public struct SearchSQLiteStore<Record: Codable & Identifiable & Sendable>: SearchStore
where Record.ID: Encodable {
    /// The description of the records.
    public let schema: SearchSchema<Record>
    let database: Database
    var tuning = Tuning()

    /// Opens a store, and unless it is only for reading, makes an empty one if there is none.
    ///
    /// - Throws: A ``SearchError`` if the file is not a store, is damaged, comes from a later release or
    ///   has other fields. The file is left as it was.
    public init(_ url: URL, schema: SearchSchema<Record>, readOnly: Bool = false) throws {
        try self.init(unchecked: url, schema: schema, readOnly ? .readOnly : .create)
        if !readOnly, try database.readNow(Tables.header) == nil {
            try database.writeNow { connection in
                if try Tables.header(in: connection) == nil {
                    try rebuild(in: connection, metadata: nil) { _ in }
                }
            }
        }
        _ = try database.readNow(tables)
    }

    init(unchecked url: URL, schema: SearchSchema<Record>, _ mode: Database.Mode) throws {
        try schema.validate()
        (self.schema, database) = (schema, try Database(url, mode))
    }

    /// Makes a store of these records, which is much faster than upserting them. It is all or nothing.
    ///
    /// - Parameters:
    ///   - records: The records, in source order. They are read once, and not kept in memory.
    ///   - url: The file.
    ///   - schema: The description of the records.
    ///   - replacing: Whether to replace a store that holds records, whatever its schema, or to throw.
    @discardableResult
    public static func load(
        _ records: some Sequence<Record> & Sendable, into url: URL, schema: SearchSchema<Record>,
        replacing: Bool = false
    ) async throws -> Self {
        try await load(records, into: url, schema: schema, replacing: replacing, metadata: nil)
    }

    /// `records` is read on another thread, so a lazy one must hold no closure that belongs to an actor.
    @discardableResult
    package static func load(
        _ records: some Sequence<Record>, into url: URL, schema: SearchSchema<Record>, replacing: Bool,
        metadata: String?
    ) async throws -> Self {
        let store = try Self(unchecked: url, schema: schema, .create)
        try await store.load(records, replacing: replacing, metadata: metadata)
        return store
    }

    /// What was saved as `metadata` with the records.
    package static func metadata(at url: URL) throws -> String? {
        try Database(url, .readOnly).readNow(Tables.requireHeader).manifest.metadata
    }

    /// Opens a store that was made with other fields, by indexing its records again. It is all or nothing.
    @discardableResult
    public static func reindex(_ url: URL, schema: SearchSchema<Record>) async throws -> Self {
        let store = try Self(unchecked: url, schema: schema, .existing)
        try await store.database.write { connection in
            let metadata = try Tables.requireHeader(in: connection).manifest.metadata
            try store.rebuild(in: connection, metadata: metadata) { try $0.indexStoredRecords() }
        }
        return store
    }

    /// Replaces the records that have the same ids, in their places, and adds the others at the end.
    public func upsert(_ records: some Sequence<Record> & Sendable) async throws {
        try await change { try records.forEach($0.upsert) }
    }

    /// Removes the records with these ids, if there are any.
    public func remove(ids: some Sequence<Record.ID> & Sendable) async throws {
        try await change { try ids.forEach($0.remove) }
    }

    /// Answers a request from one state of the file. Cancelling the task interrupts its statement.
    public func answer(_ request: SearchRequest) async throws -> SearchResponse<Record> {
        let request = try request.compiled(for: schema.catalog)
        return try await database.read { connection in
            let reader = try Reader(tables(in: connection), tuning: tuning)
            var isRanked = false
            if case .relevance = request.page?.order { isRanked = true }
            guard isRanked || schema.catalog.isForgiving else { return try reader.answer(request) }
            // Relevance and slips are the index's to judge.
            if let filter = request.page?.filter { _ = try reader.condition(filter) }
            let coder = RecordCoder()
            let records: [Record] = try connection.rows("SELECT id, json FROM records ORDER BY row") {
                try coder.record(from: $0.text(1), key: $0.text(0))
            }
            return SearchIndex(records, schema: schema, tuning: .oneSearch).respond(to: request)
        }
    }

    func load(_ records: some Sequence<Record>, replacing: Bool, metadata: String?) async throws {
        try await database.write { connection in
            if try Tables.header(in: connection) != nil {
                guard try replacing || connection.integer("SELECT EXISTS (SELECT 1 FROM records)") == 0 else {
                    throw SearchError.occupied(connection.path)
                }
                try connection.run("DROP TABLE records")
            }
            try rebuild(in: connection, metadata: metadata) { try records.forEach($0.upsert) }
        }
    }

    private func tables(in connection: Connection) throws -> Tables {
        try Tables(in: connection, catalog: schema.catalog, allowsTrigrams: tuning.allowsTrigrams)
    }

    private func change(_ body: (Writer<Record>) throws -> Void) async throws {
        try await database.write { connection in
            let tables = try tables(in: connection)
            let writer = try Writer(tables, schema: schema, isLoading: false)
            try body(writer)
            try writer.settle()
            try tables.analyzeIfOutgrown()
        }
    }

    private func rebuild(
        in connection: Connection, metadata: String?, fill: (Writer<Record>) throws -> Void
    ) throws {
        let tables = try Tables(
            creatingIn: connection, catalog: schema.catalog, allowsTrigrams: tuning.allowsTrigrams,
            metadata: metadata)
        let writer = try Writer(tables, schema: schema, isLoading: true)
        try fill(writer)
        try writer.settle()
        try tables.index()
    }
}
