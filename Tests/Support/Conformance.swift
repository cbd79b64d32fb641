import TokenSearch

/// The one suite that every back end has to pass.
package enum Conformance {
    /// Runs seeded random searches on a back end that holds `records`, and says where it differs from the
    /// plain one in records, order, counts, suggestions or ways out.
    package static func differences(
        of backend: some SearchBackend<Thing>, holding records: [Thing], seed: Int, searches: Int
    ) async throws -> [String] {
        let plain = PlainBackend(records, schema: backend.schema)
        var random = Seeded(seed)
        var differences: [String] = []
        var query = ""
        for _ in 0..<searches where differences.count < 3 {
            // Now and then the last query grows or shrinks by a key, as it does while typing.
            query =
                random.oneIn(4)
                ? random.pick([query + random.pick(["e", "d", " s"]), String(query.dropLast())])
                : random.query()
            let sort = SearchSort(by: random.pick(backend.schema.fields).name, descending: random.oneIn(2))
            let options = SearchOptions(
                offset: random.pick([0, 0, 0, 3]), limit: random.pick([nil, 0, 5, 20]),
                sort: random.oneIn(4) ? sort : nil,
                facets: random.oneIn(3) ? ["owner", "tags", "done", "is"] : [],
                facetLimit: random.pick([nil, 3]),
                suggests: random.oneIn(2), environment: Thing.environment)
            let got = summary(try await backend.results(for: query, options: options))
            let want = summary(try await plain.results(for: query, options: options))
            for (got, want) in zip(got, want) where got != want {
                differences.append(
                    "\(query) (sort \(options.sort?.field ?? "none"), typing \(options.suggests)): got \(got), not \(want)"
                )
            }
        }
        return differences
    }

    package static func summary(_ results: SearchResults<Thing>) -> [String] {
        [
            "total \(results.total)", "records \(results.map(\.id))", "contents \(results.records.hashValue)",
            "facets \(results.facets.map { $0.values.map { "\($0.value) \($0.count) \($0.isChosen)" } })",
            "suggestions \(results.suggestions.map { "\($0.text) \($0.count ?? -1)" })",
            "ways out \(results.waysOut.map { "\($0.query) \($0.count)" })",
        ]
    }
}
