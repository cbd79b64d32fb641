/// Gathers questions into one request, and hands each its answer.
///
/// Whoever gets an answer may ask more, which makes the next round trip. That lets one plan serve back
/// ends that answer at once and back ends that have to be awaited. Nil means that the back end cannot tell.
final class Batch {
    private var request = SearchRequest()
    private var handlers: [(Aggregates) -> Void] = []

    private var sampleHandler: (([SampleRecord]) -> Void)?

    /// Gives the values of one record's field.
    typealias SampleRecord = (_ field: Int) -> [String]

    var questionCount: Int { handlers.count }

    func page(_ page: SearchRequest.Page, then handle: @escaping (Aggregates) -> Void) {
        request.page = page
        handlers.append(handle)
    }

    /// Asks for a few records to look at. They take the request's page, but do not become the results.
    func sample(
        _ filter: SearchFilter, rankedBy ranking: SearchFilter, limit: Int,
        then handle: @escaping ([SampleRecord]) -> Void
    ) {
        page(SearchRequest.Page(filter: filter, ranking: ranking, range: 0..<limit)) { _ in }
        sampleHandler = handle
    }

    /// Hands over the page's records if they are a sample, and returns whether they are.
    func deliver(sample records: @autoclosure () -> [SampleRecord]) -> Bool {
        sampleHandler?(records()) != nil
    }

    func count(_ filter: SearchFilter, then handle: @escaping (Int?) -> Void) {
        handlers.append { [index = request.counts.count] in handle($0.counts[index]) }
        request.counts.append(filter)
    }

    func counts(_ filters: [SearchFilter], then handle: @escaping ([Int?]) -> Void) {
        guard !filters.isEmpty else { return handle([]) }
        let range = request.counts.count..<request.counts.count + filters.count
        request.counts += filters
        handlers.append { handle(Array($0.counts[range])) }
    }

    func facet(_ facet: SearchRequest.Facet, then handle: @escaping ([Aggregates.ValueCount]?) -> Void) {
        handlers.append { [index = request.facets.count] in handle($0.facets[index]) }
        request.facets.append(facet)
    }

    func extent(_ extent: SearchRequest.Extent, then handle: @escaping (ClosedRange<Double>?) -> Void) {
        handlers.append { [index = request.extents.count] in handle($0.extents[index]) }
        request.extents.append(extent)
    }

    func respelling(_ respelling: SearchRequest.Respelling, then handle: @escaping (String?) -> Void) {
        handlers.append { [index = request.respellings.count] in handle($0.respellings[index]) }
        request.respellings.append(respelling)
    }

    func slips(_ slips: SearchRequest.Slips, then handle: @escaping ([String?]?) -> Void) {
        request.slips = slips
        handlers.append { handle($0.replacements?.count == slips.words.count ? $0.replacements : nil) }
    }

    /// What has been asked since the last answer.
    var pending: SearchRequest? { request.isEmpty ? nil : request }

    func deliver(_ aggregates: Aggregates) {
        let handlers = handlers
        discard()
        for handle in handlers { handle(aggregates) }
    }

    /// Drops the handlers, which hold the objects that hold this batch.
    func discard() {
        request = SearchRequest()
        handlers = []
        sampleHandler = nil
    }
}
