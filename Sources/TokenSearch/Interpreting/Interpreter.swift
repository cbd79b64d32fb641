/// Decides what the words of a field mean. ``decide(given:)`` is a pure function of the evidence.
final class Interpreter {
    struct Decision {
        /// What to show, as far as the evidence goes.
        var chosen: Interpretation
        /// The reading to offer as a suggestion, even if it finds nothing.
        var offered: Interpretation?
        /// Readings that fit just as well, with another field.
        var rivals: [Interpretation] = []
        /// Whether the words are also a record's whole title, which then comes before the reading.
        var isTitle = false
        /// What would make the decision surer.
        var probes: [Evidence.Probe] = []
    }

    let words: PlainWords?
    let reader: PhraseReader?
    private let typed: Term
    /// The tokens, which every reading keeps.
    private let tokens: [Term]
    /// Whether a reading is wanted although the words as typed find something.
    private let offersReading: Bool

    init(
        _ parsed: ParsedInput, words: PlainWords?, reader: PhraseReader?, tokens: [Term], offersReading: Bool
    ) {
        typed = parsed.term
        self.words = words
        self.reader = reader
        self.tokens = tokens
        self.offersReading = offersReading
    }

    var asTyped: Interpretation { Interpretation(typed, cost: .asTyped, cause: .asTyped) }

    func decide(given evidence: Evidence) -> Decision {
        var asTyped = asTyped
        let correction = correction(given: evidence)
        if correction != nil { asTyped.cost = .incidental }
        var decision = Decision(chosen: asTyped)
        var candidates = correction.map { [$0] } ?? []

        let findsWords = correction == nil && evidence.count(typed) != 0
        // Most keystrokes have no reading, and never need this.
        lazy var title = titleMatch(of: correction ?? self.asTyped, given: evidence)
        if let reading = reading(
            given: evidence, findsWords: findsWords, isTitle: title != .none, probes: &decision.probes)
        {
            let readings = readings(reading, title: title, findsWords: findsWords, evidence, &decision.probes)
            // Words that are all terms are a phrase, even if some title goes on after them.
            decision.isTitle = title == .whole
            let offers = reading.isIncomplete ? [] : readings.filter { $0.reading?.isEmpty == false }
            decision.offered = offers.first { evidence.count($0.term) != 0 } ?? offers.first
            decision.rivals = decision.offered?.reading?.variants.map(interpretation) ?? []
            decision.probes += (readings + decision.rivals).map { Evidence.Probe(term: $0.term) }
            if !decision.isTitle { candidates += readings }
            // The "not" of "meeting not oslo" must not find Notes, unless some record has those very words.
            if findsWords, reading.hasOperator, title == .none, !readings.isEmpty,
                let text = reader?.phrase.text, reader?.phrase.wordCount != 1
            {
                let quotation = Evidence.Probe(term: .group(tokens), word: text)
                decision.probes.append(quotation)
                if evidence.count(quotation) == 0 { asTyped = decision.offered ?? asTyped }
            }
        }
        candidates.insert(asTyped, at: 0)
        candidates.sort { $0.cost < $1.cost }
        decision.chosen = candidates.first { evidence.count($0.term) != 0 } ?? asTyped
        decision.probes.removeAll { evidence.counts[$0] != nil }
        return decision
    }

    /// The words with their typos corrected. What they find as typed is still found.
    func correction(given evidence: Evidence) -> Interpretation? {
        guard let words, let replacements = evidence.replacements else { return nil }
        let corrected = words.term(replacements, keepingTyped: false)
        let term = evidence.count(typed) == 0 ? corrected : words.term(replacements, keepingTyped: true)
        return Interpretation(term, rankedBy: corrected, cost: .typos, cause: .typos(replacements))
    }

    func interpretation(_ reading: Reading) -> Interpretation {
        let isWhole = reading.words.isEmpty && !reading.terms.isEmpty
        return Interpretation(
            .sideBySide(tokens + reading.terms + reading.words.map(\.term)),
            cost: isWhole && reading.ignored.isEmpty ? .wholeReading : .partialReading(reading.ignored.count),
            cause: .reading(reading))
    }

