import Foundation

/// An index that is built off the main thread, by the first request that still wants it.
///
/// So records that are replaced before anyone has searched them are never indexed.
final class DeferredIndex<Record: Sendable>: SearchBackend {
    let schema: SearchSchema<Record>
    private let records: [Record]
    private let index = Locked<SearchIndex<Record>?>(nil)
    /// Building blocks its thread for long, so it stays out of the pool that runs tasks.
    private let queue = DispatchQueue(label: "TokenSearch.DeferredIndex", qos: .userInitiated)

    private init(_ records: [Record], schema: SearchSchema<Record>) {
        self.records = records
        self.schema = schema
    }

    /// Few records are indexed at once, since that is quicker than changing threads.
    static func backend(_ records: [Record], schema: SearchSchema<Record>) -> any SearchBackend<Record> {
        records.count > 1000 ? DeferredIndex(records, schema: schema) : SearchIndex(records, schema: schema)
    }

    func answer(_ request: SearchRequest) async throws -> SearchResponse<Record> {
        if let index = index.withValue({ $0 }) { return try await index.answer(request) }
        let built = await withCheckedContinuation { continuation in
            queue.async { continuation.resume(returning: self.build()) }
        }
        return try await built.answer(request)
    }

    private func build() -> SearchIndex<Record> {
        let built = index.withValue { $0 } ?? SearchIndex(records, schema: schema)
        index.withValue { $0 = built }
        return built
    }
}
