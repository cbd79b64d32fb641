import TokenSearch
import TokenSearchStoreSupport

extension Searcher {
    /// How many of the server's best guesses are looked at.
    private static let mostCandidates = 300

    /// Corrects slips. The server finds records with near words, and the index's own rules choose among them.
    func replacements<Record: Decodable & Sendable>(_ search: SlipSearch, schema: SearchSchema<Record>)
        async throws -> [String?]?
    {
        let words = try search.words.indices.map { index -> JSON in
            let word = search.words[index]
            let near = (Spelling(of: String(utf8: word.letters))?.stages ?? []).map { stage in
                Self.scoring(Queries.any(word.fields.map { queries.candidates(for: stage, in: $0) }), 1)
            }
            return Queries.any(
                [Self.scoring(try queries.query(search.filter(.sure, forWordAt: index)), 3)] + near)
        }
        let guesses: JSON = ["bool": ["filter": try queries.query(search.filter), "must": .array(words)]]
        let replies = try await run([
            ["query": try queries.query(search.sureFilter), "size": 0, "track_total_hits": 1],
            [
                "query": guesses, "size": .integer(Self.mostCandidates), "sort": queries.sortByScore(),
                "_source": ["record"],
            ],
        ])
        guard replies[0].total == 0 else { return nil }
        let records: [Record] = try Self.records(of: replies[1].hits?.hits ?? [])
        var request = CompiledRequest()
        request.slips = search
        return SearchIndex(records, schema: schema, tuning: .oneSearch).respond(to: request).aggregates
            .replacements
    }

    private static func scoring(_ query: JSON, _ score: Int) -> JSON {
        ["constant_score": ["filter": query, "boost": .integer(score)]]
    }
}
