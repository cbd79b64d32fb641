import Foundation
import TokenSearch
import TokenSearchStoreSupport

/// The layout of a store's file.
///
/// - `records`: each record's id and JSON. Its `row` is its place in source order.
/// - `facts`: a narrow, indexed column for each field. Text is folded, a category is a code in `choices`,
///   and tags have their least value here, to sort by.
/// - `choices`: the values of category and tags fields, each with its number of records.
/// - `tags`: which rows have which codes.
/// - `trigrams`: FTS5 over the text columns of `facts`.
struct Tables {
    static let format = 1
    /// “TokS”
    static let applicationID = 0x546F_6B53

    struct Header {
        var manifest: StoreManifest
        /// False when the last writer's SQLite had no trigram tokenizer.
        var hasTrigrams: Bool
    }

    let catalog: Catalog
    let connection: Connection
    /// Whether `trigrams` is up to date, and this SQLite can read it.
    private(set) var hasTrigrams: Bool

    static let systemHasTrigrams: Bool = {
        let probe: SQL = "CREATE VIRTUAL TABLE probe USING fts5(text, tokenize = 'trigram case_sensitive 1')"
        return (try? Connection(path: "probe", .memory).run(probe)) != nil
    }()

    static func column(_ field: Int) -> SQL { SQL(name: "f\(field)") }

    func fields(_ kind: SearchFieldKind) -> [Int] {
        catalog.fields.indices.filter { catalog.fields[$0].kind == kind }
    }

    /// Nil for a file that holds nothing yet. Throws for one that this release must leave alone.
    static func header(in connection: Connection) throws -> Header? {
        let owner = try connection.integer("PRAGMA application_id")
        let version = try connection.integer("PRAGMA user_version")
        if owner == 0, version == 0, try connection.integer("SELECT count(*) FROM sqlite_master") == 0 {
            return nil
        }
        guard owner == applicationID else {
            throw SearchError("\(connection.path) is a SQLite database, but not a search store.")
        }
        try StoreManifest.check(format: version, supported: format, store: connection.path)
        let headers = try connection.rows("SELECT manifest, has_trigrams FROM header") { row in
            (try? JSONDecoder().decode(StoreManifest.self, from: Data(row.text(0).utf8))).map {
                Header(manifest: $0, hasTrigrams: row.integer(1) == 1)
            }
        }
        guard case let header?? = headers.first else {
            throw SearchError("\(connection.path) is damaged: its header cannot be read.")
        }
        return header
    }

    static func requireHeader(in connection: Connection) throws -> Header {
        guard let header = try header(in: connection) else {
            throw SearchError("\(connection.path) holds no search store yet.")
        }
        return header
    }

    /// Takes the tables as they are. Every transaction checks them, as another process may replace them.
    init(in connection: Connection, catalog: Catalog, allowsTrigrams: Bool) throws {
        let header = try Self.requireHeader(in: connection)
        try header.manifest.check(
            against: catalog, store: connection.path, remedy: "Reindex it, or load it again.")
        (self.catalog, self.connection) = (catalog, connection)
        hasTrigrams = header.hasTrigrams && allowsTrigrams
    }

    /// Makes empty tables without indexes in place of any there are, except that `records` stays.
    init(creatingIn connection: Connection, catalog: Catalog, allowsTrigrams: Bool, metadata: String?) throws
    {
        guard catalog.fields.count < connection.columnLimit - 2 else {
            throw SearchError(
                "SQLite holds at most \(connection.columnLimit - 3) fields, and the schema has "
                    + "\(catalog.fields.count).")
        }
        (self.catalog, self.connection) = (catalog, connection)
        hasTrigrams = allowsTrigrams && catalog.fields.contains { $0.kind == .text }
        for table in ["header", "facts", "choices", "tags"] + (allowsTrigrams ? ["trigrams"] : []) {
            try connection.run("DROP TABLE IF EXISTS \(SQL(name: table))")
        }
        let columns = catalog.fields.enumerated().map { index, field -> SQL in
            let type: SQL = field.kind == .category ? "INTEGER" : field.kind.holdsText ? "TEXT" : "REAL"
            return "\(Self.column(index)) \(type)"
        }
        let manifest = try JSONEncoder().encode(StoreManifest(catalog, metadata: metadata))
        let statements: [SQL] = [
            "PRAGMA application_id = \(SQL(constant: Self.applicationID))",
            "PRAGMA user_version = \(SQL(constant: Self.format))",
            "CREATE TABLE header (manifest TEXT NOT NULL, has_trigrams INTEGER NOT NULL)",
            "INSERT INTO header VALUES (\(String(utf8: manifest)), 0)",
            """
            CREATE TABLE IF NOT EXISTS records (
                row INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, json TEXT NOT NULL)
            """,
            "CREATE TABLE facts (\(SQL.list(["row INTEGER PRIMARY KEY"] + columns)))",
            """
            CREATE TABLE choices (
                code INTEGER PRIMARY KEY, field INTEGER NOT NULL, folded TEXT NOT NULL,
                spelling TEXT NOT NULL, count INTEGER NOT NULL, UNIQUE (field, folded))
            """,
            "CREATE TABLE tags (row INTEGER, code INTEGER, PRIMARY KEY (row, code)) WITHOUT ROWID",
        ]
        try statements.forEach(connection.run)
    }

    /// Builds the indexes, which is much faster once the rows are in.
    func index() throws {
        for field in catalog.fields.indices {
            let column = Self.column(field)
            try connection.run(
                "CREATE INDEX \(SQL(name: "facts_f\(field)")) ON facts (\(column)) WHERE \(column) IS NOT NULL"
            )
        }
        try connection.run("CREATE INDEX tags_code ON tags (code)")
        if hasTrigrams {
            try connection.run(
                """
                CREATE VIRTUAL TABLE trigrams USING fts5(
                    \(SQL.list(fields(.text).map(Self.column))), content = facts, content_rowid = row,
                    columnsize = 0, tokenize = 'trigram case_sensitive 1')
                """)
            try connection.run("INSERT INTO trigrams (trigrams) VALUES ('rebuild')")
            try connection.run("INSERT INTO trigrams (trigrams) VALUES ('optimize')")
            try connection.run("UPDATE header SET has_trigrams = 1")
        }
        try analyze()
    }

    /// Refreshes the planner's statistics, if the store has doubled since they were taken.
    func analyzeIfOutgrown() throws {
        let known = try connection.integer("SELECT max(0 + stat) FROM sqlite_stat1 WHERE tbl = 'records'")
        // The last row number is a bound on the count, and far cheaper to read.
        let isOutgrown = try connection.integer("SELECT max(row) FROM records") > 2 * known
        if isOutgrown, try connection.integer("SELECT count(*) FROM records") > 2 * known { try analyze() }
    }

    private func analyze() throws {
        for table in ["records", "facts", "choices", "tags"] {
            try connection.run("ANALYZE \(SQL(name: table))")
        }
    }
}
