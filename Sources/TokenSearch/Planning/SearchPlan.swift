/// Runs a planner against a back end, and keeps the page's records.
struct SearchPlan<Record: Sendable> {
    private let schema: SearchSchema<Record>
    private let planner: Planner
    private var records: [Record] = []

    init(_ input: SearchInput, schema: SearchSchema<Record>) throws {
        self.schema = schema
        planner = try Planner(input, catalog: schema.catalog)
    }

    /// What to ask next, or nil when the results are complete.
    func nextRequest() -> SearchRequest? { planner.nextRequest(texts: texts) }

    mutating func receive(_ response: SearchResponse<Record>, to request: SearchRequest) {
        let fields = schema.fields
        let isSample = planner.context.batch.deliver(
            sample: response.records.map { record in { fields[$0].strings(of: record) } })
        if request.page != nil, !isSample { records = response.records }
        planner.context.batch.deliver(response.aggregates)
    }

    /// Frees the planner if the search ends early.
    func abandon() { planner.context.batch.discard() }

    private func texts(of field: Int, inFirst count: Int) -> [String] {
        // A plain loop, since generic code pays a look-up of metadata for each algorithm that it calls.
        let field = schema.fields[field]
        var texts: [String] = []
        for index in 0..<min(count, records.count) { texts += field.strings(of: records[index]) }
        return texts
    }

    var results: SearchResults<Record> {
        var metadata = planner.finish(texts: texts)
        let range = planner.context.input.options.range
        metadata.nextOffset = range.lowerBound + records.count
        metadata.isPastEnd = records.isEmpty && !range.isEmpty
        return SearchResults(schema: schema, records: records, metadata: metadata)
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
        defer { plan.abandon() }
        while let request = plan.nextRequest() { plan.receive(try await checkedAnswer(request), to: request) }
        var results = plan.results
        try await input.sectionPages?.fill(&results, for: input, from: self)
        return results
    }
}

extension SearchIndex {
    /// Searches at once, on the calling thread. A fault in the schema or the options is among the warnings.
    public func search(_ query: String, options: SearchOptions = SearchOptions()) -> SearchResults<Record> {
        do {
            var plan = try SearchPlan(SearchInput(text: query, options: options), schema: schema)
            defer { plan.abandon() }
            while let request = plan.nextRequest() { plan.receive(try respond(to: request), to: request) }
            return plan.results
        } catch {
            return SearchResults(schema: schema, warnings: [SearchWarning(message: "\(error)", range: 0..<0)])
        }
    }
}