    /// What records that have only some of the words must still obey, and those words.
    func loosened(_ interpretation: Interpretation) -> Term {
        interpretation.reading.map { .sideBySide(tokens + $0.looseTerms) } ?? interpretation.rankedTerm
    }

    // MARK: Readings

    private func reading(
        given evidence: Evidence, findsWords: Bool, isTitle: @autoclosure () -> Bool,
        probes: inout [Evidence.Probe]
    )
        -> Reading?
    {
        guard let reader, !findsWords || offersReading || (reader.phrase.plainAtomCount > 1 && !isTitle()),
            var reading = reader.read(evidence.values)
        else {
            return nil
        }
        // Words are a typo only if the data does not have them as they are: "eastern" is not Western.
        let doubts = reading.typos.map {
            Evidence.Probe(term: .everything, word: reader.phrase.source(of: $0))
        }
        probes += doubts
        var values = evidence.values
        values.correctlySpelt = Set(
            zip(reading.typos, doubts).filter { evidence.count($1) ?? 0 > 0 }.map(\.0))
        if !values.correctlySpelt.isEmpty {
            guard let again = reader.read(values) else { return nil }
            reading = again
        }
        // Without a token, a reading is only worth having when the words find nothing.
        let isOnlyText = reading.terms.isEmpty && !reading.hasOperator
        let isSearchedFor = findsWords || (reader.phrase.wordCount == 1 && !reader.phrase.mayStartRequest)
        return isOnlyText && isSearchedFor ? nil : reading
    }

    private func titleMatch(of interpretation: Interpretation, given evidence: Evidence) -> TitleMatch {
        guard let phrase = reader?.phrase else { return .none }
        let text = interpretation.replacements.flatMap { words?.text($0) } ?? phrase.text
        return TitleMatch(text, titles: evidence.titles[interpretation.term] ?? [], lexicon: phrase.lexicon)
    }

    /// The reading, and in a sentence the same without the words that would leave nothing. The best comes first.
    private func readings(
        _ reading: Reading, title: TitleMatch, findsWords: Bool, _ evidence: Evidence,
        _ probes: inout [Evidence.Probe]
    ) -> [Interpretation] {
        let isOnlyTerms = reading.words.isEmpty && reading.ignored.isEmpty && !reading.terms.isEmpty
        guard title == .none || (isOnlyTerms && (reading.typos.isEmpty || !findsWords)) else { return [] }
        let conditions =
            reading.hasConditions ? interpretation(reading.keeping { _ in false }).term : .group(tokens)
        func probe(_ word: Reading.Word) -> Evidence.Probe {
            Evidence.Probe(term: conditions, word: word.text, isWholeWord: !word.isUnfinished)
        }
        var readings = [reading]
        if reading.isSentence {
            probes += reading.plainWords.map(probe)
            // Skipping a word has a cost, which is paid only if keeping it would leave nothing.
            let known = reading.keeping {
                evidence.count(probe($0)) != 0 && !($0.isAside && reading.hasConditions)
            }
            // Words that find something as they are were all meant.
            if findsWords, !reading.hasOperator, known.words.count < reading.words.count { return [] }
            readings = known.isEmpty && !reading.words.isEmpty ? [] : [known]
            // A title or a rare word says more than a common one, so it is the last to go.
            let counted = known.plainWords.compactMap { word in
                evidence.count(probe(word)).map { (word.atoms, word.isTitle ? 0 : $0) }
            }
            if reading.hasConditions, counted.count > 1, let rarest = counted.min(by: { $0.1 < $1.1 }) {
                readings.append(known.keeping { $0.atoms == rarest.0 })
            }
        }
        var interpretations = (reading.isIncomplete ? [] : readings).filter {
            !$0.terms.isEmpty || $0.hasOperator || $0.plainWords.count != reader?.phrase.wordCount
        }.map(interpretation)
        if !findsWords, reading.words.last?.isPending == true {
            interpretations.append(
                interpretation(
                    reading.keeping {
                        !$0.isPending && (!reading.isSentence || evidence.count(probe($0)) != 0)
                    }))
            interpretations[interpretations.count - 1].cost = .unfinishedReading
        }
        return interpretations
    }
}
