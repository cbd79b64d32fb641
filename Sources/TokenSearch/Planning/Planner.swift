/// Decides what one search asks a back end, phase by phase, and gathers the answers.
///
/// All that back ends would otherwise each decide is decided here, which is why they agree.
final class Planner {
    /// In the order in which they run.
    private enum Phase: CaseIterable {
        case checkTokens, resolveMarkers, settleDraft, suggest, search, findWaysOut

        /// Whether later phases wait for this one's answers. Other questions travel with the next request.
        var isAwaited: Bool { self != .checkTokens && self != .suggest }
    }

    let context: SearchContext
    private var phases = Phase.allCases[...]
    private var metadata = ResultMetadata()
    /// The field's contents as they stand, which suggestions are made for.
    private var typed = ParsedInput()
    /// The contents as they are searched, with the term under the caret read generously.
    private var searched = ParsedInput()

    private var suggestions: SuggestionPlanner?
    private var facets: FacetPlanner?
    private var waysOut: WayOutPlanner?

    private var input: SearchInput { context.input }
    private var batch: Batch { context.batch }

    /// - Throws: A ``SearchError`` for a fault in the schema or the options.
    init(_ input: SearchInput, catalog: Catalog) throws {
        context = try SearchContext(input, catalog: catalog)
        if !input.options.facets.isEmpty { facets = try FacetPlanner(context) }
        metadata.strings = context.strings
        do {
            typed = try context.parse(input.contents, caret: input.caret)
            searched = context.relaxingDraft(of: typed)
            metadata.query = SearchQuery(typed.term, warnings: warnings())
        } catch {
            metadata.query = SearchQuery(.everything, warnings: [error])
            phases = []
        }
    }

    /// Runs phases until one needs the back end's answer. Returns nil when the search is complete.
    func nextRequest() -> SearchRequest? {
        while let phase = phases.popFirst() {
            let asked = batch.questionCount
            run(phase)
            if phase.isAwaited, batch.questionCount > asked { break }
        }
        return batch.pending
    }

    /// All that was found. `texts` gives the values of a field in the page's records.
    func finish(texts: (_ field: Int) -> [String]) -> ResultMetadata {
        var metadata = metadata
        metadata.suggestions = suggestions?.finish(texts: texts) ?? []
        metadata.facets = facets?.finish() ?? []
        metadata.waysOut = waysOut?.finish() ?? []
        return metadata
    }

    private func run(_ phase: Phase) {
        switch phase {
        case .checkTokens: if input.checksTokens { checkTokens() }
        case .resolveMarkers: context.resolveMarkers(in: searched.term)
        case .settleDraft: if input.wantsResults { settleDraft() }
        case .suggest: suggestions = input.suggestions.flatMap { SuggestionPlanner.plan(context, typed, $0) }
        case .search: if input.wantsResults { search() }
        case .findWaysOut:
            if input.wantsResults, metadata.total == 0 { waysOut = WayOutPlanner.plan(context, searched) }
        }
    }

    // MARK: Phases

    /// Finds the tokens whose field is gone, or whose value no record has any more.
    private func checkTokens() {
        for token in input.contents.tokens {
            let term = token.term.positive
            guard context.fits(term) else {
                metadata.invalidTokens.insert(token.canonicalQuery)
                continue
            }
            guard let field = context.field(of: term), field.kind.isChoice, field.choices.isEmpty else {
                continue
            }
            batch.count(context.resolver.filter(term)) { [self] count in
                if count == 0 { metadata.invalidTokens.insert(token.canonicalQuery) }
            }
        }
    }

    /// Leaves out a half-typed number or date. Only the data tells that `year:19` is on its way to `year:1999`.
    private func settleDraft() {
        guard context.hasOrderedDraft(searched) else { return }
        batch.count(context.filter(searched.term)) { [self] count in
            searched = context.settlingDraft(of: searched, matching: count)
        }
    }

    private func search() {
        metadata.query.term = searched.term
        let term = context.resolved(searched.term)
        let page = SearchRequest.Page(
            filter: context.filter(term), sort: context.sort, ranking: context.resolver.rankingFilter(term),
            range: input.options.range, cursor: input.cursor)
        metadata.filter = page.filter
        metadata.ranking = page.ranking
        facets?.count(in: term)
        batch.page(page) { [self] found in
            metadata.total = found.total
            metadata.nextCursor = found.nextCursor
            metadata.correction = found.correction.map {
                let typed = page.ranking.texts.map(\.string).joined(separator: " ")
                return SearchCorrection(text: $0, typed: typed, strings: context.strings)
            }
        }
    }

    /// The term under the caret gives no warning, since it may not be finished.
    private func warnings() -> [SearchWarning] {
        let environment = input.options.environment
        let settled = typed.textLexemes.filter { $0 != typed.draft || typed.lexemes[$0].isBareWord }
        let ofTokens = input.contents.tokens.filter { !$0.isValid }.flatMap {
            context.catalog.problems(with: $0.term, in: environment)
        }
        return ofTokens.map { SearchWarning(message: $0, range: 0..<0) }
            + context.catalog.warnings(about: settled.map { typed.lexemes[$0] }, in: environment)
    }
}
