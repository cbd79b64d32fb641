/// The words of a search field, ready to be read: their atoms, and all that is known without the data.
final class Phrase {
    /// Longer text is a quotation rather than a request, and is not read.
    static let mostAtoms = 96
    /// The most atoms in one value.
    static let longestValue = 8
    /// Stands for a quoted word, an excluded word or a term, which a reading leaves as it is.
    private static let placeholder = "\u{FFFC}"

    let text: String
    let atoms: [PhraseAtom]
    let lexicon: Lexicon
    /// For each atom, the connecting words that start there.
    let connectives: [[PhraseMatch<Lexicon.Connective>]]
    /// The text that each placeholder stands for, by its UTF-16 offset.
    private let verbatim: [Int: (text: String, term: Term)]

    /// Fails if there are no plain words, or if they are part of an expression.
    init?(_ text: String, parsed: ParsedInput, lexicon: @autoclosure () -> Lexicon) {
        let lexemes = parsed.textLexemes
        guard lexemes.count <= Self.mostAtoms, !parsed.hasOperator else { return nil }
        var plain = text
        var verbatim: [Int: (text: String, term: Term)] = [:]
        for index in lexemes {
            let lexeme = parsed.lexemes[index]
            if lexeme.kind == .open || (index == parsed.draft && lexeme.lead != .nothing) { return nil }
            let span = parsed.withNegation(index..<index + 1)
            let isLoneDash = lexeme.kind == .incomplete && lexeme.lead == .nothing && !lexeme.isQuoted
            guard lexeme.kind != .not, !isLoneDash, !lexeme.isBareWord || span.count > 1 else { continue }
            let offsets = parsed.offsets(of: span)
            verbatim[offsets.lowerBound] = (text[offsets: offsets], Parser.parse(Array(parsed.lexemes[span])))
            let filling = Self.placeholder + String(repeating: " ", count: offsets.count - 1)
            plain = plain.replacing(offsets: offsets, with: filling)
        }
        let atoms = PhraseAtom.atoms(in: plain)
        guard atoms.count > verbatim.count, atoms.count <= Self.mostAtoms else { return nil }
        let lexicon = lexicon()
        self.text = text
        self.atoms = atoms
        self.lexicon = lexicon
        self.verbatim = verbatim
        connectives = atoms.indices.map { lexicon.connectives.words(in: atoms, at: $0) }
    }

    /// The number of atoms that are no placeholders.
    var plainAtomCount: Int { atoms.count - verbatim.count }

    var wordCount: Int { atoms.count(where: \.startsWord) }

    /// Whether so many words only connect others that no misspelt title is meant. Its values may still have typos.
    var isSurelySentence: Bool {
        let connecting = atoms.indices.count { isBoundary($0) && isConnective($0) }
        return connecting >= min(4, wordCount) && wordCount > 1
    }

    /// Whether the first word may start a request. A number is only searched for, and so is a short word like "cat".
    var mayStartRequest: Bool { atoms[0].kind == .letters && (wordCount > 1 || atoms[0].text.count > 3) }

    /// Whether a word starts at a position, or the phrase ends there.
    func isBoundary(_ position: Int) -> Bool { position == atoms.count || atoms[position].startsWord }

    /// The position after the word that starts at `start`.
    func endOfWord(at start: Int) -> Int { (start + 1...atoms.count).first(where: isBoundary) ?? atoms.count }

    /// Some atoms as they were typed.
    func source(of range: Range<Int>) -> String {
        text[offsets: atoms[range.lowerBound].range.lowerBound..<atoms[range.upperBound - 1].range.upperBound]
    }

    /// The quoted word, excluded word or term at a position.
    func verbatim(at position: Int) -> (text: String, term: Term)? {
        verbatim[atoms[position].range.lowerBound]
    }

    /// Whether an atom is a connecting word on its own.
    func isConnective(_ position: Int) -> Bool { connectives[position].contains { $0.end == position + 1 } }

    /// Whether an atom is the "s" of "Tom's".
    func isPossessiveEnding(_ position: Int) -> Bool {
        position < atoms.count && atoms[position].gap == "'"
            && lexicon.list(.possessive).contains(atoms[position].text)
    }

    /// A position, and those after each of up to two words there that only link: "directed *by the* …".
    func positions(skippingFillersFrom start: Int) -> [Int] {
        var positions = [start]
        while positions.count <= 2, let last = positions.last, last < atoms.count,
            let filler = connectives[last].first(where: { $0.value == .filler || $0.value == .during })
        {
            positions.append(filler.end)
        }
        return positions.filter { $0 < atoms.count }
    }
}
