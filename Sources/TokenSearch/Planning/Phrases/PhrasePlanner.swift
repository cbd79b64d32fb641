/// Asks a back end what a phrase needs, step by step, and makes the suggestion for its reading.
///
/// Only the first step runs for most text. The others need a reading, and most readings need only the last.
final class PhrasePlanner {
    /// What the search for the words as typed has found.
    struct TypedResults {
        var filter: SearchFilter
        var ranking: SearchFilter
        /// Nil if the back end cannot tell.
        var total: Int?
        var isCorrected: Bool
    }

    private enum Step: CaseIterable {
        case lookUp, confirmSlips, compareTitles, checkWords, count
    }

    /// How many records are looked at to tell whether a word is in the data as a whole word.
    private static let sampleSize = 40

    private let context: SearchContext
    private let phrase: Phrase
    private var steps = Step.allCases[...]
    private var evidence = PhraseEvidence()
    /// Nil until the phrase is read, and once the reading has been given up.
    private var reading: Reading?
    private var titleMatch = TitleMatch.none
    private var count: Int?

    private var catalog: Catalog { context.catalog }
    private var input: SearchInput { context.input }
    private var batch: Batch { context.batch }
    private var mayAsk: Bool { input.suggestions?.isCounted != false }
    private var isOffered: Bool {
        input.suggestions?.kinds.contains(.value) == true && input.suggestions?.policy != .never
    }

    /// Fails if the search reads no phrases, or the field holds none.
    init?(_ context: SearchContext, _ typed: ParsedInput) {
        let text = context.input.contents.text
        guard context.resolver.isForgiving, context.catalog.settings.readsPhrases,
            let phrase = Phrase(text, parsed: typed, lexicon: context.strings.lexicon)
        else { return nil }
        self.context = context
        self.phrase = phrase
    }

    /// Takes steps until one needs the back end's answer. Returns false when all are done.
    func advance(_ typed: TypedResults, texts: Planner.PageTexts) -> Bool {
        let foundNothing = typed.total == 0 || typed.isCorrected
        guard foundNothing || isOffered || input.options.readsPhrases else { return false }
        while let step = steps.popFirst() {
            let asked = batch.questionCount
            switch step {
            case .lookUp:
                if foundNothing || input.options.readsPhrases || mayNameValues(texts: texts) { lookUp() }
            case .confirmSlips: confirmSlips()
            case .compareTitles: compareTitles(typed, texts: texts)
            case .checkWords: checkWords(typed)
            case .count: countResults()
            }
            if batch.questionCount > asked { return true }
        }
        return false
    }

    // MARK: Steps

    /// False on most keystrokes, when the usual suggestions are enough: there is one plain word, or the last word is
    /// on its way to a value of the best match.
    private func mayNameValues(texts: Planner.PageTexts) -> Bool {
        guard phrase.plainAtomCount > 1 else { return false }
        guard let typed = TextPattern(input.contents.text, .wordStart),
            input.caret == input.contents.text.length
        else { return true }
        let values = context.searchedFields.flatMap { texts($0, 1) }.filter { typed.matches($0) }
        let last = phrase.atoms[phrase.atoms.count - 1].text
        return values.isEmpty
            || values.contains { $0.folded.split { !$0.isLetter && !$0.isNumber }.contains(last[...]) }
    }

    private func lookUp() {
        guard mayAsk else { return }
        let fields = catalog.phraseFields
        for lookup in phrase.lookups(in: fields.lookedUp, synonyms: catalog.synonyms) {
            let facet = SearchRequest.Facet(
                field: lookup.field, filter: .everything, pattern: lookup.pattern, limit: lookup.limit)
            context.values(facet, needsExactCounts: false) { [self] found in
                if let found, !found.isEmpty { evidence.values.append((lookup, found)) }
            }
        }
        if !fields.lookedUp.isEmpty { batch.count(.everything) { [self] in evidence.total = $0 } }
        guard fields.firstDate == nil, fields.years.isEmpty else { return }
        for field in fields.amounts where catalog.fields[field].unit == nil {
            batch.extent(.init(field: field, filter: .everything)) { [self] extent in
                if let extent, extent.lowerBound >= 1400, extent.upperBound <= 2200 {
                    evidence.yearFields.append(field)
                }
            }
        }
    }

