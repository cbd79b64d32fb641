/// Turns an inquiry into questions for a back end, and the answers into findings.
///
/// All that back ends would otherwise each decide is decided here, which is why they agree.
final class Planner {
    let context: SearchContext
    private(set) var findings = Findings()
    private var suggester: Suggester?
    private var facets: FacetCounter?
    private var waysOut: WayFinder?

    private var inquiry: Inquiry { context.inquiry }

    init(_ inquiry: Inquiry, catalog: Catalog) throws {
        context = try SearchContext(inquiry, catalog: catalog)
        let sort = try inquiry.options.sort.map {
            SearchRequest.Order.field(try catalog.requireField($0.field), descending: $0.isDescending)
        }
        if !inquiry.options.facets.isEmpty { facets = try FacetCounter(context) }
        findings.strings = context.strings
        let reading: Reading
        do {
            reading = try context.reading(inquiry.contents)
        } catch {
            findings.query = SearchQuery(.everything, warnings: [error])
            return
        }
        findings.query = SearchQuery(reading.term, warnings: warnings(reading))
        if inquiry.checksTokens { checkTokens() }
        let relaxed = relaxing(reading)
        context.resolveMarkers(in: relaxed.term) { [self] in
            if let settings = inquiry.suggestions { suggester = Suggester(context, reading, settings) }
            guard inquiry.wantsResults else { return }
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
    func finish(texts: (_ field: Int) -> [String]) -> Findings {
        var findings = findings
        findings.suggestions = suggester?.finish(texts: texts) ?? []
        findings.facets = facets?.finish() ?? []
        findings.waysOut = waysOut?.finish() ?? []
        return findings
    }

    private func search(_ reading: Reading, _ sort: SearchRequest.Order?) {
        findings.query.term = reading.term
        let term = context.resolved(reading.term)
        let needles = context.checker.needles(term)
        findings.needles = needles.last ?? []
        facets?.count(in: term)
        let order = sort ?? (needles.isEmpty ? .source : .relevance(needles))
        context.batch.page(.init(filter: context.filter(term), order: order, range: inquiry.options.range)) {
            [self] in
            findings.total = $0
            if $0 == 0 { waysOut = WayFinder(context, reading) }
        }
    }

    /// Reads the term under the caret generously, so that results do not flash empty while it is typed.
    private func relaxing(_ reading: Reading) -> Reading {
        guard let draft = reading.draft, case let lexeme = reading.lexemes[draft], lexeme.lead != .nothing,
            var term = lexeme.term
        else { return reading }
        if case .field(let name, var values) = term, kind(of: lexeme)?.isChoice == true,
            values.last == .plain(lexeme.lastValue), !lexeme.isQuoted || lexeme.isUnclosed
        {
            values[values.count - 1] = .prefix(lexeme.lastValue)
            term = .field(name, values)
        }
        let isUsable = lexeme.lead != .marker && context.checker.problems(term).isEmpty
        return reading.replacing(draft..<draft + 1, with: isUsable ? term : nil)
    }

    private func kind(of lexeme: Lexeme) -> SearchFieldKind? {
        guard case .field(let name) = lexeme.lead else { return nil }
        return context.catalog.field(named: name).map { context.catalog.fields[$0].kind }
    }

    private func isNumeric(_ lexeme: Lexeme) -> Bool {
        lexeme.term != nil && (kind(of: lexeme) == .number || kind(of: lexeme) == .date)
    }

    private func warnings(_ reading: Reading) -> [SearchWarning] {
        let settled = reading.textLexemes.filter { $0 != reading.draft || reading.lexemes[$0].isBareWord }
        let ofTokens = inquiry.contents.tokens.filter { !$0.isValid }.flatMap {
            context.checker.problems($0.term)
        }
        return ofTokens.map { SearchWarning(message: $0, range: 0..<0) }
            + context.catalog.warnings(
                about: settled.map { reading.lexemes[$0] }, in: context.checker.environment)
    }

    private func checkTokens() {
        for token in inquiry.contents.tokens {
            let term = token.term.positive
            if !context.checker.problems(term).isEmpty {
                findings.invalidTokens.insert(token.meaning)
            } else if case .field(let name, _) = term, let field = context.catalog.field(named: name),
                context.catalog.fields[field].kind.isChoice, context.catalog.fields[field].choices.isEmpty
            {
                context.batch.count(context.checker.filter(term)) { [self] in
                    if $0 == 0 { findings.invalidTokens.insert(token.meaning) }
                }
            }
        }
    }
}

/// The part of ``SearchResults`` that holds no records.
struct Findings: Sendable {
    var query = SearchQuery(.everything)
    var total = 0
    var needles: [Needle] = []
    var suggestions: [SearchSuggestionSection] = []
    var facets: [SearchFacet] = []
    var waysOut: [SearchWayOut] = []
    /// By their meaning.
    var invalidTokens: Set<String> = []
    var strings = SearchStrings.english
}
