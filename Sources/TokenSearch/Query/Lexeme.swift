/// One piece of query text, with its place.
struct Lexeme: Sendable {
    enum Kind: Equatable, Sendable {
        case term(Term)
        /// The start of a term, such as `genre:` or a lone `#`. It filters nothing.
        case incomplete
        case open, close, or, and, not
    }

    /// What stands before the value, which tells what is being typed.
    enum Lead: Equatable, Sendable {
        case nothing, marker
        /// `is:`, `has:` or `no:`, without the colon.
        case keyword(String)
        case field(String)
    }

    var kind: Kind
    /// UTF-16 offsets.
    var range: Range<Int> = 0..<0
    var lead = Lead.nothing
    /// The last value as typed, without quotes. It is empty after a colon or a comma.
    var lastValue = ""
    /// Whether the last value is quoted, and whether that quote is still open.
    var isQuoted = false
    var isUnclosed = false
    /// The number of brackets around it.
    var depth = 0

    var term: Term? {
        if case .term(let term) = kind { term } else { nil }
    }

    var isOperator: Bool { kind == .or || kind == .and }

    /// Free text outside quotes.
    var isBareWord: Bool { term != nil && lead == .nothing && !isQuoted }
}