    private func read() {
        let grammar = PhraseGrammar(
            phrase, catalog: catalog, environment: input.options.environment, evidence: evidence)
        let spans = grammar.spans()
        reading = nil
        // Most keystrokes end here: a word or two that mean nothing to the grammar.
        guard phrase.wordCount >= Sentence.fewestWords || !spans.allSatisfy(\.isWord) else { return }
        let found = ReadingBuilder(spans, of: phrase, catalog: catalog).reading()
        let saysSomething = !found.terms.isEmpty || (found.isSentence && !found.plainWords.isEmpty)
        if saysSomething, !grammar.hasDateFragment(spans) { reading = found }
    }

    /// Words are a slip only if the data does not have them as they are: "eastern" is not Western.
    private func confirmSlips() {
        read()
        guard let slips = reading?.slips, !slips.isEmpty, mayAsk else { return }
        batch.counts(slips.map { startsWord(phrase.source(of: $0)) }) { [self] counts in
            evidence.correctlySpelt = Set(zip(slips, counts).filter { $1 ?? 0 > 0 }.map(\.0))
            if !evidence.correctlySpelt.isEmpty { read() }
        }
    }

    private func compareTitles(_ typed: TypedResults, texts: Planner.PageTexts) {
        // Without a token, a reading is only worth having when the words find nothing.
        if reading?.terms.isEmpty == true, typed.total != 0 { reading = nil }
        guard reading != nil, typed.total != 0, mayAsk,
            let field = context.searchedFields.first(where: { catalog.fields[$0].kind == .text })
        else { return }
        func compare(_ titles: [String]) {
            titleMatch =
                titles.map {
                    TitleMatch(
                        phrase.text, title: $0, lexicon: phrase.lexicon, allowsSlips: typed.isCorrected)
                }.max() ?? .none
        }
        let options = input.options
        let pageHasBestMatches = options.sort == nil && options.offset <= 0 && options.range.count >= 12
        guard !pageHasBestMatches else { return compare(texts(field, 12)) }
        batch.sample(typed.filter, rankedBy: typed.ranking, limit: 12) { records in
            compare(records.flatMap { $0(field) })
        }
    }

    /// In a sentence, drops the words that would leave nothing if they had to match as whole words.
    private func checkWords(_ typed: TypedResults) {
        guard var reading else { return }
        let isOnlyTerms = reading.words.isEmpty && reading.ignored.isEmpty && !reading.terms.isEmpty
        let doubtsWords = !reading.slips.isEmpty && !typed.isCorrected
        if titleMatch != .none, !isOnlyTerms || doubtsWords {
            self.reading = nil
            return
        }
        // Words that are all terms are a phrase, even if some title goes on after them.
        if titleMatch == .part { titleMatch = .none }
        let words = reading.plainWords
        guard reading.isSentence, !words.isEmpty, mayAsk else { return }
        reading.ignore { _ in true }
        let forms = WordEndings(lexicon: phrase.lexicon)
        let starts = SearchFilter.anyOf(words.map { startsWord(forms.stem(of: $0.text.folded)) })
        let ranking = context.resolver.rankingFilter(.or(words.map { .text($0.text) }))
        batch.sample(
            context.filter(query(for: reading)).and(starts), rankedBy: ranking, limit: Self.sampleSize
        ) { [self] in
            let kept = mostWords(words, inOneOf: $0)
            self.reading?.ignore { !kept.contains($0.atoms) }
            // Words that find something as they are were no idle talk.
            if kept.count < words.count, typed.total != 0, !typed.isCorrected { self.reading = nil }
        }
    }

    private func countResults() {
        guard let reading else { return }
        let isUnchanged = reading.terms.isEmpty && reading.plainWords.count == phrase.wordCount
        guard !reading.terms.isEmpty || !reading.plainWords.isEmpty, !isUnchanged else {
            self.reading = nil
            return
        }
        if mayAsk { batch.count(context.filter(query(for: reading))) { [self] in count = $0 } }
    }

    // MARK: Questions

    /// The records in which some text starts a word of a searched field.
    private func startsWord(_ text: String) -> SearchFilter {
        .anyOf(
            context.searchedFields.map {
                .condition(.init(catalog.fields[$0].name, .hasWordPrefix, .string(text)))
            })
    }

