import Foundation
import Testing
import TokenSearch
import TokenSearchTestSupport

/// The searches of `Tests/Cases/query.json`, run on a back end in place of `tokq`.
struct QueryCases: Decodable {
    struct Case: Decodable {
        var why: String
        var query: String
        var args: [String]?
        var tz: String?
        var ids: [Int]?
        var ordered: [Int]?
        var lines: [String]?
        var warns: String?

        var options: SearchOptions {
            func value(of flag: String) -> String? { args?.drop { $0 != flag }.dropFirst().first }
            var calendar = Thing.environment.calendar
            calendar.timeZone = tz.flatMap(TimeZone.init(identifier:)) ?? calendar.timeZone
            let now = value(of: "--now").flatMap { try? Date($0, strategy: .iso8601) } ?? Date()
            let sort = value(of: "--sort").map {
                SearchSort(by: String($0.drop { $0 == "-" }), descending: $0.hasPrefix("-"))
            }
            return SearchOptions(
                sort: sort, facets: value(of: "--facets").map { [$0] } ?? [], searchedFields: ["name"],
                suggests: args?.contains("--suggest") ?? false,
                environment: SearchEnvironment(calendar: calendar, locale: Locale(identifier: "en_US")) {
                    now
                })
        }
    }

    var cases: [Case]

    static func things() throws -> [Thing] {
        let decoder = JSONDecoder()
        decoder.dateDecodingStrategy = .iso8601
        return try data("things.jsonl").split(separator: 0x0A).map {
            try decoder.decode(Thing.self, from: $0)
        }
    }

    static func all() throws -> [Case] { try JSONDecoder().decode(Self.self, from: data("query.json")).cases }

    static func expectPassing(on backend: some SearchBackend<Thing>) async throws {
        for test in try all() {
            let results = try await backend.results(for: test.query, options: test.options)
            let why = Comment(rawValue: test.why)
            if let ids = test.ids { #expect(results.map(\.id).sorted() == ids, why) }
            if let ids = test.ordered { #expect(results.map(\.id) == ids, why) }
            if let lines = test.lines {
                let values = results.facets.flatMap(\.values).map { "\($0.value)\t\($0.count)" }
                #expect(values + results.suggestions.map { "\($0.text)\t\($0.count ?? 0)" } == lines, why)
            }
            if let word = test.warns {
                let messages = results.query.warnings.map(\.message) + results.waysOut.map(\.label)
                #expect(messages.contains { $0.lowercased().contains(word) }, why)
            }
        }
    }

    private static func data(_ name: String) throws -> Data {
        try Data(contentsOf: Fixtures.tests.appendingPathComponent("Cases/" + name))
    }
}
