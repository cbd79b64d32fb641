/// Puts candidates in order and in sections.
struct SuggestionList {
    private struct Candidate {
        var kind: SearchSuggestion.Kind
        /// More words replaced, a better place, a higher count, then the order of arrival.
        var rank: (Int, Int, Int, Int)
        var isDeclared: Bool
        /// Labels are made only for the few candidates that are shown.
        var make: () -> SearchSuggestion
    }

    var listsAllDeclared = false
    private var candidates: [Candidate] = []

    mutating func add(
        _ kind: SearchSuggestion.Kind, span: Int, place: TextPattern.Place, count: Int?, isDeclared: Bool,
        make: @escaping () -> SearchSuggestion
    ) {
        // Text that the user typed is a surer guide than a record that happens to start so.
        let rank = (kind == .completion ? 1 : -span, place.rawValue, -(count ?? .max), candidates.count)
        candidates.append(Candidate(kind: kind, rank: rank, isDeclared: isDeclared, make: make))
    }

    mutating func add(_ suggestion: SearchSuggestion, place: TextPattern.Place) {
        add(suggestion.kind, span: suggestion.span, place: place, count: 0, isDeclared: false) { suggestion }
    }

    /// Adds the candidates that match from the start of a word, ahead of all that replace as many words.
    mutating func addFirst(wordStartsOf other: SuggestionList) {
        let wordStart = TextPattern.Place.wordStart.rawValue
        for var candidate in other.candidates where candidate.rank.1 <= wordStart {
            candidate.rank.1 -= wordStart + 1
            candidates.append(candidate)
        }
    }

    /// The section with the best match comes first, since its first suggestion is the one that Tab takes.
    func sections(_ settings: SearchSuggestionSettings, strings: SearchStrings) -> [SearchSuggestionSection] {
        let titles: [(SearchSuggestion.Kind, SearchStrings.Key)] = [
            (.preset, .presets), (.value, .values), (.field, .fields), (.completion, .completions),
        ]
        var sections: [(rank: (Int, Int, Int), section: SearchSuggestionSection)] = []
        for (kind, title) in titles {
            let sorted = candidates.indices.filter { candidates[$0].kind == kind }
                .sorted { candidates[$0].rank < candidates[$1].rank }
            guard let best = sorted.first.map({ candidates[$0].rank }) else { continue }
            var suggestions: [SearchSuggestion] = []
            for index in sorted
            where suggestions.count < settings.limit || (listsAllDeclared && candidates[index].isDeclared) {
                let suggestion = candidates[index].make()
                if !suggestions.contains(where: { $0.text == suggestion.text }) {
                    suggestions.append(suggestion)
                }
            }
            let section = SearchSuggestionSection(
                id: kind.rawValue, title: strings(title), suggestions: suggestions)
            sections.append(((best.0, best.1, sections.count), section))
        }
        return sections.sorted { $0.rank < $1.rank }.map(\.section)
    }
}