    /// The words that the record with the most of them has as whole words.
    private func mostWords(_ words: [Reading.Word], inOneOf records: [Batch.SampleRecord]) -> Set<Range<Int>>
    {
        let forms = WordEndings(lexicon: phrase.lexicon)
        let found = records.map { record in
            let values = context.searchedFields.flatMap(record).map { PhraseAtom.atoms(in: $0).map(\.text) }
            return words.filter { word in
                let isUnfinished = input.caret == phrase.atoms[word.atoms.upperBound - 1].range.upperBound
                return phrase.atoms[word.atoms].allSatisfy { atom in
                    values.joined().contains {
                        forms.areSame(atom.text, $0) || (isUnfinished && $0.hasPrefix(atom.text))
                    }
                }
            }
        }
        return Set(found.max { $0.count < $1.count }?.map(\.atoms) ?? [])
    }

    /// All that the field would ask for once the reading is picked.
    private func query(for reading: Reading) -> Term {
        var contents = input.contents
        contents.run = .init()
        contents.text = reading.remainingText
        let parsed = (try? context.parse(contents, caret: nil).term) ?? .everything
        let tokens = parsed.parts.prefix(contents.tokens.count)
        return .sideBySide(tokens + reading.terms + parsed.parts.dropFirst(tokens.count))
    }

    // MARK: The outcome

    /// The reading as something to pick, even if it finds nothing. Nil if the words are a title.
    var suggestion: SearchSuggestion? { titleMatch == .none ? reading.map(suggestion) : nil }

    /// What to search for in place of the words as typed, if those find nothing.
    func replacement(for typed: TypedResults) -> (query: Term, correction: SearchCorrection)? {
        guard let reading, titleMatch == .none, count != 0 else { return nil }
        // A correction that explains every word is surer than a reading that leaves some over.
        guard typed.total == 0 || (typed.isCorrected && reading.words.isEmpty && !reading.terms.isEmpty)
        else { return nil }
        let suggestion = suggestion(reading)
        let correction = SearchCorrection(
            text: suggestion.label, typed: input.contents.text, ignoredWords: suggestion.ignoredWords,
            strings: context.strings)
        return (query(for: reading), correction)
    }

    /// For a reading that finds nothing, the readings that have one of its terms left out.
    var loosenedReadings: [(removed: String, query: Term, change: SearchWayOut.Change)] {
        guard let reading, titleMatch == .none, count == 0, reading.terms.count > 1 else { return [] }
        return reading.terms.indices.suffix(8).compactMap { index in
            var loosened = reading
            let removed = context.maker.token(loosened.terms.remove(at: index)).shortLabel
            let suggestion = suggestion(loosened)
            return suggestion.reading.map {
                (removed, query(for: loosened), .reading($0, queryText: suggestion.text))
            }
        }
    }

    /// Puts the reading before the other suggestions, or after them if the words are also a title.
    func adding(to sections: [SearchSuggestionSection]) -> [SearchSuggestionSection] {
        guard isOffered, let reading, count != 0, let settings = input.suggestions,
            settings.policy != .afterMarker
        else { return sections }
        let suggestion = suggestion(reading)
        func isSame(_ other: SearchSuggestion) -> Bool {
            other.text == suggestion.text && other.span >= phrase.wordCount
        }
        if sections.first?.suggestions.first.map(isSame) == true { return sections }
        var others = sections
        for index in others.indices { others[index].suggestions.removeAll(where: isSame) }
        others.removeAll(where: \.suggestions.isEmpty)
        let section = SearchSuggestionSection(
            id: "reading", title: context.strings(.reading), suggestions: [suggestion])
        return titleMatch == .none ? [section] + others : others + [section]
    }

    private func suggestion(_ reading: Reading) -> SearchSuggestion {
        let tokens = reading.terms.map(context.maker.token)
        let parts = SearchSuggestion.PhraseEdit(
            typed: input.contents.text, tokens: tokens, remainingText: reading.remainingText,
            ignoredWords: reading.ignored.map(\.text))
        return SearchSuggestion(reading: parts, count: count, strings: context.strings)
    }
}
