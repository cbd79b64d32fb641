/// What reading phrases needs to know of a schema, worked out once.
struct PhraseFields: Sendable {
    /// The values of a thousand columns are not worth looking up.
    private static let mostFields = 16

    let names: SchemaNames
    let firstDate: Int?
    /// The number fields that are declared to hold years.
    let years: [Int]
    /// The other number fields, which an amount without a field's name may be about.
    let amounts: [Int]
    /// The category and tags fields whose values only the data knows.
    let lookedUp: [Int]
    let hasFlags: Bool

    init(fields: [FieldInfo], presets: [PresetInfo], recordNames: [String]) {
        func indexes(where test: (FieldInfo) -> Bool) -> [Int] {
            Array(fields.indices.filter { test(fields[$0]) }.prefix(Self.mostFields))
        }
        names = SchemaNames(fields: fields, presets: presets, recordNames: recordNames)
        firstDate = fields.firstIndex { $0.kind == .date }
        years = indexes(where: \.isDeclaredAsYears)
        amounts = indexes { $0.kind == .number && !$0.isDeclaredAsYears && $0.name.lowercased() != "id" }
        lookedUp = indexes { $0.kind.isChoice && $0.choices.isEmpty }
        hasFlags = fields.contains { $0.kind == .flag }
    }
}

extension SearchSchema {
    /// Sets whether a forgiving schema also reads plain words as tokens. By default it does.
    public func readingPhrases(_ readsPhrases: Bool) -> SearchSchema {
        changing { $0.readsPhrases = readsPhrases }
    }

    /// Says what users call the records, so that phrases can drop those words: `called("movie", "film")`.
    ///
    /// Plurals need not be listed.
    public func called(_ names: String...) -> SearchSchema { called(names) }

    /// Says what users call the records, so that phrases can drop those words.
    public func called(_ names: [String]) -> SearchSchema { changing { $0.recordNames += names } }
}
