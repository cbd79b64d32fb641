/// A back end's answer to a ``SearchRequest``.
public struct SearchResponse<Record: Sendable>: Sendable {
    package var records: [Record] = []
    package var aggregates = Aggregates()

    package init() {}
}

/// The part of a response that holds no records. Each array lines up with the request's.
///
/// Nil means that the back end cannot tell, which is not the same as zero or none.
package struct Aggregates: Equatable, Sendable {
    package struct ValueCount: Equatable, Sendable {
        /// The first spelling stored, among those that fold alike.
        package var value: String
        package var count: Int
        /// False if a source listed the value without a count.
        package var isCounted = true

        package init(value: String, count: Int) {
            self.value = value
            self.count = count
        }

        var knownCount: Int? { isCounted ? count : nil }
    }

    /// The number of records that match the page's filter.
    package var total: Int?
    /// What a source needs to go on after the page.
    package var nextCursor: String?
    /// What a source searched for in place of the typed words.
    package var correction: String?

    package var counts: [Int?] = []
    package var facets: [[ValueCount]?] = []
    package var extents: [ClosedRange<Double>?] = []
    package var respellings: [String?] = []
    /// For each word that may have a slip, its correction or nil. Nil if none is corrected.
    package var replacements: [String?]?

    package init() {}

    /// The answer of a back end that can tell nothing about `request`.
    init(unknownFor request: SearchRequest) {
        counts = request.counts.map { _ in nil }
        facets = request.facets.map { _ in nil }
        extents = request.extents.map { _ in nil }
        respellings = request.respellings.map { _ in nil }
    }
}

extension SearchBackend {
    /// Answers a request, and makes sure that the response belongs to it: a wrapper could mix them up.
    func checkedAnswer(_ request: SearchRequest) async throws -> SearchResponse<Record> {
        try Task.checkCancellation()
        let response = try await answer(request)
        let found = response.aggregates
        let asked = [
            request.counts.count, request.facets.count, request.extents.count, request.respellings.count,
        ]
        guard asked == [found.counts.count, found.facets.count, found.extents.count, found.respellings.count]
        else {
            throw SearchError(
                "The back end \(Self.self) returned the response to another request.", code: .invalidResponse)
        }
        return response
    }
}
