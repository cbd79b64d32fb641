import Foundation
import Testing
import TokenSearch
import TokenSearchPredicate
import TokenSearchTestSupport

@testable import TokenSearchSQLite

/// Keys and folded columns that apps stored under version 1 of the folding still match, and so do new ones.
struct StoredKeyTests {
    private struct Row: Decodable, Sendable {
        var text: String
        var key: String
        var folded: String
    }

    private static let schema = SearchSchema<Row>(fields: [.text("name", \.text), .category("kind", \.text)])

    /// The stored rows, and then the same texts as this release stores them.
    private let rows: [Row]

    init() throws {
        let stored = try JSONDecoder().decode(
            [Row].self, from: Data(contentsOf: Fixtures.url("keys-v1.json")))
        rows =
            stored
            + stored.map {
                Row(text: $0.text, key: SearchKey.make($0.text), folded: SearchSQLColumn.fold($0.text))
            }
    }

    /// Each text, searched for whole and by its first word, has to find its old row and its new one.
    private func expectMatches(_ texts: (SearchQuery) throws -> [String]) throws {
        #expect(Set(rows.map(\.key)).count > rows.count / 2 + 5)
        for text in Set(rows.map(\.text)) {
            let word = String(text.prefix { $0 != " " })
            for term in [
                Term.field("kind", [.plain(text)]), .field("name", [.plain(text)]),
                .field("name", [.plain(word)]),
            ] {
                #expect(try texts(Self.schema.parse(term.description)).count { $0 == text } == 2, "\(term)")
                #expect(try !texts(Self.schema.parse("-\(term)")).contains(text), "-\(term)")
            }
        }
    }

    @available(iOS 17, macOS 14, *)
    @Test func aPredicateMatchesKeysOfEitherFolding() throws {
        try expectMatches { query in
            let properties: [String: SearchProperty<Row>] = ["name": .key(\.key), "kind": .key(\.key)]
            return try rows.filter(Self.schema.predicate(for: query, properties: properties)).map(\.text)
        }
    }

    @Test func aClauseMatchesColumnsOfEitherFolding() throws {
        let connection = try Connection(path: "app", .memory)
        try connection.run("CREATE TABLE item (text, folded)")
        for row in rows { try connection.run("INSERT INTO item VALUES (\(row.text), \(row.folded))") }
        let column = SearchSQLColumn("folded", isFolded: true)
        try expectMatches { query in
            let clause = try SearchSQLClause(
                query, schema: Self.schema, table: "item", columns: ["name": column, "kind": column])
            var texts: [String] = []
            try Statement(text: "SELECT text FROM item WHERE \(clause.sql)", in: connection)
                .run(clause.arguments) { texts.append($0.text(0)) }
            return texts
        }
    }
}
