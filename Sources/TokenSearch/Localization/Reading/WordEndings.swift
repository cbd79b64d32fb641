/// Tells whether two folded words are forms of one word.
struct WordEndings {
    let lexicon: Lexicon

    /// Plural endings, each with the singular's.
    private static let plurals = [("ies", "y"), ("es", ""), ("s", "")]

    /// The part of a word that its singular and its plural share.
    func stem(of word: String) -> String {
        // Only after these is the "e" part of the ending: "boxes", but "names".
        let addsE = ["ses", "xes", "zes", "hes", "oes"].contains(where: word.hasSuffix)
        let ending = ["ies", addsE ? "es" : "s", "y"].first {
            word.hasSuffix($0) && word.count - $0.count >= ($0 == "ies" ? 2 : 3)
        }
        return String(word.dropLast(ending?.count ?? 0))
    }

    /// The word, and what it could be the plural of.
    func singulars(of word: String) -> [String] {
        [word]
            + Self.plurals.compactMap { plural, singular in
                word.utf8.count > 3 && word.hasSuffix(plural) ? word.dropLast(plural.count) + singular : nil
            }
    }

    /// Whether the words are the same, or one is the plural of the other.
    func areSame(_ typed: String, _ known: String) -> Bool {
        guard typed.utf8.first == known.utf8.first else { return false }
        return singulars(of: typed).contains(known) || singulars(of: known).contains(typed)
    }

    /// Whether both words are one stem with an ending, as "romantic" and "romance" are.
    func shareStem(_ typed: String, _ known: String) -> Bool {
        let shared = zip(typed, known).prefix(while: ==).count
        guard shared >= 5 else { return false }
        let endings = lexicon.list(.endings)
        return singulars(of: typed).contains { typed in
            (5...shared).contains { length in
                let other = String(known.dropFirst(length))
                return endings.contains(String(typed.dropFirst(length)))
                    && (other.isEmpty || endings.contains(other))
            }
        }
    }

    /// Whether `typed` is the starts of all of `words` run together, as "scifi" is.
    func isClipping(_ typed: Substring, of words: ArraySlice<String>) -> Bool {
        guard let word = words.first else { return typed.isEmpty }
        let shared = zip(typed, word).prefix(while: ==).count
        return shared >= 2 && (2...shared).contains { isClipping(typed.dropFirst($0), of: words.dropFirst()) }
    }
}
