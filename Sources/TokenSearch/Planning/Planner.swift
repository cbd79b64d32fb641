/// Turns an inquiry into questions for a back end, and the answers into findings.
///
/// All that back ends would otherwise each decide is decided here, which is why they agree.
final class Planner {
    let context: SearchContext
    private(set) var metadata = ResultMetadata()
    private var suggestions: SuggestionPlanner?
    private var facets: FacetPlanner?
    private var waysOut: WayOutPlanner?

    private var input: SearchInput { context.input }

    init(_ input: SearchInput, catalog: Catalog) throws {
        context = try SearchContext(input, catalog: catalog)
        let sort = try input.options.sort.map {
            CompiledRequest.Order.field(try catalog.requireField($0.field), descending: $0.isDescending)
        }
        if !input.options.facets.isEmpty { facets = try FacetPlanner(context) }
        metadata.strings = context.strings
        let parsed: ParsedInput
        do {
            parsed = try context.parsed(input.contents)
        } catch {
            metadata.query = SearchQuery(.everything, warnings: [error])
            return
        }
        metadata.query = SearchQuery(parsed.term, warnings: warnings(parsed))
        if input.checksTokens { checkTokens() }
        let relaxed = relaxing(parsed)
        context.resolveMarkers(in: relaxed.term) { [self] in
            if let settings = input.suggestions { suggestions = SuggestionPlanner(context, parsed, settings) }
            guard input.wantsResults else { return }
            guard let draft = relaxed.draft, isNumeric(relaxed.lexemes[draft]) else {
                return search(relaxed, sort)
            }
            // Only the data tells that `year:19` is on its way to `year:1999`.
            context.batch.count(context.filter(relaxed.term)) { [self] count in
                search(count > 0 ? relaxed : relaxed.replacing(draft..<draft + 1, with: nil), sort)
            }
        }
    }

    /// The findings, once nothing is pending. `texts` gives the values of a field in the page's records.
    func finish(texts: (_ field: Int) -> [String]) -> ResultMetadata {
        var metadata = metadata
        metadata.suggestions = suggestions?.finish(texts: texts) ?? []
        metadata.facets = facets?.finish() ?? []
        metadata.waysOut = waysOut?.finish() ?? []
        return metadata
    }

    private func search(_ parsed: ParsedInput, _ sort: CompiledRequest.Order?) {
        metadata.query.term = parsed.term
        let term = context.resolved(parsed.term)
        let rankingTerms = context.resolver.rankingTerms(term)
        metadata.rankingTerms = rankingTerms.last ?? []
        facets?.count(in: term)
        let order = sort ?? (rankingTerms.isEmpty ? .source : .relevance(rankingTerms))
        context.batch.page(.init(filter: context.filter(term), order: order, range: input.options.range)) {
            [self] in
            metadata.total = $0
            if $0 == 0 { waysOut = WayOutPlanner(context, parsed) }
        }
    }

    /// Reads the term under the caret generously, so that results do not flash empty while it is typed.
    private func relaxing(_ parsed: ParsedInput) -> ParsedInput {
        guard let draft = parsed.draft, case let lexeme = parsed.lexemes[draft], lexeme.lead != .nothing,
            var term = lexeme.term
        else { return parsed }
        if case .field(let name, var values) = term, kind(of: lexeme)?.isChoice == true,
            values.last == .plain(lexeme.lastValue), !lexeme.isQuoted || lexeme.isUnclosed
        {
            values[values.count - 1] = .prefix(lexeme.lastValue)
            term = .field(name, values)
        }
        let isUsable = lexeme.lead != .marker && context.resolver.problems(term).isEmpty
        return parsed.replacing(draft..<draft + 1, with: isUsable ? term : nil)
    }

    private func kind(of lexeme: Lexeme) -> SearchFieldKind? {
        guard case .field(let name) = lexeme.lead else { return nil }
        return context.catalog.field(named: name).map { context.catalog.fields[$0].kind }
    }

    private func isNumeric(_ lexeme: Lexeme) -> Bool {
        lexeme.term != nil && (kind(of: lexeme) == .number || kind(of: lexeme) == .date)
    }

    private func warnings(_ parsed: ParsedInput) -> [SearchWarning] {
        let settled = parsed.textLexemes.filter { $0 != parsed.draft || parsed.lexemes[$0].isBareWord }
        let ofTokens = input.contents.tokens.filter { !$0.isValid }.flatMap {
            context.resolver.problems($0.term)
        }
        return ofTokens.map { SearchWarning(message: $0, range: 0..<0) }
            + context.catalog.warnings(
                about: settled.map { parsed.lexemes[$0] }, in: context.resolver.environment)
    }

    private func checkTokens() {
        for token in input.contents.tokens {
            let term = token.term.positive
            if !context.resolver.problems(term).isEmpty {
                metadata.invalidTokens.insert(token.canonicalQuery)
            } else if case .field(let name, _) = term, let field = context.catalog.field(named: name),
                context.catalog.fields[field].kind.isChoice, context.catalog.fields[field].choices.isEmpty
            {
                context.batch.count(context.resolver.filter(term)) { [self] in
                    if $0 == 0 { metadata.invalidTokens.insert(token.canonicalQuery) }
                }
            }
        }
    }
}

/// The part of ``SearchResults`` that holds no records.
struct ResultMetadata: Sendable {
    var query = SearchQuery(.everything)
    var total = 0
    var rankingTerms: [RankingTerm] = []
    var suggestions: [SearchSuggestionSection] = []
    var facets: [SearchFacet] = []
    var waysOut: [SearchWayOut] = []
    /// By their meaning.
    var invalidTokens: Set<String> = []
    var strings = SearchStrings.english
}
