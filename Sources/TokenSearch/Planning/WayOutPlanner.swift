/// Tries leaving out each token and word, and respelling the last few words.
final class WayOutPlanner {
    /// Each try is a search, so a query of hundreds of terms gets only its last ones tried.
    private static let mostRemovals = 24
    private static let mostRespellings = 3

    /// A token or a term of the text.
    private struct Part {
        var term: Term
        var label: String
        /// The query and the change, with another term or none in this part's place.
        var replaced: (Term?) -> (query: Term, change: SearchWayOut.Change)?
    }

    private let context: SearchContext
    private var respellings: [SearchWayOut] = []
    private var removals: [SearchWayOut] = []

    private init(_ context: SearchContext) { self.context = context }

    static func plan(_ context: SearchContext, _ parsed: ParsedInput, phrases: PhrasePlanner?)
        -> WayOutPlanner
    {
        let planner = WayOutPlanner(context)
        for (removed, query, change) in phrases?.loosenedReadings ?? [] {
            let part = Part(term: query, label: removed) { _ in (query, change) }
            planner.attempt(part, with: nil, label: context.strings(.remove, removed)) {
                planner.removals.append($0)
            }
        }
        // Each forgiving word has many spellings, which every try works out again.
        let isLong = context.resolver.isForgiving && parsed.textLexemes.count > 2 * mostRemovals
        let parts = (tokenParts(context, parsed) + textParts(context, parsed)).suffix(
            isLong ? 1 : mostRemovals)
        for part in parts {
            planner.attempt(part, with: nil, label: context.strings(.remove, part.label)) {
                planner.removals.append($0)
            }
        }
        var tries = 0
        for part in parts.reversed() where tries < mostRespellings && planner.respell(part) { tries += 1 }
        return planner
    }

    func finish() -> [SearchWayOut] {
        // A word that is also a term of the reading may have been tried twice.
        var seen = Set<SearchWayOut.ID>()
        return (respellings + removals).filter { seen.insert($0.id).inserted }
    }

    /// When no single change helps, as with two misspelt words, this respells every word that finds nothing.
    func respellTogether(_ parsed: ParsedInput) {
        let words = parsed.textLexemes.filter {
            parsed.lexemes[$0].isBareWord && parsed.withNegation($0..<$0 + 1).count == 1
        }
        guard finish().isEmpty, !context.resolver.isForgiving,
            (2...Self.mostRespellings + 1).contains(words.count)
        else { return }
        let rest = context.filter(words.reduce(parsed) { $0.replacing($1..<$1 + 1, with: nil) }.term)
        var nearest: [Int: String] = [:]
        for index in words {
            guard let spelling = Spelling(of: parsed.lexemes[index].lastValue) else { continue }
            context.batch.respelling(.init(spelling: spelling, fields: context.searchedFields, filter: rest))
            { nearest[index] = $0 }
        }
        let filters = words.map { rest.and(context.resolver.filter(.text(parsed.lexemes[$0].lastValue))) }
        context.batch.counts(filters) { [self] counts in
            let original = context.input.contents.text
            var text = original
            var respelt = parsed
            for (index, count) in zip(words, counts).reversed() where count == 0 {
                guard let word = nearest[index] else { return }
                text = text.replacing(offsets: parsed.lexemes[index].range, with: word)
                respelt = respelt.respelling(index, as: word)
            }
            guard text != original else { return }
            let part = Part(term: parsed.term, label: text) { _ in
                (respelt.term, .text(from: original, to: text))
            }
            attempt(part, with: nil, label: context.strings(.respell, text)) { self.respellings.append($0) }
        }
    }

    private func attempt(
        _ part: Part, with term: Term?, label: String, found: @escaping (SearchWayOut) -> Void
    ) {
        guard let (query, change) = part.replaced(term) else { return }
        context.batch.count(context.filter(query)) { count in
            if let count, count > 0 {
                found(SearchWayOut(label: label, count: count, query: query.description, change: change))
            }
        }
    }

    private func respell(_ part: Part) -> Bool {
        let word: String
        let fields: [Int]
        let rewrite: (String) -> Term
        switch part.term {
        // A forgiving search has looked for slips already.
        case .text(let text) where !context.resolver.isForgiving:
            word = text
            fields = context.searchedFields
            rewrite = Term.text
        case .field(let name, let values) where values.count == 1:
            guard let field = context.catalog.field(named: name),
                context.catalog.fields[field].kind.holdsText, !context.catalog.fields[field].isEntity,
                let text = values[0].text
            else { return false }
            word = text
            fields = [field]
            rewrite = { .field(name, [.plain($0)]) }
            // The value may be the start of one, as `united` is.
            if context.catalog.fields[field].kind.isChoice, values[0] == .plain(text) {
                offer(.field(name, [.prefix(text)]), for: part)
            }
        default: return false
        }
        guard let spelling = Spelling(of: word), let rest = part.replaced(nil)?.query else { return false }
        context.batch.respelling(.init(spelling: spelling, fields: fields, filter: context.filter(rest))) {
            [self] word in
            if let word { offer(rewrite(word), for: part) }
        }
        return true
    }

    private func offer(_ term: Term, for part: Part) {
        attempt(part, with: term, label: context.strings(.respell, term.description)) {
            self.respellings.append($0)
        }
    }

    private static func tokenParts(_ context: SearchContext, _ parsed: ParsedInput) -> [Part] {
        let tokens = context.input.contents.tokens
        return tokens.indices.filter { !tokens[$0].isPinned && context.input.allowsRemovingTokens }.suffix(
            mostRemovals
        ).map { index in
            Part(term: tokens[index].term, label: tokens[index].shortLabel) { term in
                let replacement = term.map(context.maker.token)
                var contents = context.input.contents
                contents.tokens.replaceSubrange(index...index, with: replacement.map { [$0] } ?? [])
                contents.run = .init()
                guard var changed = try? context.parse(contents, caret: context.input.caret) else {
                    return nil
                }
                changed.adoptDraft(of: parsed)
                return (changed.term, .token(tokens[index].id, replacement: replacement))
            }
        }
    }

    private static func textParts(_ context: SearchContext, _ parsed: ParsedInput) -> [Part] {
        let text = context.input.contents.text
        return parsed.textLexemes.filter { parsed.lexemes[$0].term != nil }.suffix(mostRemovals).map {
            index in
            let span = parsed.withNegation(index..<index + 1)
            let offsets = parsed.offsets(of: span)
            let term = Parser.parse(Array(parsed.lexemes[span]))
            return Part(term: term, label: text[offsets: offsets]) { term in
                let changed = text.replacing(offsets: offsets, with: term?.description ?? "")
                let tidied = term == nil ? changed.closingGap(at: offsets.lowerBound) : changed
                // Picking leaves the caret at the end, which decides what is still being typed.
                var contents = context.input.contents
                contents.text = tidied
                guard
                    let after = try? context.parse(
                        contents, caret: context.input.caret.map { _ in tidied.length })
                else { return nil }
                return (context.relaxingDraft(of: after).term, .text(from: text, to: tidied))
            }
        }
    }
}
