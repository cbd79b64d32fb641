/// Runs a planner against a back end, and keeps the page's records.
struct SearchPlan<Record: Sendable> {
    private let schema: SearchSchema<Record>
    private let planner: Planner
    private var records: [Record] = []

    init(_ input: SearchInput, schema: SearchSchema<Record>) throws {
        (self.schema, planner) = (schema, try Planner(input, catalog: schema.catalog))
    }

    /// What to ask next, or nil when the results are complete.
    var request: SearchRequest? { planner.context.batch.pending }

    mutating func receive(_ response: SearchResponse<Record>) {
        if request?.page != nil { records = response.records }
        planner.context.batch.deliver(response.aggregates)
    }

    func abandon() { planner.context.batch.discard() }

    var results: SearchResults<Record> {
        let metadata = planner.finish { field in records.prefix(12).flatMap(schema.fields[field].strings) }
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
        while let request = plan.request {
            try Task.checkCancellation()
            let response = try await answer(request)
            guard response.aggregates.answers(request) else {
                throw SearchError("The back end \(Self.self) returned the response to another request.")
            }
            plan.receive(response)
        }
        return plan.results
    }
}

extension Aggregates {
    fileprivate func answers(_ request: SearchRequest) -> Bool {
        counts.count == request.counts.count && facets.count == request.facets.count
            && extents.count == request.extents.count && respellings.count == request.respellings.count
    }
}
