/// One thing that a field's contents may mean. The chosen one is the only source of the results, the filter, the
/// ticks, the notice and a saved search.
struct Interpretation {
    enum Cause {
        case asTyped
        /// For each of the ``PlainWords``, its correction or nil.
        case typos([String?])
        indirect case reading(Reading)
    }

    /// Of the interpretations that find something, the cheapest is shown.
    enum Cost: Comparable {
        case asTyped
        /// A reading that explains every word is surer than a correction.
        case wholeReading
        case typos
        /// By the number of words that had to be left out.
        case partialReading(Int)
        /// A reading without the words that are still being typed.
        case unfinishedReading
        /// The words as typed, where they match only by chance, such as in the middles of other words.
        case incidental
    }

    /// All that is searched for: the tokens, and the words in this meaning.
    var term: Term
    /// What the results are ranked and highlighted by.
    var rankedTerm: Term
    var cost: Cost
    var cause: Cause

    init(_ term: Term, rankedBy rankedTerm: Term? = nil, cost: Cost, cause: Cause) {
        self.term = term
        self.rankedTerm = rankedTerm ?? term
        self.cost = cost
        self.cause = cause
    }

    var reading: Reading? {
        if case .reading(let reading) = cause { reading } else { nil }
    }

    var replacements: [String?]? {
        if case .typos(let replacements) = cause { replacements } else { nil }
    }
}

/// What a back end has said so far that bears on the meaning of the words.
struct Evidence {
    /// A question about how many records match.
    struct Probe: Hashable {
        var term: Term
        /// Text that the records must have too: as a whole word in any of its forms, or else at the start of a word.
        var word: String?
        var isWholeWord = false
    }

    /// The values that the words may name.
    var values = ValueEvidence()
    /// The correction of each of the ``PlainWords``, if the words as typed find nothing but incidental matches.
    var replacements: [String?]?
    /// The answered probes. A count is nil if the back end cannot tell.
    var counts: [Probe: Int?] = [:]
    /// The titles of the best matches of a term.
    var titles: [Term: [String]] = [:]

    func count(_ probe: Probe) -> Int? { counts[probe] ?? nil }

    func count(_ term: Term) -> Int? { count(Probe(term: term)) }
}
