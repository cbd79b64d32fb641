import Foundation
import TokenSearch
import TokenSearchStoreSupport

/// A table in the database to which triggers add the ids of changed records.
///
/// Each entry has a random stamp. A position names an entry with its stamp, so it fits no other database, and
/// no copy of this one that went its own way. An entry without an id stands for all records.
struct ChangeLog {
    /// The log trims itself to about this many entries. An index that is further behind is filled again.
    private static let capacity = 20_000

    let query: TableQuery

    private var prefix: String { "token_search_\(query.name)" }
    private var table: SQL { SQL(name: prefix + "_log") }

    // MARK: Reading

    /// The present position. It holds the schema's version, since triggers may have been off during a migration.
    func position(in connection: Connection) throws -> FeedPosition {
        let version = try connection.integer("PRAGMA schema_version")
        let last = try connection.rows("SELECT number, stamp FROM \(table) ORDER BY number DESC LIMIT 1") {
            "\($0.text(0)) \($0.text(1))"
        }
        // Someone has emptied the log, so nothing is known until the next entry.
        guard let entry = last.first else { return .unique() }
        return FeedPosition("log \(version) \(entry)")
    }

    func changes(since old: FeedPosition?, in connection: Connection) throws -> RecordChanges {
        var changes = RecordChanges(upTo: try position(in: connection))
        guard old != changes.position else { return changes }
        guard let number = try entryNumber(of: old, in: connection) else {
            return RecordChanges(upTo: changes.position, areKnown: false)
        }
        // A record's place in `touched` is that of its first entry since it was last removed.
        var order: [RecordKey: (number: Int, isRemoval: Bool)] = [:]
        var expectedNumber = number
        try connection.forEach(
            "SELECT number, id, is_removal FROM \(table) WHERE number > \(number) ORDER BY number"
        ) { entry in
            expectedNumber += 1
            guard entry.integer(0) == expectedNumber, let key = entry.key(1) else {
                changes.areKnown = false
                return
            }
            let isRemoval = entry.integer(2) == 1
            if isRemoval { changes.removed.append(key) }
            if isRemoval || order[key]?.isRemoval != false { order[key] = (expectedNumber, isRemoval) }
        }
        guard changes.areKnown else { return RecordChanges(upTo: changes.position, areKnown: false) }
        changes.touched = order.sorted { $0.value.number < $1.value.number }.map(\.key)
        return changes
    }

    /// The number of the entry that a position names, if this log has it.
    private func entryNumber(of position: FeedPosition?, in connection: Connection) throws -> Int? {
        let words = position?.token.split(separator: " ").map(String.init) ?? []
        guard words.count == 4, let number = Int(words[2]) else { return nil }
        let version = try connection.integer("PRAGMA schema_version")
        let stamps = try connection.rows("SELECT stamp FROM \(table) WHERE number = \(number)") { $0.text(0) }
        return words[1] == String(version) && stamps == [words[3]] ? number : nil
    }

    // MARK: Installing

    /// Whether the table and all triggers are there, as the database's present schema needs them.
    func isInstalled(in connection: Connection) throws -> Bool {
        try Set(installed(in: connection).map(\.sql)) == Set(definitions(in: connection).map(\.text))
    }

    /// Needs a write transaction.
    func install(in connection: Connection) throws {
        guard try !isInstalled(in: connection) else { return }
        try uninstall(in: connection)
        for definition in try definitions(in: connection) { try connection.run(definition) }
        try connection.run("INSERT INTO \(table) (id) VALUES (NULL)")
        try checkTriggers(in: connection)
    }

    func uninstall(in connection: Connection) throws {
        for object in try installed(in: connection) where object.isTrigger {
            try connection.run("DROP TRIGGER \(SQL(name: object.name))")
        }
        try connection.run("DROP TABLE IF EXISTS \(table)")
    }

    private func installed(in connection: Connection) throws -> [(name: String, isTrigger: Bool, sql: String)]
    {
        try connection.rows(
            """
            SELECT name, type = 'trigger', sql FROM sqlite_master
            WHERE name = \(prefix + "_log") OR (type = 'trigger' AND instr(name, \(prefix + ":")) = 1)
            """
        ) { ($0.text(0), $0.integer(1) == 1, $0.text(2)) }
    }

