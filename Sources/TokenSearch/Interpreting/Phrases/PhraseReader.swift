/// Reads the plain words of a field as terms, by the schema and by the values that a back end has listed.
final class PhraseReader {
    let phrase: Phrase
    let fields: PhraseFields
    private let catalog: Catalog
    private let environment: SearchEnvironment
    /// Whether the last word may still be being typed.
    private let isUnfinished: Bool
    private let readings = Cache<Set<Range<Int>>, Reading?>()

    /// Fails if the field holds no phrase.
    init?(_ text: String, parsed: ParsedInput, caret: Int?, catalog: Catalog, environment: SearchEnvironment)
    {
        guard let phrase = Phrase(text, parsed: parsed, lexicon: environment.strings.lexicon) else {
            return nil
        }
        self.phrase = phrase
        fields = catalog.phraseFields(phrase.lexicon)
        self.catalog = catalog
        self.environment = environment
        isUnfinished = text.unicodeScalars.last?.isSpace == false && caret ?? text.length == text.length
    }

    /// Nil if the words say nothing that they do not say as text.
    func read(_ evidence: ValueEvidence) -> Reading? {
        // The values come in one answer, and later rounds only add counts.
        readings.value(for: evidence.correctlySpelt) { readAfresh(evidence) }
    }

    private func readAfresh(_ evidence: ValueEvidence) -> Reading? {
        let grammar = PhraseGrammar(
            phrase, catalog: catalog, fields: fields, environment: environment, evidence: evidence)
        let spans = grammar.spans()
        // Most keystrokes end here: a word or two that mean nothing to the grammar.
        if spans.allSatisfy(\.isWord), !isKnown(phrase.atoms[phrase.atoms.count - 1], isWhole: !isUnfinished)
        {
            return nil
        }
        var reading = ReadingBuilder(spans, of: phrase, catalog: catalog, fields: fields).reading()
        markEnd(of: &reading, spans: spans)
        markParts(of: &reading, spans: spans, grammar)
        let isPending = reading.words.last?.isPending == true
        guard isPending || !spans.allSatisfy(\.isText) else { return nil }
        guard let fragment = grammar.dateFragment(in: spans) else { return reading }
        // A date that is still being typed is no wrong one, but it is not to be offered either.
        reading.isIncomplete = true
        return reading.words.contains { $0.isPending && $0.atoms == fragment } ? reading : nil
    }

    private func markParts(of reading: inout Reading, spans: [PhraseSpan], _ grammar: PhraseGrammar) {
        let verbs = Set(phrase.atoms.indices.flatMap { grammar.markers(.beforeVerb, at: $0) })
        for index in reading.words.indices {
            let atoms = reading.words[index].atoms
            reading.words[index].isTitle = grammar.titles.contains(atoms)
            reading.words[index].isAside =
                verbs.contains(atoms.lowerBound)
                // The "write" of "did she write it" is only another form of a field's name.
                || grammar.subjects(at: atoms.lowerBound).contains { $0.end == atoms.upperBound }
                || spans.contains {
                    $0.atoms.upperBound == atoms.lowerBound && grammar.isKindOfValue(atoms, after: $0)
                }
        }
    }

    private func isKnown(_ atom: PhraseAtom, isWhole: Bool) -> Bool {
        atom.kind == .digits || atom.kind == .sign
            || phrase.lexicon.vocabulary.has(atom.text, isWhole: isWhole)
            || fields.names.vocabulary.has(atom.text, isWhole: isWhole)
    }

    /// Marks the last words that may yet become part of a term: the grammar's own, their starts, and numbers.
    private func markEnd(of reading: inout Reading, spans: [PhraseSpan]) {
        let termsEnd = spans.last { $0.terms != nil }?.atoms.upperBound ?? 0
        let earliest = max(termsEnd, phrase.mayStartRequest ? 0 : 1)
        for index in reading.words.indices.reversed() {
            let word = reading.words[index]
            guard word.atoms.lowerBound >= earliest, !word.isVerbatim, !word.isNegated else { return }
            let isLast = isUnfinished && word.atoms.upperBound == phrase.atoms.count
            reading.words[index].isUnfinished = isLast
            let isKnown = phrase.atoms[word.atoms].allSatisfy { self.isKnown($0, isWhole: !isLast) }
            // A number after plain words is part of their name.
            let isNumberOfName =
                phrase.atoms[word.atoms.lowerBound].kind == .digits && spans.allSatisfy(\.isWord)
                && !phrase.atoms[..<word.atoms.lowerBound].suffix(1).contains {
                    phrase.lexicon.vocabulary.has($0.text, isWhole: true)
                }
            guard isKnown, !isNumberOfName else { return }
            reading.words[index].isPending = true
        }
    }
}
