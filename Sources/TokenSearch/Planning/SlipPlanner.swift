/// Has the slips in a field's words corrected, and rewrites the field's contents with the corrections.
struct SlipPlanner {
    private let context: SearchContext
    /// The lexemes that every result has to match and that are forgiving text.
    private let words: [Int]
    private let texts: [SearchFilter.Text]
    /// What is searched, without those words.
    private let rest: ParsedInput

    /// Fails if no word of `searched` could be corrected.
    init?(_ context: SearchContext, _ searched: ParsedInput) {
        guard context.resolver.isForgiving else { return nil }
        guard !searched.lexemes.contains(where: { $0.kind == .or && $0.depth == 0 }) else { return nil }
        var rest = searched
        var words: [Int] = []
        var texts: [SearchFilter.Text] = []
        for index in searched.textLexemes
        where searched.lexemes[index].isBareWord && searched.lexemes[index].depth == 0 {
            guard words.count <= SlipSearch.mostWords else { return nil }
            guard !searched.isNegated(searched.withNegation(index..<index + 1)) else { continue }
            guard case .text(let text)? = searched.lexemes[index].term.map(context.resolver.filter),
                text.isForgiving
            else { continue }
            rest = rest.replacing(index..<index + 1, with: nil)
            guard text.string.hasLetters else { continue }
            words.append(index)
            texts.append(text)
        }
        guard !words.isEmpty else { return nil }
        self.context = context
        self.words = words
        self.texts = texts
        self.rest = rest
    }

    private var typed: String { texts.map(\.string).joined(separator: " ") }

    /// Whether a record's value has the words just as they were typed, which spares asking the back end.
    func isConfirmed(by texts: (_ field: Int) -> [String]) -> Bool {
        guard let phrase = TextPattern(typed, .wordStart) else { return true }
        return context.searchedFields.contains { texts($0).contains { phrase.matches($0) } }
    }

    /// `found` gets a replacement or nil for each word, unless all are right as they are.
    func ask(then found: @escaping ([String?]) -> Void) {
        context.batch.slips(.init(words: texts, filter: context.filter(rest.term))) { $0.map(found) }
    }

    /// `parsed`, which has the same text as what was searched, with the words replaced.
    func applying(_ replacements: [String?], to parsed: ParsedInput) -> ParsedInput {
        zip(words, replacements).reduce(parsed) { parsed, pair in
            // Suggestions may read fewer tokens as lexemes, so a word goes by its place in the text.
            let index = pair.0 - rest.firstTextLexeme + parsed.firstTextLexeme
            return pair.1.map { parsed.respelling(index, as: $0) } ?? parsed
        }
    }

    /// The term that finds the corrected words, and still finds what the typed ones did.
    func term(keepingTypedBeside replacements: [String?]) -> Term {
        let typed = texts.map { Term.text($0.string) }
        let corrected = zip(typed, replacements).map { $1.map(Term.text) ?? $0 }
        return .group(rest.term.parts + [.or([.sideBySide(corrected), .sideBySide(typed)])])
    }

    /// The notice. It spells each new word as the first records do, which also completes a half-typed one.
    func correction(_ replacements: [String?], texts record: (_ field: Int) -> [String]) -> SearchCorrection {
        let values = context.searchedFields.lazy.flatMap(record)
        let shown = zip(texts, replacements).map { text, replacement in
            guard let replacement, let start = TextPattern(replacement, .wordStart) else {
                return text.string
            }
            var whole = start
            whole.endsWord = true
            let words = [whole, start].lazy.flatMap { pattern in
                values.compactMap { $0.word(matching: pattern) }
            }
            return words.first?.lowercased() ?? replacement
        }
        return SearchCorrection(text: shown.joined(separator: " "), typed: typed, strings: context.strings)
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
