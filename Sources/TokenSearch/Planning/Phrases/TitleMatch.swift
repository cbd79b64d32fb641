/// How much of a record's title a phrase is, with spaces and punctuation left out of both.
enum TitleMatch: Comparable {
    case none
    /// The words stand together in the title, as they do while it is being typed.
    case part
    case whole

    init(_ phrase: Phrase, title: String, allowsSlips: Bool) {
        let typed = phrase.atoms.flatMap { $0.text.unicodeScalars.map(\.value) }
        let words = PhraseAtom.atoms(in: title).map { $0.text.unicodeScalars.map(\.value) }
        let limit = allowsSlips ? min(typed.count / 5, 2) : 0
        let letters = Array(words.joined())
        if Spelling.edits(between: typed[...], letters[...], limit: limit) <= limit {
            self = .whole
            return
        }
        var rest = letters[...]
        for word in words {
            if Spelling.edits(between: typed[...], rest.prefix(typed.count), limit: limit) <= limit {
                self = .part
                return
            }
            rest = rest.dropFirst(word.count)
        }
        self = .none
    }
}
