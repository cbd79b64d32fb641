import Foundation
import TokenSearch
import TokenSearchSQLite
import TokqTable

extension Source<Row> {
    /// The kinds of the columns are guessed from this many rows.
    private static let sampleSize = 10_000

    /// A table or view of somebody's SQLite database, which is only read.
    init(tableOf invocation: Invocation) throws {
        guard let path = invocation.file, path != "-" else {
            throw Failure("--table needs the path of a SQLite file")
        }
        guard invocation.store == nil else {
            throw Failure("a table of a SQLite file is searched where it is, so it does not go with --store")
        }
        let name = try invocation.table ?? Self.onlyTable(in: path)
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
        tableName = name
    }

    private static func onlyTable(in path: String) throws -> String {
        let url = URL(fileURLWithPath: path)
        if (try? SearchSQLiteStore<Row>.metadata(at: url)) != nil {
            throw Failure("\(path) is a store; search it with --store \(path)")
        }
        let names = try JSONTable.names(in: url)
        guard !names.isEmpty else { throw Failure("\(path) has no tables") }
        guard names.count == 1 else {
            throw Failure(
                "\(path) has several tables; name one with --table: \(names.prefix(30).joined(separator: ", "))"
            )
        }
        return names[0]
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

extension Invocation {
    /// Whether `--table` is given, or the file is a SQLite database.
    var namesDatabase: Bool {
        guard table == nil else { return true }
        guard let file, file != "-" else { return false }
        // Reading from a pipe would take its first bytes away.
        let url = URL(fileURLWithPath: file).resolvingSymlinksInPath()
        guard (try? url.resourceValues(forKeys: [.isRegularFileKey]))?.isRegularFile == true else {
            return false
        }
        let header = Data("SQLite format 3\0".utf8)
        return (try? FileHandle(forReadingFrom: url).read(upToCount: header.count)) == header
    }
}
