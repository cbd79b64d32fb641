/// How much of a record's title some typed text is. Spaces, punctuation and "and" play no part.
enum TitleMatch: Comparable {
    case none
    /// The text is the title's start, as it is while being typed, or is three or more of its words.
    case part
    case whole

    /// A longer value is a text, and no title.
    private static let longestTitle = 256

    /// The best match among some titles.
    init(_ text: String, titles: [String], lexicon: Lexicon) {
        self = .none
        guard !titles.isEmpty else { return }
        let typed = Self.words(in: text, lexicon: lexicon)
        let equivalents = typed.map(lexicon.analyzer.equivalents)
        for title in titles where title.utf8.count <= Self.longestTitle && self != .whole {
            let words = Self.words(in: title, lexicon: lexicon)
            // "3" stands for the title's "III".
            let respelt = zip(typed, equivalents).map { $1.first(where: words.contains) ?? $0 }
            self = max(self, Self(typed, words), respelt == typed ? .none : Self(respelt, words))
        }
    }

    private init(_ typed: [[UInt8]], _ words: [[UInt8]]) {
        let letters = Array(typed.joined())
        func isSame(as other: some Sequence<UInt8>) -> Bool { letters.elementsEqual(other) }
        // The first word may be an article that was left out.
        let startsTitle = (0...1).contains { isSame(as: words.dropFirst($0).joined().prefix(letters.count)) }
        let isAmongWords =
            typed.count >= 3 && typed.dropLast().allSatisfy(words.contains)
            && words.contains { $0.starts(with: typed[typed.count - 1]) }
        self = isSame(as: words.joined()) ? .whole : startsTitle || isAmongWords ? .part : .none
    }

    private static func words(in text: String, lexicon: Lexicon) -> [[UInt8]] {
        let atoms = PhraseAtom.atoms(in: text)
        let kept = atoms.indices.filter { index in
            atoms[index].kind != .sign
                && !lexicon.connectives.words(in: atoms, at: index).contains { $0.value == .and }
        }
        return kept.map { Array(atoms[$0].text.utf8) }
    }
}
