import Foundation
import TokenSearch
import TokenSearchStoreSupport

/// How a ``SearchSQLiteTable`` learns that its rows have changed.
public struct SearchSQLTracking: Sendable {
    enum Method {
        case anyWrite
        case triggers(joined: [String: String])
        case manual
    }

    let method: Method

    /// Reads all rows again after any write to the database. It adds nothing to the database.
    public static let anyWrite = Self(method: .anyWrite)

    /// Adds triggers and a small log table to the database, and reads only the rows that changed.
    public static let triggers = Self(method: .triggers(joined: [:]))

    /// Like ``triggers``, for a statement that joins other tables.
    ///
    /// - Parameter joined: For each of the other tables, a `SELECT` of the ids whose records depend on one
    ///   of its rows, in which `$row.name` is a column of that row. A write to a table that is left out has
    ///   all rows read again.
    public static func triggers(joined: [String: String]) -> Self { Self(method: .triggers(joined: joined)) }

    /// Reads rows again only when the app calls ``SearchSQLiteTable/rowsChanged(ids:)`` or
    /// ``SearchSQLiteTable/reload()``.
    public static let manual = Self(method: .manual)
}

/// Searches a table of the app's own SQLite database, through an index that is saved beside it.
///
/// It has a connection of its own, so the app goes on using any SQLite library. The index holds ids, and
/// only the rows of a page are read.
public struct SearchSQLiteTable<Record: Sendable>: SearchBackend {
    /// The description of the records.
    public let schema: SearchSchema<Record>
    private let index: DatabaseIndex<TableRecords<Record>>
    private let reports = ReportedChanges()
    private let isManual: Bool

    /// Describes the table. It reads no rows and writes nothing until the first search.
    ///
    /// - Parameters:
    ///   - url: The database.
    ///   - table: The table that has a row for each record.
    ///   - id: The table's primary key or another unique, indexed column. The statement must give it under
    ///     this name.
    ///   - select: The statement that gives the records, in source order. The default is the whole table.
    ///   - schema: The description of the records.
    ///   - tracking: How changes are found.
    ///   - name: Names the saved index and the triggers. Two searches of one table need a name each.
    ///   - indexFolder: Where the index is saved. The default is the database's folder.
    ///   - version: Change it to have the index built again. A new build number of the app does that too.
    ///   - record: Makes a record from a row. It runs on a background queue.
    /// - Throws: A `SearchError` if the schema is faulty, the file is no database, or the statement is wrong.
    public init(
        _ url: URL, table: String, id: String = "id", select: String? = nil, schema: SearchSchema<Record>,
        tracking: SearchSQLTracking = .anyWrite, name: String? = nil, indexFolder: URL? = nil,
        version: String = "", record: @escaping @Sendable (SearchSQLRow) throws -> Record
    ) throws {
        let query = TableQuery(name: name ?? table, table: table, id: id, select: select)
        try self.init(
            url, query: query, schema: schema, tracking: tracking, indexFolder: indexFolder, version: version,
            record: record)
    }

    init(
        _ url: URL, query: TableQuery, schema: SearchSchema<Record>, tracking: SearchSQLTracking,
        indexFolder: URL?,
        version: String, record: @escaping @Sendable (SearchSQLRow) throws -> Record
    ) throws {
        try schema.validate()
        let file = try DatabaseFile(url)
        var query = query
        try DatabaseReader(file).read(query.check)

        let feed: TableRecords<Record>.Feed
        switch tracking.method {
        case .anyWrite: feed = .anyWrite
        case .manual: feed = .reported(reports)
        case .triggers(let joined):
            query.joined = joined
            feed = file.isWritable ? .installingLog : .existingLog
        }
        let identity = [SavedIndex.appBuild, version, query.id, query.select.text].description
        self.schema = schema
        isManual = if case .manual = tracking.method { true } else { false }
        index = DatabaseIndex(
            TableRecords(file, query: query, feed: feed, decode: record), schema: schema,
            saved: file.savedIndex(
                name: query.name, catalog: schema.catalog, in: indexFolder, identity: identity))
    }

    /// The number of records that the last search saw.
    package var count: Int { index.count }

    /// Opens the saved index, or builds it, so that the first search need not.
    public func prepare() async throws { try await index.prepare() }

    /// Answers a request from one state of the database.
    public func answer(_ request: SearchRequest) async throws -> SearchResponse<Record> {
        try await index.answer(request) { $0 }
    }

    /// A new stream with an element soon after each write to the database, from any process.
    public func changes() -> AsyncStream<Void>? { index.changes(signal: reports.signal, polls: !isManual) }

    /// With manual tracking, reports rows that were added, changed or removed. Call it after the commit.
    ///
    /// With other tracking it only makes sessions search again at once.
    public func rowsChanged(ids: some Sequence<SearchSQLValue>) {
        reports.report(ids.compactMap(Statement.key(for:)))
    }

    /// With manual tracking, reports that any row may have changed.
    public func reload() { reports.reportEverything() }
}

extension SearchSQLTracking {
    /// Removes the triggers and the log of a search from a database.
    ///
    /// Call it when the app stops using them, and before a migration that drops a column or a table that they
    /// name. A search that uses triggers puts them back.
    ///
    /// - Parameters:
    ///   - name: The search's name, which by default is its table's.
    ///   - url: The database.
    public static func removeTriggers(named name: String, from url: URL) throws {
        let connection = try Connection(path: DatabaseFile(url).path, .existing)
        let log = ChangeLog(query: TableQuery(name: name, table: name, id: "", select: nil))
        try connection.transaction(writing: true) { try log.uninstall(in: connection) }
    }
}
