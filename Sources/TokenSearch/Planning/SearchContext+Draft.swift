// The draft is the term under the caret. It is read generously, so that results do not flash empty.

extension SearchContext {
    /// Takes a category's value as a prefix, and leaves out a `#name` or a value that does not fit yet.
    func relaxingDraft(of parsed: ParsedInput) -> ParsedInput {
        guard let draft = parsed.draft else { return parsed }
        let lexeme = parsed.lexemes[draft]
        guard lexeme.lead != .nothing, var term = lexeme.term else { return parsed }
        let isOpen = !lexeme.isQuoted || lexeme.isUnclosed
        if case .field(let name, let values) = term, let field = field(of: term), field.kind.isChoice,
            !field.isEntity, isOpen,
            values.last == .plain(lexeme.lastValue)
        {
            term = .field(name, values.dropLast() + [.prefix(lexeme.lastValue)])
        }
        let isUsable = lexeme.lead != .marker && fits(term)
        return parsed.replacing(draft..<draft + 1, with: isUsable ? term : nil)
    }

    /// Whether the draft is a number or a date.
    func hasOrderedDraft(_ parsed: ParsedInput) -> Bool {
        let kind = field(of: parsed.draft.flatMap { parsed.lexemes[$0].term })?.kind
        return kind == .number || kind == .date
    }

    /// Leaves out a draft number or date that matches nothing, or that might if `count` is not known.
    func settlingDraft(of parsed: ParsedInput, matching count: Int?) -> ParsedInput {
        guard hasOrderedDraft(parsed), let draft = parsed.draft, let term = parsed.lexemes[draft].term else {
            return parsed
        }
        let isKept = count.map { $0 > 0 } ?? (field(of: term)?.kind == .date || term.isLowerBound)
        return isKept ? parsed : parsed.replacing(draft..<draft + 1, with: nil)
    }

    /// What the input asks for, as far as that can be told without a back end.
    var presentFilter: SearchFilter {
        guard let typed = try? parse(input.contents, caret: input.caret) else { return .nothing }
        let settled = settlingDraft(of: relaxingDraft(of: typed), matching: nil)
        guessEntities(in: settled.term)
        return filter(catalog.guessingMarkers(in: settled.term))
    }
}

extension Term {
    /// The first digits of a lower bound match more than all of them do, so they never empty the results.
    fileprivate var isLowerBound: Bool {
        guard case .field(_, let values) = self else { return false }
        switch values.last {
        case .compared(.above, _), .compared(.atLeast, _), .range(_, ""): return true
        default: return false
        }
    }
}
