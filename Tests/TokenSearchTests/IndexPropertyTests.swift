import Foundation
import Testing
import TokenSearch
import TokenSearchTestSupport

extension Tuning {
    /// Sizes at which a few hundred records have several segments, postings, bitsets and threads.
    static func small(segment: Int = 256, postings: Int = 8, reuse: Bool = true) -> Tuning {
        var tuning = Tuning()
        (tuning.segmentSize, tuning.postingsThreshold, tuning.parallelThreshold) = (segment, postings, 300)
        tuning.parallelNanoseconds = 0
        tuning.reusesMatches = reuse
        tuning.longValueLength = reuse ? 96 : 0
        return tuning
    }
}

@Suite struct IndexPropertyTests {
    @Test(arguments: [
        (1, Tuning()), (2, .small()), (3, .small(segment: 70, reuse: false)), (4, .small(postings: .max)),
    ])
    func theIndexAgreesWithThePlainEvaluator(seed: Int, tuning: Tuning) async throws {
        var random = Seeded(seed)
        let records = random.things(400)
        let index = SearchIndex(records, schema: Thing.schema, tuning: tuning)
        #expect(
            try await Conformance.differences(of: index, holding: records, seed: seed, searches: 300) == [])
    }

    @Test(arguments: [0, 40, 300])
    func theIndexAgreesAfterRandomEdits(size: Int) async throws {
        var random = Seeded(size)
        var records = random.things(size)
        var index = SearchIndex(records, schema: Thing.schema, tuning: .small(segment: 128))
        for round in 0..<12 {
            let (snapshot, old) = (index, records)
            for _ in 0..<random.pick([2, 10, 150]) {
                let thing = random.thing(id: random.below(size + 60))
                let position = records.firstIndex { $0.id == thing.id }
                if random.oneIn(round < 8 ? 4 : 1) {
                    #expect(index.remove(id: thing.id) == position.map { records.remove(at: $0) })
                } else {
                    index.upsert(thing)
                    if let position { records[position] = thing } else { records.append(thing) }
                }
            }
            #expect(index.count == records.count)
            #expect(
                try await Conformance.differences(of: index, holding: records, seed: round, searches: 25)
                    == [])
            #expect(
                try await Conformance.differences(of: snapshot, holding: old, seed: round, searches: 5) == [])
        }
    }

    /// Matches are kept across edits, and copies that are edited apart share what was kept before they parted.
    @Test(arguments: [false, true])
    func typingBetweenEditsFindsWhatANewIndexFinds(isForgiving: Bool) {
        var random = Seeded(5)
        let schema = isForgiving ? Thing.schema.forgiving() : Thing.schema
        let records = random.things(120)
        let first = SearchIndex(records, schema: schema, tuning: .small(segment: 64))
        var copies = [(index: first, records: records), (index: first, records: records)]
        let options = SearchOptions(facets: ["owner", "tags", "delta"])
        // By id, since an edited index may show another spelling of a value.
        func counts(_ results: SearchResults<Thing>) -> [String] {
            results.facets.flatMap(\.values).map { "\($0.token.id) \($0.count)" }
        }
        for _ in 0..<20 {
            let word = random.pick(records.compactMap(\.name))
            for length in [1, 1, 2, 3, 3, 4] {
                let copy = random.below(2)
                for thing in random.several(0...8, { $0.thing(id: $0.below(170)) }) {
                    let position = copies[copy].records.firstIndex { $0.id == thing.id }
                    if let position, random.oneIn(3) {
                        copies[copy].index.remove(id: thing.id)
                        copies[copy].records.remove(at: position)
                    } else {
                        copies[copy].index.upsert(thing)
                        let end = copies[copy].records.count
                        copies[copy].records.replaceSubrange(
                            position.map { $0..<$0 + 1 } ?? end..<end, with: [thing])
                    }
                }
                let text = String(word.prefix(length))
                let found = copies[copy].index.search(text, options: options)
                let expected = SearchIndex(copies[copy].records, schema: schema).search(
                    text, options: options)
                #expect(found.map(\.id) == expected.map(\.id), "\(text)")
                #expect(counts(found) == counts(expected), "\(text)")
            }
        }
    }

    @Test func rangesFollowUpdatesThatEachOverwriteTheLeastValue() {
        var records = (0..<256).map { Thing(id: $0, delta: $0 < 6 ? -pow(10, Double(8 - $0)) : Double($0)) }
        var index = SearchIndex(records, schema: Thing.schema)
        let options = SearchOptions(limit: 0, facets: ["delta"])
        for id in 0..<8 {
            records[id].delta = 100
            index.upsert(records[id])
            let fresh = SearchIndex(records, schema: Thing.schema)
            #expect(index.search("", options: options).facets == fresh.search("", options: options).facets)
        }
    }

    @Test func sparseColumnsAgreeWithThePlainEvaluator() async throws {
        var random = Seeded(9)
        let records = (0..<1200).map { random.oneIn(10) ? random.thing(id: $0) : Thing(id: $0) }
        let index = SearchIndex(count: records.count, schema: Thing.schema, tuning: .small(segment: 700)) {
            records[$0]
        } fill: { rows, builder in
            for (row, record) in records[rows].enumerated() {
                for (index, field) in Thing.schema.fields.enumerated() {
                    for value in field.strings(of: record) {
                        value.withBytes { builder.add($0, field: index, row: row) }
                    }
                    if let number = field.number(of: record) { builder.add(number, field: index, row: row) }
                }
            }
        }
        #expect(try await Conformance.differences(of: index, holding: records, seed: 9, searches: 150) == [])
    }

    @Test func aFullSegmentAndMoreValuesThanSixteenBitsHold() {
        var index = SearchIndex(
            (0..<70_000).map { Thing(id: $0, name: "n\($0 % 7)", owner: "o\($0)") }, schema: Thing.schema)
        index.upsert(Thing(id: 5, owner: "latest"))
        #expect(index.search("owner:o69999,o65535,latest").map(\.id) == [5, 65_535, 69_999])
        #expect(index.search("o6553").map(\.id) == [6553] + Array(65_530...65_539))
        #expect(index.search("-n3", options: .init(limit: 0)).total == 60_000)
    }

    @Test(arguments: 1...3)
    func eachSuggestionsCountIsWhatPickingItGives(seed: Int) async {
        var random = Seeded(seed)
        let index = SearchIndex(random.things(150), schema: Thing.schema)
        var checked = 0
        for _ in 0..<100 {
            let typed =
                (random.oneIn(3) ? "" : random.query() + " ")
                + random.pick([
                    "", "-", "(", "NOT ", "-(", "-( ", "-(a NOT ", "owner:", "tags:", "#", "tags:red,",
                ])
                + random.pick(["", "a", "re", "bi", "red sh", "delta:", "added:", "is:", "has:", "done"])
            checked += await checkSuggestions(after: typed, in: index)
        }
        #expect(checked > 100)
    }

    @MainActor private func checkSuggestions(after typed: String, in index: SearchIndex<Thing>) async -> Int {
        let session = SearchSession(index, configuration: .init { $0.environment = Thing.environment })
        session.send(.typed(typed))
        await session.settled()
        let suggestions = session.suggestions.flatMap(\.suggestions).filter { $0.count != nil }
        for suggestion in suggestions {
            session.send(.pickedSuggestion(suggestion))
            var term = session.query.term
            // Beside other values of an any-of field, the count is the value's own.
            if case .field("owner", let values) = Thing.schema.parse(suggestion.text).term, values.count == 1,
                session.tokens.last?.query == suggestion.text
            {
                term = .group(
                    term.parts.filter {
                        $0.description == suggestion.text || !$0.description.hasPrefix("owner:")
                            || $0.description.contains(" OR ") || $0.description.contains(" AND ")
                    })
            }
            let total = index.search(
                term.description, options: .init(limit: 0, environment: Thing.environment)
            ).total
            #expect(
                total == suggestion.count && total > 0, "\(typed) → \(suggestion.text) → \(session.query)")
            session.send(.undid)
        }
        return suggestions.count
    }

    @Test func negationIsTheComplement() {
        var random = Seeded(5)
        let index = SearchIndex(random.things(200), schema: Thing.schema)
        let options = SearchOptions(environment: Thing.environment)
        for query in (0..<300).map({ _ in Thing.schema.parse(random.query()) })
        where !query.isEmpty && !"\(query)".contains("sort:") {
            let ids = ["\(query)", "-(\(query))"].flatMap { index.search($0, options: options).map(\.id) }
            #expect(ids.sorted() == Array(0..<200), "\(query)")
        }
    }
}
