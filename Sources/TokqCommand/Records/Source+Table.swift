import Foundation
import TokenSearch
import TokenSearchSQLite
import TokqTable

extension Source<Row> {
    /// The kinds of the columns are guessed from this many rows.
    private static let sampleSize = 10_000

    /// A table or view of somebody's SQLite database, which is only read.
    init(table name: String, _ invocation: Invocation) throws {
        guard let path = invocation.file, path != "-", invocation.store == nil else {
            throw Failure("--table needs the path of a SQLite file, and does not go with --store")
        }
        let table = try JSONTable(URL(fileURLWithPath: path), name: name, sampleSize: Self.sampleSize)
        let encoder = JSONEncoder()
        encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
        let keys = try table.columns.map { String(decoding: try encoder.encode($0), as: UTF8.self) }
        let columns = try Self.columns(keys: keys, sample: table.sample, options: invocation.reading)

        let schema = SearchSchema<Row>(columns: columns, timeZone: invocation.timeZone) { $0 }
        // The saved index holds cells as these settings read them.
        let settings =
            String(decoding: try encoder.encode(columns), as: UTF8.self) + invocation.timeZone.identifier
        self.init(
            title: "\(path): \(name)", format: .jsonl, columns: columns, schema: schema, row: { $0 },
            open: { _, schema in
                try table.backend(schema: schema, version: Manual.version + settings) {
                    Row(id: $0, keys: keys, values: $1)
                }
            })
    }

    private static func columns(keys: [String], sample: [[String]], options: ReadOptions) throws -> [Column] {
        var options = options
        options.format = .jsonl
        // A row of nulls gives an empty table its columns.
        let cells = sample.isEmpty ? [keys.map { _ in "null" }] : sample
        let lines = Row.lines(cells.map { Row(id: 0, keys: keys, values: $0) })
        let columns = try Table(bytes: lines, options: options).columns
        for (name, _) in options.kinds where columns.index(named: name) == nil {
            let names = columns.prefix(20).map(\.field).joined(separator: ", ")
            throw Failure("--type: there is no field '\(name)'; the fields are \(names)")
        }
        return columns
    }
}
