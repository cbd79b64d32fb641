/// The words of a field's text that every result has to match. They are the ones that may have typos.
final class PlainWords {
    let texts: [SearchFilter.Text]
    /// What is searched, without these words.
    let rest: ParsedInput
    private let parsed: ParsedInput
    /// The lexeme of each word.
    private let indexes: [Int]

    /// Fails if there are none, too many to correct, or alternatives.
    init?(in parsed: ParsedInput, resolver: FilterResolver) {
        guard !parsed.lexemes.contains(where: { $0.kind == .or && $0.depth == 0 }) else { return nil }
        var rest = parsed
        var indexes: [Int] = []
        var texts: [SearchFilter.Text] = []
        for index in parsed.textLexemes
        where parsed.lexemes[index].isBareWord && parsed.lexemes[index].depth == 0 {
            guard indexes.count <= TypoSearch.mostWords else { return nil }
            guard !parsed.isNegated(parsed.withNegation(index..<index + 1)),
                case .text(let text)? = parsed.lexemes[index].term.map(resolver.filter), !text.startsWord
            else { continue }
            rest = rest.replacing(index..<index + 1, with: nil)
            guard text.string.hasLetters else { continue }
            indexes.append(index)
            texts.append(text)
        }
        guard !indexes.isEmpty else { return nil }
        self.texts = texts
        self.rest = rest
        self.parsed = parsed
        self.indexes = indexes
    }

    /// The words with spaces between them, each replaced unless its replacement is nil. An empty one drops it.
    func text(_ replacements: [String?] = []) -> String {
        texts.indices.map { ($0 < replacements.count ? replacements[$0] : nil) ?? texts[$0].string }.filter {
            !$0.isEmpty
        }.joined(
            separator: " ")
    }

    /// The whole query with the words replaced.
    func term(_ replacements: [String?], keepingTyped: Bool) -> Term {
        guard keepingTyped else { return applying(replacements, to: parsed).term }
        let typed = texts.map { Term.text($0.string) }
        let corrected = zip(typed, replacements).map { $1.map(Term.text) ?? $0 }
        return .sideBySide(rest.term.parts + [.or([.sideBySide(corrected), .sideBySide(typed)])])
    }

    /// `other`, which was parsed from the same text, with the words replaced.
    func applying(_ replacements: [String?], to other: ParsedInput) -> ParsedInput {
        zip(indexes, replacements).reduce(other) { other, pair in
            // Suggestions may read fewer tokens as lexemes, so a word goes by its place in the text.
            pair.1.map { other.respelling(pair.0 - parsed.firstTextLexeme + other.firstTextLexeme, as: $0) }
                ?? other
        }
    }

    /// The field's text with the words replaced.
    func applying(_ replacements: [String?], to text: String) -> String {
        zip(indexes, replacements).reversed().reduce(text) { text, pair in
            pair.1.map { text.replacing(offsets: parsed.lexemes[pair.0].range, with: $0) } ?? text
        }
    }

    /// Each replacement as some of `values` spell it, which also completes a half-typed word.
    static func spelling(_ replacements: [String?], as values: [String]) -> [String?] {
        replacements.map { replacement in
            guard let start = replacement.flatMap({ TextPattern($0, .wordStart) }) else { return replacement }
            var whole = start
            whole.endsWord = true
            let words = [whole, start].lazy.flatMap { pattern in
                values.lazy.compactMap { $0.word(matching: pattern) }
            }
            return words.first?.lowercased() ?? replacement
        }
    }
}

extension String {
    /// The first match, to the end of its word.
    fileprivate func word(matching pattern: TextPattern) -> String? {
        ranges(matching: [pattern]).first.map {
            String(self[$0] + self[$0.upperBound...].prefix(while: \.isLetter))
        }
    }
}
