/// Builds the tree from lexemes. An operator with nothing to work on is passed over.
struct Parser {
    static let maximumBytes = 64 * 1024
    static let maximumTerms = 1000
    static let maximumDepth = 64

    private var rest: ArraySlice<Lexeme>

    /// The lexemes must be within the limits, which bound the recursion.
    static func parse(_ lexemes: [Lexeme]) -> Term {
        var parser = Parser(rest: lexemes[...])
        return parser.alternatives() ?? .everything
    }

    /// The first limit that the lexemes pass, and where.
    static func excess(in lexemes: [Lexeme], after terms: Int = 0) -> (SearchStrings.Key, Range<Int>)? {
        var terms = terms
        for lexeme in lexemes {
            if lexeme.kind == .open, lexeme.depth >= maximumDepth { return (.tooDeep, lexeme.range) }
            if case .field(_, let values) = lexeme.term { terms += values.count - 1 }
            if lexeme.term != nil { terms += 1 }
            if terms > maximumTerms { return (.tooManyTerms, lexeme.range) }
        }
        return nil
    }

    private mutating func alternatives() -> Term? { list(separatedBy: .or, Term.or) { $0.conjunction() } }

    private mutating func conjunction() -> Term? { list(separatedBy: .and, Term.and) { $0.sideBySide() } }

    private mutating func list(
        separatedBy separator: Lexeme.Kind, _ combine: ([Term]) -> Term, element: (inout Parser) -> Term?
    ) -> Term? {
        var terms: [Term] = []
        repeat {
            if let term = element(&self) { terms.append(term) }
        } while take(separator)
        return terms.count > 1 ? combine(terms) : terms.first
    }

    private mutating func sideBySide() -> Term? {
        var terms: [Term] = []
        var isNegated = false
        while let lexeme = rest.first, !lexeme.isOperator, lexeme.kind != .close {
            rest.removeFirst()
            if lexeme.kind == .not {
                isNegated.toggle()
                continue
            }
            var term = lexeme.term
            if lexeme.kind == .open {
                term = alternatives()
                _ = take(.close)
            }
            if let term { terms.append(isNegated ? term.negated : term) }
            isNegated = false
        }
        return terms.isEmpty ? nil : .sideBySide(terms)
    }

    private mutating func take(_ kind: Lexeme.Kind) -> Bool {
        guard rest.first?.kind == kind else { return false }
        rest.removeFirst()
        return true
    }
}
