import Foundation
import Testing
import TokenSearch
import TokenSearchStoreSupport
import TokenSearchTestSupport

@testable import TokenSearchSQLite

struct SQLiteSearchTests {
    private static let tunings = [
        TokenSearchSQLite.Tuning(), .init(mostListedCodes: 1, mostListedRows: 0, wideRange: 1),
        .init(mostListedRows: 10, allowsTrigrams: false),
    ]

    let scratch: Scratch

    init() throws { scratch = try Scratch() }

    private func store(_ things: [Thing], tuning: Int = 0) async throws -> SearchSQLiteStore<Thing> {
        var store = try SearchSQLiteStore(scratch["things.sqlite"], schema: Thing.schema)
        store.tuning = Self.tunings[tuning]
        try await store.load(things, replacing: true, metadata: nil)
        return store
    }

    @Test(arguments: tunings.indices) func everyMethodAgreesWithThePlainBackEnd(tuning: Int) async throws {
        var random = Seeded(tuning)
        let things = random.things(150)
        try await store(things, tuning: tuning).expectConformance(
            holding: things, seed: tuning, searches: 200)
    }

    @Test(arguments: tunings.indices) func specialCharactersAreText(tuning: Int) async throws {
        try await store(Thing.awkward, tuning: tuning)
            .expectPlainResults(holding: Thing.awkward, for: Thing.awkwardQueries)
    }

    @Test func categoriesThatAreCountedInOnePassAgreeWithThePlainBackEnd() async throws {
        var random = Seeded(8)
        let things = random.things(80)
        let fields =
            Thing.schema.fields + [.category("initial", { $0.name.map { $0.folded.prefix(2).description } })]
        try await SearchSQLiteStore.load(
            things, into: scratch["things.sqlite"], schema: .init(fields: fields)
        )
        .expectPlainResults(
            holding: things, for: ["delta:>0 ", "-done:yes e", "has:tags d", "a 会", "red ", "owner:birch e"])
    }

    @Test func theQueryCasesPass() async throws {
        try await QueryCases.expectPassing(on: store(QueryCases.things()))
    }

    @Test func theDeepestAndLongestQueriesRun() async throws {
        var random = Seeded(1)
        let things = random.things(30)
        try await store(things, tuning: 1).expectPlainResults(holding: things, for: Thing.hugeQueries)
    }

    @Test func upsertsAndRemovalsKeepEveryTableInStep() async throws {
        var (random, things) = (Seeded(4), [Thing]())
        let store = try SearchSQLiteStore(scratch["things.sqlite"], schema: Thing.schema)
        for round in 0..<8 {
            let (upserted, removed) = random.edit(&things)
            try await store.upsert(upserted)
            try await store.remove(ids: removed)
            try await store.expectConformance(holding: things, seed: round, searches: 25)
        }
        try store.database.writeNow {
            try $0.run("INSERT INTO trigrams (trigrams, rank) VALUES ('integrity-check', 1)")
        }
    }

    @Test func aValueKeepsItsFirstSpellingUntilNoRecordHasIt() async throws {
        let store = try await store([Thing(id: 1, owner: "Łódź"), Thing(id: 2, owner: "LODZ")])
        func owners() async throws -> [String] {
            try await store.results(for: "", options: .init(facets: ["owner"])).facets[0].values.map {
                "\($0.value) \($0.count)"
            }
        }
        #expect(try await owners() == ["Łódź 2"])
        try await store.remove(ids: [1, 2])
        #expect(try await owners() == [])
        try await store.upsert([Thing(id: 3, owner: "lodz")])
        #expect(try await owners() == ["lodz 1"])
    }

    @Test func aWriterWithoutTheTokenizerLeavesNoStaleTrigrams() async throws {
        let store = try await store([Thing(id: 1, name: "warehouse")])
        var older = store
        older.tuning.allowsTrigrams = false
        try await older.upsert([Thing(id: 1, name: "depot"), Thing(id: 2, name: "lighthouse")])
        #expect(try await store.ids("house") == [2])
    }

    @Test func aSubstringGoesThroughTheTrigrams() async throws {
        var random = Seeded(2)
        let plan = try await store(random.things(300)).database.readNow { connection in
            let reader = Reader(
                try Tables(in: connection, catalog: Thing.schema.catalog, allowsTrigrams: true),
                tuning: .init())
            let filter = try Thing.schema.catalog.compile(
                Thing.schema.filter(for: Thing.schema.parse("name:shed")))
            let select: SQL = "SELECT row FROM facts WHERE \(try reader.condition(filter))"
            return try connection.rows("EXPLAIN QUERY PLAN \(select)") { $0.text(3) }
        }
        #expect(plan.contains { $0.contains("trigrams") })
        #expect(!plan.contains { $0.hasPrefix("SCAN facts") }, "\(plan)")
    }

    @Test func aClosurePresetIsRefusedByName() async throws {
        let store = try SearchSQLiteStore(scratch["things.sqlite"], schema: Thing.schemaWithClosure)
        await expectError(containing: "“even” is a closure") { try await store.ids("is:even") }
    }

    @Test(.timeLimit(.minutes(2))) func cancellingInterruptsAStatementThatWouldNeverEnd() async throws {
        let store = try await store([Thing(id: 1)])
        let (started, signal) = AsyncStream.makeStream(of: Void.self)
        let task = Task {
            try await store.database.read { connection in
                let endless: SQL = """
                    WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n)
                    SELECT 1 UNION ALL SELECT count(*) FROM n
                    """
                try connection.forEach(endless) { _ in signal.finish() }
            }
        }
        for await _ in started {}
        task.cancel()
        await #expect(throws: CancellationError.self) { try await task.value }
        #expect(try await store.ids() == [1])
    }

    @Test func idsAndNumbersOfAnyKindComeBackAsTheyWent() async throws {
        struct ParsedInput: Codable, Identifiable, Equatable {
            var id: String
            var value: Double
        }
        let schema = SearchSchema<ParsedInput>(fields: [.number("it's `odd`", \.value)])
        let store = try SearchSQLiteStore(scratch["readings.sqlite"], schema: schema)
        let readings = [ParsedInput(id: "é\u{0}'", value: .infinity), ParsedInput(id: "", value: 0.1 + 0.2)]
        try await store.upsert(readings)
        #expect(try await store.results(for: "").records == readings)
        try await store.remove(ids: ["e\u{301}\u{0}'"])
        #expect(try await store.results(for: "").records == [readings[1]])
    }
}
