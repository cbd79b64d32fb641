import Foundation
import TokenSearch
import TokenSearchOpenSearch
import TokenSearchSQLite

extension Measurement {
    /// Loads a SQLite file or an OpenSearch index, and replays the first keystrokes on it once.
    func run(inStoreAt target: String) async throws -> [String: Any] {
        let start = Date()
        let store: any SearchBackend<Record> =
            if let url = URL(string: target), url.scheme == "http" {
                try await SearchOpenSearchStore.load(
                    records, into: url, schema: Record.schema, replacing: true)
            } else {
                try await SearchSQLiteStore.load(
                    records, into: URL(fileURLWithPath: target), schema: Record.schema, replacing: true)
            }
        let build = Date().timeIntervalSince(start)
        let index = SearchIndex(records, schema: Record.schema)
        var times: [Double] = []
        for keystroke in keystrokes.prefix(120) {
            let start = Date()
            let results = try await store.results(for: keystroke.text, options: options)
            for record in results { _ = record.highlight(with: results) }
            times.append(Date().timeIntervalSince(start))
            let expected = index.search(keystroke.text, options: options)
            guard results.map(\.id) == expected.map(\.id), results.total == expected.total,
                results.suggestions == expected.suggestions
            else { throw SearchError("The store and the index disagree on “\(keystroke.text)”.") }
        }
        return ["rows": records.count, "build": build, "times": times]
    }
}
