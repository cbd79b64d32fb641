/// An index that is built off the main thread. Requests wait for it.
struct DeferredIndex<Record: Sendable>: SearchBackend {
    let schema: SearchSchema<Record>
    private let index: Task<SearchIndex<Record>, Never>

    /// Few records are indexed at once, since that is quicker than a task.
    static func backend(_ records: [Record], schema: SearchSchema<Record>) -> any SearchBackend<Record> {
        guard records.count > 1000 else { return SearchIndex(records, schema: schema) }
        return DeferredIndex(schema: schema, index: Task.detached { SearchIndex(records, schema: schema) })
    }

    func answer(_ request: SearchRequest) async throws -> SearchResponse<Record> {
        try await index.value.answer(request)
    }
}
