/// Runs a ``Search`` against a back end, and keeps the records. The search itself is not generic, which keeps it fast.
struct SearchPlan<Record: Sendable> {
    private let schema: SearchSchema<Record>
    private var search: Search
    /// For each round trip, the records of each page.
    private var pages: [[[Record]]] = []

    init(_ input: SearchInput, schema: SearchSchema<Record>) throws {
        self.schema = schema
        search = try Search(input, catalog: schema.catalog)
    }

    /// What to ask next, or nil when the results are complete.
    mutating func nextRequest() -> SearchRequest? { search.nextRequest() }

    mutating func receive(_ response: SearchResponse<Record>) {
        let received = response.pages
        pages.append(received)
        search.questions.receive(response.aggregates) { [fields = schema.fields] page, field, count in
            fields[field].strings(ofFirst: count, in: received[page])
        }
    }

    var results: SearchResults<Record> {
        func records(_ page: Questions.Page?) -> [Record] { page.map { pages[$0.round][$0.index] } ?? [] }
        let tickets = search.pages
        var results = SearchResults(
            schema: schema, records: records(tickets.results), relatedRecords: records(tickets.related),
            metadata: search.finish())
        let range = results.metadata.page.range
        results.metadata.nextOffset = range.lowerBound + results.count
        results.metadata.isPastEnd = tickets.results == nil || (results.isEmpty && !range.isEmpty)
        if tickets.limited != nil { results.restrict(to: records(tickets.limited)) }
        return results
    }
}

extension SearchInput {
    /// What the input asks for, as far as that can be told without a back end.
    func filter(in catalog: Catalog) -> SearchFilter {
        guard var search = try? Search(self, catalog: catalog) else { return .nothing }
        while let request = search.nextRequest() {
            search.questions.receive(Aggregates(unknownFor: request)) { _, _, _ in [] }
        }
        return search.finish().page.filter
    }
}

extension SearchBackend {
    /// Searches the back end. What looks wrong in the query is among the results' warnings.
    ///
    /// - Throws: A ``SearchError`` for a fault in the schema or the options, or the back end's own error.
    public func results(
        for query: String, options: SearchOptions = SearchOptions()
    ) async throws -> SearchResults<Record> {
        try await results(for: SearchInput(text: query, options: options))
    }

    func results(for input: SearchInput) async throws -> SearchResults<Record> {
        var plan = try SearchPlan(input, schema: schema)
        while let request = plan.nextRequest() { plan.receive(try await checkedAnswer(request)) }
        var results = plan.results
        try await input.sectionPages?.fill(&results, for: input, from: self)
        return results
    }

    func records(on page: SearchRequest.Page) async throws -> SearchResponse<Record> {
        var request = SearchRequest()
        request.pages = [page]
        return try await checkedAnswer(request)
    }
}

extension SearchIndex {
    /// Searches at once, on the calling thread. A fault in the schema or the options is among the warnings.
    public func search(_ query: String, options: SearchOptions = SearchOptions()) -> SearchResults<Record> {
        do {
            var plan = try SearchPlan(SearchInput(text: query, options: options), schema: schema)
            while let request = plan.nextRequest() { plan.receive(try respond(to: request)) }
            return plan.results
        } catch {
            return SearchResults(schema: schema, warnings: [SearchWarning(message: "\(error)", range: 0..<0)])
        }
    }
}
