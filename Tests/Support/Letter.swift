import Foundation
import TokenSearch

/// A record whose schema is forgiving, reads phrases, and has entities and a hierarchy.
///
/// Its values are strings by name, which every database and every double of one can hold.
package struct Letter: Codable, Identifiable, Sendable {
    private struct Person: SearchEntity {
        var searchID: String
        var searchLabel: String
        var searchDetail: String?
    }

    package static let columns = ["id", "subject", "sender", "name", "address", "mailbox", "day", "size"]

    package var values: [String: String]
    package var id: Int { Int(self["id"]) ?? -1 }

    package init(values: (String) -> String?) {
        self.values = Self.columns.reduce(into: [:]) { $0[$1] = values($1) }
    }

    private init(_ line: String) {
        values = Dictionary(uniqueKeysWithValues: zip(Self.columns, line.components(separatedBy: "|")))
    }

    private subscript(column: String) -> String { values[column] ?? "" }

    package static let samples = [
        "0|Invoice for the roof|p0|John Smith|john@harbour.example|Work/Invoices|2024-04-09|6000000",
        "1|Spider-Man tickets|p1|John Smith|j.smith@orchard.example|Inbox|2024-03-15|20000",
        "2|Lathe for sale|p2|Anna Berg|anna@berg.example|Workshop|2024-03-20|900000",
        "3|Quarterly plan|p2|Anna Berg|anna@berg.example|Work|2023-11-02|1000",
    ].map(Letter.init)

    /// The second sample, with a word that no sample has and a new name for its sender.
    package static let edited = Letter(
        "1|Warehouse keys|p1|John Carver|j.smith@orchard.example|Work/Depot|2024-03-15|20000")

    package static func schema<Model>(_ letter: @escaping @Sendable (Model) -> Letter) -> SearchSchema<Model>
    {
        let sender: @Sendable (Model) -> Person? = {
            let letter = letter($0)
            return Person(
                searchID: letter["sender"], searchLabel: letter["name"], searchDetail: letter["address"])
        }
        return SearchSchema<Model>(fields: [
            .text("subject", { letter($0)["subject"] }),
            .category("from", sender),
            .category("mailbox", { letter($0)["mailbox"] }).hierarchy().searched(false),
            .date("date", { try? Date(letter($0)["day"] + "T12:00:00Z", strategy: .iso8601) }),
            .number("size", { Int(letter($0)["size"]) }).unit(.bytes),
        ]).forgiving().called("letter")
    }

    private static let matchesOfSamples = [
        "invioce": [0], "spiderman": [1], "invoices": [0], "from:p1": [1], "from:smith": [0, 1],
        "john smi": [0, 1], "mailbox:Work ": [0, 3], "from anna last month": [2], "letters over 5 mb": [0],
    ]
    private static let matchesAfterEdit = [
        "wraehouse": [1], "spiderman": [], "from:p1": [1], "from:carver": [1], "mailbox:Work ": [0, 1, 3],
        "from carver last month": [1],
    ]

    /// Says where a back end that holds the samples misses the right records, or differs from the index in memory.
    package static func differences<Record>(
        of backend: some SearchBackend<Record>, isEdited: Bool, ids: ([Record]) throws -> [Int]
    ) async throws -> [String] {
        let index = SearchIndex(
            samples.map { isEdited && $0.id == edited.id ? edited : $0 }, schema: schema { $0 })
        let options = SearchOptions(
            facets: ["from", "mailbox"], suggests: true, environment: Thing.environment)
        var differences: [String] = []
        for (query, matches) in isEdited ? matchesAfterEdit : matchesOfSamples {
            let found = try await backend.results(for: query, options: options)
            let foundIDs = try ids(found.records)
            if foundIDs.sorted() != matches {
                differences.append("\(query): got \(foundIDs), not \(matches)")
            }
            let expected = index.search(query, options: options)
            let got = "\(foundIDs) \(summary(found))"
            let want = "\(expected.map(\.id)) \(summary(expected))"
            if got != want { differences.append("\(query): got \(got), not \(want)") }
        }
        return differences
    }

    private static func summary(_ results: SearchResults<some Any>) -> [String] {
        let suggestions = results.suggestions.map {
            "\($0.text) \($0.label) \($0.detail ?? "") \($0.count ?? -1)"
        }
        let values = results.facets.flatMap(\.values).map { "\($0.label) \($0.detail ?? "") \($0.count)" }
        let sections = ["from", "date"].map { field in
            "\(results.sections(by: field).map { "\($0.title) \($0.records.count)" })"
        }
        return suggestions + values + sections + [results.correction?.notice ?? ""]
    }
}
