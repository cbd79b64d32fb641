/// Gathers questions into one request, and hands each its answer.
///
/// Whoever gets an answer may ask more, which makes the next round trip. That lets one plan serve back
/// ends that answer at once and back ends that have to be awaited.
final class Batch {
    private var request = SearchRequest()
    private var handlers: [(Figures) -> Void] = []

    func page(_ page: SearchRequest.Page, then handle: @escaping (_ total: Int) -> Void) {
        request.page = page
        handlers.append { handle($0.total) }
    }

    func count(_ filter: Filter, then handle: @escaping (Int) -> Void) {
        ask(filter, \.counts, \.counts, handle)
    }

    func counts(_ filters: [Filter], then handle: @escaping ([Int]) -> Void) {
        guard !filters.isEmpty else { return handle([]) }
        let range = request.counts.count..<request.counts.count + filters.count
        request.counts += filters
        handlers.append { handle(Array($0.counts[range])) }
    }

    func facet(_ facet: SearchRequest.Facet, then handle: @escaping ([Figures.ValueCount]) -> Void) {
        ask(facet, \.facets, \.facets, handle)
    }

    func extent(_ extent: SearchRequest.Extent, then handle: @escaping (ClosedRange<Double>?) -> Void) {
        ask(extent, \.extents, \.extents, handle)
    }

    func respelling(_ respelling: SearchRequest.Respelling, then handle: @escaping (String?) -> Void) {
        ask(respelling, \.respellings, \.respellings, handle)
    }

    /// What has been asked since the last answer.
    var pending: SearchRequest? { request.isEmpty ? nil : request }

    func deliver(_ figures: Figures) {
        let handlers = handlers
        discard()
        for handle in handlers { handle(figures) }
    }

    /// Drops the handlers, which hold the objects that hold this batch.
    func discard() { (request, handlers) = (SearchRequest(), []) }

    @inline(__always)
    private func ask<Question, Answer>(
        _ question: Question, _ questions: WritableKeyPath<SearchRequest, [Question]>,
        _ answers: KeyPath<Figures, [Answer]> & Sendable, _ handle: @escaping (Answer) -> Void
    ) {
        let index = request[keyPath: questions].count
        request[keyPath: questions].append(question)
        handlers.append { handle($0[keyPath: answers][index]) }
    }
}
