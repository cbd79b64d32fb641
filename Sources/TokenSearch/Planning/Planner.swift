/// Decides what one search asks a back end, phase by phase, and gathers the answers.
///
/// All that back ends would otherwise each decide is decided here, which is why they agree.
final class Planner {
    /// In the order in which they run.
    private enum Phase: CaseIterable {
        case resolveNames, checkTokens, settleDraft, suggest, search, findSlips,
            searchCorrected, readPhrase, findWaysOut, respellTogether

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
    private var phrases: PhrasePlanner?
    private var waysOut: WayOutPlanner?
    /// Set once the back end has found slips: a replacement or nil for each word.
    private var corrected: (slips: SlipPlanner, replacements: [String?])?

    /// Gives the values of a field in the first records of the page that has come back.
    typealias PageTexts = (_ field: Int, _ records: Int) -> [String]

    private var input: SearchInput { context.input }
    private var batch: Batch { context.batch }

    /// - Throws: A ``SearchError`` for a fault in the schema or the options.
    init(_ input: SearchInput, catalog: Catalog) throws {
        context = try SearchContext(input, catalog: catalog)
        if !input.options.facets.isEmpty { facets = try FacetPlanner(context) }
        metadata.environment = input.options.environment
        do {
            typed = try context.parse(input.contents, caret: input.caret)
            searched = context.relaxingDraft(of: typed)
            phrases = PhrasePlanner(context, typed)
            metadata.query = SearchQuery(typed.term, warnings: warnings())
        } catch {
            metadata.query = SearchQuery(.everything, warnings: [error])
            phases = []
        }
    }

    /// Runs phases until one needs the back end's answer. Returns nil when the search is complete.
    func nextRequest(texts: PageTexts) -> SearchRequest? {
        while let phase = phases.first {
            // A way out can take two round trips, and the last phase needs to know that there is none.
            if phase == .respellTogether, batch.pending != nil { break }
            if phase == .readPhrase, phrases?.advance(typedResults, texts: texts) == true { break }
            phases.removeFirst()
            let asked = batch.questionCount
            run(phase, texts: texts)
            if phase.isAwaited, batch.questionCount > asked { break }
        }
        return batch.pending
    }

    /// All that was found.
    func finish(texts: PageTexts) -> ResultMetadata {
        var metadata = metadata
        if let (slips, replacements) = corrected, metadata.total != 0 {
            metadata.correction = slips.correction(replacements) { texts($0, 4) }
        }
        metadata.suggestions = suggestions?.finish { texts($0, 12) } ?? []
        metadata.suggestions = phrases?.adding(to: metadata.suggestions) ?? metadata.suggestions
        metadata.entities = context.labelsOfEntities(in: searched.term) { texts($0, 1) }
        metadata.facets = facets?.finish() ?? []
        metadata.waysOut = waysOut?.finish() ?? []
        return metadata
    }

    private func run(_ phase: Phase, texts: PageTexts) {
        switch phase {
        case .checkTokens: if input.checksTokens { checkTokens() }
        case .resolveNames:
            context.resolveMarkers(in: searched.term)
            context.resolveEntities(in: searched.term)
        case .settleDraft: if input.wantsResults { settleDraft() }
        case .suggest: suggestions = input.suggestions.flatMap { SuggestionPlanner.plan(context, typed, $0) }
        case .search: if input.wantsResults { search() }
        case .findSlips: if input.wantsResults { findSlips(texts: texts) }
        case .searchCorrected: searchCorrected()
        case .readPhrase: searchReading()
        case .findWaysOut:
            if input.wantsResults, metadata.total == 0 {
                waysOut = WayOutPlanner.plan(context, searched, phrases: phrases)
            }
        case .respellTogether: waysOut?.respellTogether(searched)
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
            batch.count(context.resolver.filter(context.resolved(term))) { [self] count in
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
        askForPage(of: searched.term, rankedBy: searched.term)
    }

    private func findSlips(texts: PageTexts) {
        guard metadata.correction == nil, let slips = SlipPlanner(context, searched) else { return }
        guard !slips.isConfirmed(by: { texts($0, 1) }) else { return }
        slips.ask { [self] in corrected = (slips, $0) }
    }

    /// Searches again with the corrected words, so that totals, facets and suggestions all follow them.
    private func searchCorrected() {
        guard let (slips, replacements) = corrected else { return }
        let term = slips.applying(replacements, to: searched).term
        let asTyped = suggestions
        suggestions = input.suggestions.flatMap {
            SuggestionPlanner.plan(context, typed, $0) { slips.applying(replacements, to: $0) }
        }
        if case .some(.some) = replacements.last { suggestions?.uncorrected = asTyped }
        askForPage(
            of: metadata.total == 0 ? term : slips.term(keepingTypedBeside: replacements), rankedBy: term)
    }

    private var typedResults: PhrasePlanner.TypedResults {
        PhrasePlanner.TypedResults(
            filter: metadata.filter, ranking: metadata.ranking, total: metadata.total,
            isCorrected: corrected != nil && metadata.total != 0)
    }

    /// Shows the results of the phrase's reading if the words as typed find nothing.
    private func searchReading() {
        metadata.reading = phrases?.suggestion
        guard input.wantsResults, let (query, correction) = phrases?.replacement(for: typedResults) else {
            return
        }
        corrected = nil
        metadata.correction = correction
        askForPage(of: query, rankedBy: query)
    }

    private func askForPage(of term: Term, rankedBy ranked: Term) {
        let term = context.resolved(term)
        let page = SearchRequest.Page(
            filter: context.filter(term), sort: context.sort, ranking: context.resolver.rankingFilter(ranked),
            range: input.options.range, cursor: input.cursor)
        metadata.filter = page.filter
        metadata.ranking = page.ranking
        facets?.count(in: term)
        batch.page(page) { [self] found in
            metadata.total = found.total
            metadata.nextCursor = found.nextCursor
            if let words = found.correction { adoptCorrection(words) }
        }
    }

    /// A source has corrected the words by itself.
    private func adoptCorrection(_ words: String) {
        let typed = metadata.ranking.texts.map(\.string).joined(separator: " ")
        metadata.correction = SearchCorrection(text: words, typed: typed, strings: context.strings)
        metadata.ranking = context.resolver.rankingFilter(
            .group(words.split(separator: " ").map { .text(String($0)) }))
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
