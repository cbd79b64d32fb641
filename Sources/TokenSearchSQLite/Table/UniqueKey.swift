/// A primary key or a unique index, as conditions for use in a trigger.
struct UniqueKey {
    /// Holds for the rows that have the same key as `NEW`.
    let conflict: SQL
    /// Holds if an update gives the row another key.
    let isChanged: SQL
    /// False for a partial index or one on an expression, where `conflict` also holds for other rows.
    let isExact: Bool

    private init(columns: [(name: String, collation: String)], isExact: Bool) {
        conflict = .all(
            columns.map {
                "\(SQL(name: $0.name)) = NEW.\(SQL(name: $0.name)) COLLATE \(SQL(name: $0.collation))"
            })
        let changes = columns.map { "NEW.\(SQL(name: $0.name)) IS NOT OLD.\(SQL(name: $0.name))" as SQL }
        isChanged = isExact ? .any(changes) : .always
        self.isExact = isExact
    }

    static func all(of table: String, in connection: Connection) throws -> [UniqueKey] {
        let indexes = try connection.rows(
            "SELECT name, partial, origin FROM pragma_index_list(\(table)) WHERE `unique` ORDER BY name"
        ) { (name: $0.text(0), isPartial: $0.integer(1) == 1, isPrimary: $0.text(2) == "pk") }
        var keys = try indexes.map { index in
            let parts = try connection.rows(
                "SELECT name, coll FROM pragma_index_xinfo(\(index.name)) WHERE key"
            ) {
                $0.isNull(0) ? nil : (name: $0.text(0), collation: $0.text(1))
            }
            let columns = parts.compactMap { $0 }
            return UniqueKey(columns: columns, isExact: !index.isPartial && columns.count == parts.count)
        }
        // An `INTEGER PRIMARY KEY` has no index.
        if !indexes.contains(where: \.isPrimary) {
            let names = try connection.rows("SELECT name FROM pragma_table_info(\(table)) WHERE pk") {
                $0.text(0)
            }
            keys += names.map { UniqueKey(columns: [($0, "BINARY")], isExact: true) }
        }
        return keys
    }
}
