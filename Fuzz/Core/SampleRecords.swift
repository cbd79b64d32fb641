import Foundation

/// A few records with a field of every kind, for the targets that need a schema.
enum Sample {
    static let records = 0..<4
    static let titles = ["Łódź depot: Rocky II", "会議 スーパー", "star wars, Spider-Man, Ocean's 11", ""]
    static let schema = SearchSchema<Int>(
        fields: [
            .text("title", { titles[$0] }),
            .category("genre", { ["Comedy", "Acme, Inc (EU)", "Comedy", nil][$0] }),
            .tags("cast", { [["Tom Hanks", "a"], [], ["a"], ["b"]][$0] }),
            .number("year", { [1999, -5, 0, nil][$0] as Int? }),
            .date("added", { Date(timeIntervalSince1970: Double($0) * 1e8) }),
            .flag("done", { $0 > 1 }),
        ],
        presets: [.init("Classics", query: "year:<1970")])

    static let index = SearchIndex(records, schema: schema)
    static let forgivingIndex = SearchIndex(records, schema: schema.forgiving())
    static let maker = TokenMaker(catalog: schema.catalog, environment: environment)
    static let environment = SearchEnvironment(calendar: Calendar(identifier: .gregorian)) {
        Date(timeIntervalSince1970: 1_700_000_000)
    }
}
