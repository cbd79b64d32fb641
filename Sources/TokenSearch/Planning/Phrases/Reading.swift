/// What a phrase asks for: terms, and the words that are left as text.
struct Reading {
    /// Something that stays in the field's text.
    struct Word {
        var atoms: Range<Int>
        /// As it was typed.
        var text: String
        var isNegated = false
        /// A quoted word, an excluded word or a term, which is never dropped.
        var isVerbatim = false

        var queryText: String {
            isVerbatim ? text : (isNegated ? Term.not(.text(text)) : .text(text)).description
        }
    }

    var terms: [Term] = []
    var words: [Word] = []
    /// The words that were dropped although the grammar does not know them.
    var ignored: [Word] = []
    /// Whether the words read as a sentence, in which one that matches nothing is taken for talk.
    var isSentence = false
    /// The runs of atoms that were taken for slips.
    var slips: [Range<Int>] = []

    var remainingText: String { words.map(\.queryText).joined(separator: " ") }

    /// The words that have to match as plain text.
    var plainWords: [Word] { words.filter { !$0.isVerbatim && !$0.isNegated } }

    mutating func ignore(where isIgnored: (Word) -> Bool) {
        let dropped = plainWords.filter(isIgnored)
        ignored = (ignored + dropped).sorted { $0.atoms.lowerBound < $1.atoms.lowerBound }
        words.removeAll { word in dropped.contains { $0.atoms == word.atoms } }
    }
}
