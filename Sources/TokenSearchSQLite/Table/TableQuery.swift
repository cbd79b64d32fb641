import TokenSearch

/// Where the records are in a database.
struct TableQuery: Sendable {
    /// Tells this search's log and triggers from those of others in the database.
    let name: String
    let table: String
    /// A column of the table and of the statement's result.
    let id: String
    let select: SQL
    /// For other tables that the statement reads: a `SELECT` of the ids that depend on the row `$row`.
    var joined: [String: String] = [:]
    /// False if finding one id takes a scan, so that a page is better found in a single scan.
    var canLookUpIDs = true

    init(name: String, table: String, id: String, select: String?) {
        self.name = name
        self.table = table
        self.id = id
        if let select {
            // The statement also serves as a subquery.
            self.select = SQL(
                trusted: String(select.reversed().drop { $0 == ";" || $0.isWhitespace }.reversed()))
        } else {
            let columns: SQL = id.lowercased() == "rowid" ? "rowid AS rowid, *" : "*"
            self.select = "SELECT \(columns) FROM \(SQL(name: table))"
        }
    }

    /// Gives the row with an id.
    var fetch: SQL { "SELECT * FROM (\(select)\n) WHERE \(SQL(name: id)) = ?" }

    /// Throws unless the statement compiles and gives the id.
    func check(in connection: Connection) throws {
        _ = try SearchSQLRow(Statement(text: select.text, in: connection)).requireColumn(id)
        _ = try Statement(text: fetch.text, in: connection)
    }
}