    /// SQLite reads a trigger's body only when it fires, and a fault in it would fail the app's own writes.
    private func checkTriggers(in connection: Connection) throws {
        for table in query.joined.keys {
            _ = try Statement(text: ("DELETE FROM \(SQL(name: table))" as SQL).text, in: connection)
        }
    }

    private func definitions(in connection: Connection) throws -> [SQL] {
        let capacity = SQL(constant: Self.capacity)
        let log: [SQL] = [
            """
            CREATE TABLE \(table) (number INTEGER PRIMARY KEY, id, is_removal INTEGER NOT NULL DEFAULT 0, \
            stamp INTEGER NOT NULL DEFAULT (random()))
            """,
            """
            CREATE TRIGGER \(SQL(name: prefix + ":trim")) AFTER INSERT ON \(table) WHEN NEW.number % 1000 = 0 \
            BEGIN DELETE FROM \(table) WHERE number < NEW.number - \(capacity); END
            """,
        ]
        let sources = try connection.tables(readBy: query.select)
        guard sources.contains(where: isMainTable) else {
            throw SearchError(
                "The statement reads no table “\(query.table)” in \(connection.path). "
                    + "Triggers need an ordinary table, not a view.", code: .invalidArgument)
        }
        return try log + sources.flatMap { try triggers(on: $0, in: connection) }
    }

    private func isMainTable(_ name: String) -> Bool { name.lowercased() == query.table.lowercased() }

    private func triggers(on source: String, in connection: Connection) throws -> [SQL] {
        func trigger(_ name: String, _ event: SQL, when condition: SQL = "1", _ steps: [SQL]) -> SQL {
            """
            CREATE TRIGGER \(SQL(name: "\(prefix):\(source):\(name)")) \(event) ON \(SQL(name: source)) \
            WHEN \(condition) BEGIN \(SQL.list(steps, separator: "; ")); END
            """
        }
        let newRow = logging(source) { "NEW.\($0)" }
        let oldRow = logging(source) { "OLD.\($0)" }
        var triggers = [
            trigger("insert", "AFTER INSERT", newRow),
            trigger("update", "AFTER UPDATE", oldRow + newRow),
            trigger("delete", "AFTER DELETE", logging(source, isRemoval: true) { "OLD.\($0)" }),
        ]
        // `OR REPLACE` deletes the rows that are in the way without firing the delete trigger.
        for (number, key) in try UniqueKey.all(of: source, in: connection).enumerated() {
            let inTheWay: SQL = "FROM \(SQL(name: source)) WHERE \(key.conflict)"
            let steps = key.isExact ? logging(source) { "(SELECT \($0) \(inTheWay))" } : [loggingEverything]
            let isTaken: SQL = "EXISTS (SELECT 1 \(inTheWay))"
            triggers.append(trigger("insert \(number)", "BEFORE INSERT", when: isTaken, steps))
            triggers.append(
                trigger("update \(number)", "BEFORE UPDATE", when: "\(key.isChanged) AND \(isTaken)", steps))
        }
        return triggers
    }

    private var loggingEverything: SQL { "INSERT INTO \(table) (id) VALUES (NULL)" }

    /// The statements that log the records which depend on a row. `value` gives one of the row's columns.
    private func logging(_ source: String, isRemoval: Bool = false, value: (SQL) -> SQL) -> [SQL] {
        var steps: [SQL] = []
        if isMainTable(source) {
            let id = value(SQL(name: query.id))
            steps.append(
                "INSERT INTO \(table) (id, is_removal) VALUES (\(id), \(SQL(constant: isRemoval ? 1 : 0)))")
        }
        if let ids = query.joined.first(where: { $0.key.lowercased() == source.lowercased() })?.value {
            steps.append("INSERT INTO \(table) (id) \(Self.substituting(ids, value))\n")
        }
        return steps.isEmpty ? [loggingEverything] : steps
    }

    /// Replaces each `$row.column` in the app's SQL.
    private static func substituting(_ sql: String, _ value: (SQL) -> SQL) -> SQL {
        let pieces = sql.components(separatedBy: "$row.")
        return pieces.dropFirst().reduce(SQL(trusted: pieces[0])) { sql, piece in
            let column = piece.prefix { $0.isLetter || $0.isNumber || $0 == "_" }
            return
                "\(sql)\(value(SQL(name: String(column))))\(SQL(trusted: String(piece[column.endIndex...])))"
        }
    }
}
