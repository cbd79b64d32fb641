/// Puts candidates in order and in sections.
struct SuggestionList {
    struct Candidate {
        enum Content {
            /// Labels are made only for the few candidates that are shown.
            case token(Term, replacing: SearchToken.ID? = nil)
            indirect case text(SearchSuggestion)
        }

        var kind: SearchSuggestion.Kind
        var content: Content
        var span: Int
        /// A ``TextPattern/Place``, or less to come before them all.
        var place: Int
        var tally: Tally
        var detail: String?
        var isDeclared: Bool
        /// Whether the count plays no part in the order, as among ranges.
        var keepsOrder: Bool

        init(
            _ kind: SearchSuggestion.Kind, _ content: Content, span: Int, place: TextPattern.Place,
            tally: Tally, detail: String? = nil, isDeclared: Bool = false, keepsOrder: Bool = false
        ) {
            self.kind = kind
            self.content = content
            self.span = span
            self.place = place.rawValue
            self.tally = tally
            self.detail = detail
            self.isDeclared = isDeclared
            self.keepsOrder = keepsOrder
        }
    }

    private static let titles: [(SearchSuggestion.Kind, SearchStrings.Key)] = [
        (.preset, .presets), (.value, .values), (.field, .fields), (.completion, .completions),
    ]

    var listsAllDeclared = false
    private var candidates: [Candidate] = []

    mutating func add(_ candidate: Candidate) { candidates.append(candidate) }

    mutating func add(_ suggestion: SearchSuggestion, place: TextPattern.Place) {
        add(
            Candidate(
                suggestion.kind, .text(suggestion), span: suggestion.span, place: place, tally: .known(nil)))
    }

    /// Adds the candidates that match from the start of a word, ahead of all that replace as many words.
    mutating func addFirst(wordStartsOf other: SuggestionList) {
        let wordStart = TextPattern.Place.wordStart.rawValue
        for var candidate in other.candidates where candidate.place <= wordStart {
            candidate.place -= wordStart + 1
            candidates.append(candidate)
        }
    }

    /// The section with the best match comes first, since its first suggestion is the one that Tab takes.
    func sections(
        _ settings: SearchSuggestionSettings, limit: Int?, _ maker: TokenMaker, _ questions: Questions
    )
        -> [SearchSuggestionSection]
    {
        let counts = candidates.map { $0.tally.value(in: questions) }
        // More words replaced, a better place, a higher count, then the order of arrival.
        let ranks = candidates.enumerated().map { index, candidate in
            (-candidate.reach, candidate.place, candidate.keepsOrder ? .min : -(counts[index] ?? .max), index)
        }
        var sections: [(rank: (Int, Int, Int), section: SearchSuggestionSection)] = []
        for (kind, title) in Self.titles {
            let sorted = candidates.indices.filter {
                candidates[$0].kind == kind
                    && (counts[$0] != 0 || (candidates[$0].isDeclared && settings.listsEmptyTokens))
            }.sorted { ranks[$0] < ranks[$1] }
            guard let best = sorted.first.map({ ranks[$0] }) else { continue }
            var suggestions: [SearchSuggestion] = []
            for index in sorted
            where suggestions.count < settings.limit || (listsAllDeclared && candidates[index].isDeclared) {
                let suggestion = candidates[index].suggestion(
                    count: counts[index].map { min($0, limit ?? $0) }, maker)
                if !suggestions.contains(where: { $0.text == suggestion.text }) {
                    suggestions.append(suggestion)
                }
            }
            let section = SearchSuggestionSection(
                id: kind.rawValue, title: maker.environment.strings(title), suggestions: suggestions)
            sections.append(((best.0, best.1, sections.count), section))
        }
        return sections.sorted { $0.rank < $1.rank }.map(\.section)
    }
}

extension SuggestionList.Candidate {
    /// How much of what was typed the candidate explains. A record that happens to start so explains none of it.
    fileprivate var reach: Int {
        if case .token(_, _?) = content { return span + 1 }
        return kind == .completion ? -1 : span
    }

    fileprivate func suggestion(count: Int?, _ maker: TokenMaker) -> SearchSuggestion {
        switch content {
        case .text(let suggestion): return suggestion
        case .token(let term, let replaced):
            var suggestion = SearchSuggestion(kind, token: maker.token(term), count: count, span: span)
            suggestion.detail = detail
            suggestion.replacedToken = replaced
            return suggestion
        }
    }
}
