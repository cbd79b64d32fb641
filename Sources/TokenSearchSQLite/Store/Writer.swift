import TokenSearch
import TokenSearchStoreSupport

/// Changes records, and keeps every table in step, within one transaction.
final class Writer<Record: Codable & Identifiable> where Record.ID: Encodable {
    private let tables: Tables
    private let fields: [SearchField<Record>]
    private let coder = RecordCoder()
    /// Nil while a load is going to build the trigrams at its end.
    private let trigramColumns: SQL?
    private let insertFacts: SQL
    private var statements: [String: Statement] = [:]
    /// The codes seen lately, for each field.
    private var codes: [[[UInt8]: Int]]
    /// How far each code's count is behind.
    private var owed: [Int: Int] = [:]

    private var connection: Connection { tables.connection }

    init(_ tables: Tables, schema: SearchSchema<Record>, isLoading: Bool) throws {
        (self.tables, fields) = (tables, schema.fields)
        codes = Array(repeating: [:], count: fields.count)
        trigramColumns =
            tables.hasTrigrams && !isLoading ? .list(tables.fields(.text).map(Tables.column)) : nil
        insertFacts = "INSERT INTO facts VALUES (\(SQL.list(repeatElement("?", count: fields.count + 1))))"
        if !tables.hasTrigrams { try connection.run("UPDATE header SET has_trigrams = 0") }
    }

    func upsert(_ record: Record) throws {
        if connection.isCancelled() { throw CancellationError() }
        let (key, json) = (try coder.key(record.id), try coder.json(record))
        try run("INSERT OR IGNORE INTO records (id, json) VALUES (\(key), \(json))")
        if connection.changedRows == 1 { return try index(record, at: connection.lastInsertedRow) }
        guard let row = try row(key) else { return }
        try run("UPDATE records SET json = \(json) WHERE row = \(row)")
        try unindex(row)
        try index(record, at: row)
    }

    func remove(id: Record.ID) throws {
        guard let row = try row(coder.key(id)) else { return }
        try unindex(row)
        try run("DELETE FROM records WHERE row = \(row)")
    }

    /// Fills the other tables from `records`.
    func indexStoredRecords() throws {
        try connection.forEach("SELECT row, id, json FROM records ORDER BY row") {
            try index(coder.record(from: $0.text(2), key: $0.text(1)), at: $0.integer(0))
        }
    }

    /// Brings the counts of values up to date, and forgets the values that no record has any more.
    func settle() throws {
        for (code, change) in owed {
            try run("UPDATE choices SET count = count + \(change) WHERE code = \(code)")
            if change <= 0 { try run("DELETE FROM choices WHERE code = \(code) AND count = 0") }
        }
        (owed, codes) = ([:], codes.map { _ in [:] })
    }

    private func index(_ record: Record, at row: Int) throws {
        var facts = [SearchSQLValue.integer(row)]
        for (index, field) in fields.enumerated() {
            guard field.kind.holdsText else {
                facts.append(field.number(of: record).map { .real($0) } ?? .null)
                continue
            }
            let values = field.storedValues(of: record)
            let codes = field.kind.isChoice ? try values.map { try take($0, field: index) } : []
            for code in codes where field.kind == .tags {
                try run("INSERT INTO tags VALUES (\(row), \(code))")
            }
            facts.append(
                values.first.map {
                    field.kind == .category ? .integer(codes[0]) : .text(String(utf8: $0.folded))
                }
                    ?? .null)
        }
        try statement(insertFacts).run(facts)
        if let columns = trigramColumns {
            try run(
                "INSERT INTO trigrams (rowid, \(columns)) SELECT row, \(columns) FROM facts WHERE row = \(row)"
            )
        }
        if owed.count > 100_000 { try settle() }
    }

    private func unindex(_ row: Int) throws {
        let categories = tables.fields(.category).map { field -> SQL in
            "SELECT \(Tables.column(field)) FROM facts WHERE row = \(row) AND \(Tables.column(field)) IS NOT NULL"
        }
        for codes in categories + ["SELECT code FROM tags WHERE row = \(row)"] {
            try run(codes) { owed[$0.integer(0), default: 0] -= 1 }
        }
        if let columns = trigramColumns {
            try run(
                """
                INSERT INTO trigrams (trigrams, rowid, \(columns))
                SELECT 'delete', row, \(columns) FROM facts WHERE row = \(row)
                """)
        }
        try run("DELETE FROM tags WHERE row = \(row)")
        try run("DELETE FROM facts WHERE row = \(row)")
    }

    /// The code of a value, which one more record has from now on.
    private func take(_ value: (folded: [UInt8], spelling: String), field: Int) throws -> Int {
        var code = codes[field][value.folded, default: 0]
        if code == 0 {
            let folded = String(utf8: value.folded)
            try run("INSERT OR IGNORE INTO choices VALUES (NULL, \(field), \(folded), \(value.spelling), 0)")
            try run("SELECT code FROM choices WHERE field = \(field) AND folded = \(folded)") {
                code = $0.integer(0)
            }
            codes[field][value.folded] = code
        }
        owed[code, default: 0] += 1
        return code
    }

    private func row(_ key: String) throws -> Int? {
        var row: Int?
        try run("SELECT row FROM records WHERE id = \(key)") { row = $0.integer(0) }
        return row
    }

    private func run(_ sql: SQL, _ body: (Statement) -> Void = { _ in }) throws {
        try statement(sql).run(sql.arguments, body)
    }

    private func statement(_ sql: SQL) throws -> Statement {
        if let statement = statements[sql.text] { return statement }
        let statement = try Statement(text: sql.text, in: connection)
        statements[sql.text] = statement
        return statement
    }
}
