import Foundation
import Testing
import TokenSearch
import TokenSearchTestSupport

@Suite struct SchemaTests {
    enum Size: String, SearchValue {
        case small = "s"
        case large = "l"
        var searchLabel: String { self == .small ? "Tiny" : "Huge" }
        var searchColor: SearchColor? { self == .large ? .red : nil }
    }

    struct Box {
        var name = "box"
        var size: Size? = nil
        var fits: Set<Size> = []
        var words: Set<String> = []
        var count: UInt8 = 0
        var weight: Float? = nil
        var price: Decimal = 0
        var isOpen = false
    }

    static let schema = SearchSchema<Box>(
        fields: [
            .text("Release Name", \.name).aliases("n"),
            .category("size", \.size, label: "Größe", icon: "ruler", color: .blue),
            .tags("fits", \.fits).siblings(.anyOf), .tags("words", \.words), .number("count", \.count),
            .number("weight", \.weight),
            .number("price", \.price), .flag("open", \.isOpen), .number("letters") { $0.name.count },
        ],
        presets: [
            .init("Even count") { $0.count % 2 == 0 }, .init("Open & even", query: "is:open is:even-count"),
        ])

    static let boxes = [
        Box(
            name: "a", size: .small, fits: [.small], count: 1, weight: 4.1, price: Decimal(string: "1.10")!,
            isOpen: true),
        Box(name: "bb", size: .large, fits: [.large], words: ["x"], count: 2, weight: .nan, isOpen: true),
        Box(name: "ccc"),
    ]

    @Test(arguments: [
        ("release-name:a", "a"), ("RELEASE_NAME:bb", "bb"), ("n:c", "ccc"), ("size:l", "bb"),
        ("size:huge", "bb"), ("size:vast", ""), ("huge", "bb"),
        ("fits:s fits:l", "a bb"), ("words:x", "bb"), ("weight:4.1", "a"), ("no:weight", "bb ccc"),
        ("price:1.1", "a"), ("letters:>２", "ccc"),
        ("is:even-count", "bb ccc"), ("#open-even", "bb"), ("-is:open-even", "a ccc"),
    ])
    func everyKindOfFieldIsRead(query: String, names: String) throws {
        try Self.schema.validate()
        #expect(
            SearchIndex(Self.boxes, schema: Self.schema).search(query).map(\.name).joined(separator: " ")
                == names)
    }

    @Test func anEnumGivesItsTokensTheirLooks() throws {
        let results = SearchIndex(Self.boxes, schema: Self.schema).search(
            "hug", options: .init(suggests: true))
        let token = try #require(results.suggestions.first?.token)
        #expect(
            (token.query, token.label, token.shortLabel, token.icon, token.color) == (
                "size:l", "Größe: Huge", "Huge", "ruler", .red
            ))
    }

    @Test func aFieldNamedLikeAKeywordWins() {
        let schema = SearchSchema<Thing>(fields: [.category("is", \.owner), .text("no", \.name)])
        let index = SearchIndex([Thing(id: 1, name: "7", owner: "big"), Thing(id: 2)], schema: schema)
        #expect(index.search("is:big no:7").map(\.id) == [1])
    }

    @Test(arguments: [
        (
            SearchSchema<Thing>(fields: [.text("my name", \.name), .text("My_Name", \.note)]),
            "index 0 and 1 are both named “My_Name”"
        ),
        (SearchSchema(fields: [.text(" ", \.name)]), "index 0 has no name"),
        (
            SearchSchema(fields: [.number("delta", \.delta)], presets: [.init("Up", query: "delta:soon")]),
            "preset “Up” is faulty. delta takes"
        ),
        (SearchSchema(fields: [], presets: [.init("Loop", query: "is:loop")]), "no preset or flag “loop”"),
        (
            SearchSchema(fields: [.flag("done", \.done)], presets: [.init("Done", query: "done:yes")]),
            "both named “done”"
        ),
    ])
    func aFaultySchemaIsReportedEverywhere(schema: SearchSchema<Thing>, words: String) async {
        let index = SearchIndex([Thing(id: 1)], schema: schema)
        #expect(
            #expect(throws: SearchError.self) { try schema.validate() }?.description.contains(words) == true)
        #expect(index.search("").warnings.first?.message.contains(words) == true)
        await #expect(throws: SearchError.self) { try await index.results(for: "") }
    }

    @Test func anUnknownFieldInTheOptionsIsNamed() {
        let results = SearchIndex([], schema: Thing.schema).search(
            "", options: .init(sort: SearchSort(by: "detla")))
        #expect(results.warnings.map(\.message) == ["There is no field “detla”. Did you mean “delta”?"])
    }

    @Test func stringsComeInJapaneseAndCanBeReplaced() {
        var strings = SearchEnvironment(locale: Locale(identifier: "ja_JP")).strings
        #expect(strings.resultCount(12) == "12件の結果")
        strings[.list] = "{1} ← {0} {7}"
        #expect(strings(.list, "{1}", "b") == "b ← {1} {7}")
    }
}
