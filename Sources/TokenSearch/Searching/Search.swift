/// One search, as a value that takes a back end's answers and gives its next request.
///
/// All that back ends would otherwise each decide is decided here, which is why they agree.
struct Search {
    /// In the order in which they run. A stage that has nothing to ask takes no round trip.
    private indirect enum Stage {
        /// Asks about `#name`, entities and a half-typed number, if the field has any.
        case start
        /// Asks for the page as typed, and for the evidence about the words.
        case askAsTyped(Names, OrderedDraft?)
        /// Chooses an interpretation, and asks for what is not known of it yet. It runs until nothing is missing.
        case choose(Interpreter)
        case done
    }

    var questions = Questions()
    private var stage = Stage.start
    private var context: SearchContext
    private var query = SearchQuery(.everything)
    /// The field's contents as they stand, which suggestions are made for.
    private var typed = ParsedInput()
    /// The contents as they are searched, with the term under the caret read generously.
    private var searched = ParsedInput()
    private var gatherer = EvidenceGatherer()
    private var choice: (interpreter: Interpreter, decision: Interpreter.Decision)?

    // What goes with the chosen interpretation.
    private var suggester: Suggester?
    private var facets: FacetCounter
    private var statistics: StatisticsCounter
    private var related: RelatedRecords?
    /// All the records within the query's limit, if that leaves some matches out.
    private var limited: Questions.Page?
    private var waysOut: WayOutFinder?
    private var tokenChecks: [(token: SearchToken, count: Tally)] = []

    private var input: SearchInput { context.input }

    /// - Throws: A ``SearchError`` for a fault in the schema or the options.
    init(_ input: SearchInput, catalog: Catalog) throws {
        context = try SearchContext(input, catalog: catalog)
        facets = try FacetCounter(context)
        statistics = try StatisticsCounter(context)
        do {
            typed = try context.parse(input.contents, caret: input.caret)
            searched = context.relaxingDraft(of: typed)
            query = SearchQuery(typed.term, warnings: context.warnings(about: typed))
        } catch {
            query = SearchQuery(.everything, warnings: [error])
            stage = .done
        }
    }

    /// What to ask next, or nil when the search is complete.
    mutating func nextRequest() -> SearchRequest? {
        while questions.request.isEmpty, advance() {}
        suggester?.followUp(&questions)
        facets.followUp(&questions)
        waysOut?.followUp(&questions)
        return questions.request.isEmpty ? nil : questions.request
    }

    private mutating func advance() -> Bool {
        switch stage {
        case .start:
            let draft = input.wantsResults ? OrderedDraft(in: searched, context, &questions) : nil
            stage = .askAsTyped(Names(in: searched.term, context, &questions), draft)
        case .askAsTyped(let names, let draft):
            names.resolve(in: &context, questions)
            searched = draft?.settle(in: searched, questions) ?? searched
            stage = .choose(askAsTyped())
        case .choose(let interpreter):
            choose(by: interpreter)
            guard questions.request.isEmpty else { break }
            askForHelp()
            stage = .done
        case .done: return false
        }
        return true
    }

    // MARK: Stages

    private mutating func askAsTyped() -> Interpreter {
        let interpreter = context.interpreter(typed: typed, searched: searched)
        choice = (interpreter, Interpreter.Decision(chosen: interpreter.asTyped))
        if input.checksTokens {
            tokenChecks = input.contents.tokens.map { ($0, context.holders(of: $0, &questions)) }
        }
        suggester = Suggester(context, typed, &questions)
        gatherer.askAboutWords(interpreter, context, &questions)
        guard input.wantsResults else { return interpreter }
        gatherer.askForPage(
            of: interpreter.asTyped, wantsTitles: interpreter.reader != nil, context, &questions)
        askForFigures(of: interpreter.asTyped)
        return interpreter
    }

    private mutating func choose(by interpreter: Interpreter) {
        gatherer.read(questions, &context)
        let decision = interpreter.decide(given: gatherer.evidence)
        let earlier = choice?.decision.chosen
        choice = (interpreter, decision)
        guard input.wantsResults else { return }

        // Only the titles that a correction finds tell whether it or a reading is meant.
        if let correction = interpreter.correction(given: gatherer.evidence) {
            gatherer.askForPage(of: correction, wantsTitles: decision.offered != nil, context, &questions)
        }
        gatherer.askForPage(of: decision.chosen, wantsTitles: false, context, &questions)
        gatherer.ask(decision.probes, context, &questions)
        if let words = interpreter.words, decision.offered == nil,
            gatherer.evidence.count(decision.chosen.term) == 0
        {
            gatherer.askAboutJoinedWords(words, context, &questions)
        }
        guard decision.chosen.term != earlier?.term else { return }
        askForFigures(of: decision.chosen)
        if let replacements = decision.chosen.replacements, let words = interpreter.words {
            suggester = suggester?.following(replacements, of: words, &questions)
        }
    }

    private mutating func askForFigures(of shown: Interpretation) {
        facets.count(in: shown.term, context, &questions)
        statistics.count(in: shown.term, context, &questions)
        limited = shown.term.limit.map { limit in
            var page = context.page(of: shown)
            guard page.range != 0..<limit else {
                return gatherer.page(of: shown.term)?.ticket ?? questions.ask(page)
            }
            page.range = 0..<limit
            page.cursor = nil
            return questions.ask(page)
        }
    }

    /// Asks for related records if few match, and for ways out if none do.
    private mutating func askForHelp() {
        guard let (interpreter, decision) = choice, let shown = gatherer.page(of: decision.chosen.term),
            let total = questions[shown.ticket].total, total < RelatedRecords.fewMatches
        else { return }
        if context.resolver.isForgiving {
            // A reading that finds nothing still knows what is excluded.
            let meaning =
                total == 0 && !decision.isTitle ? decision.offered ?? decision.chosen : decision.chosen
            related = RelatedRecords(
                to: interpreter.loosened(meaning), besides: shown.page, matchCount: total, context, &questions
            )
            // The reading may have taken all words but one for values.
            if related == nil, total == 0, meaning.reading?.hasOperator == false {
                related = RelatedRecords(
                    to: decision.chosen.rankedTerm, besides: shown.page, matchCount: total, context,
                    &questions)
            }
        }
        guard total == 0, input.wantsWaysOut else { return }
        waysOut = WayOutFinder(context, searched, &questions)
        if !decision.isTitle, let reading = decision.offered?.reading {
            waysOut?.loosen(reading, by: interpreter, &questions)
        }
    }

    // MARK: The outcome

    /// The pages that have the results, the related records, and all the records within the query's limit.
    var pages: (results: Questions.Page?, related: Questions.Page?, limited: Questions.Page?) {
        (choice.flatMap { gatherer.page(of: $0.decision.chosen.term)?.ticket }, related?.page, limited)
    }

    /// All that was found but the records.
    func finish() -> ResultMetadata {
        var metadata = ResultMetadata(query: query, environment: input.options.environment)
        guard let (interpreter, decision) = choice else { return metadata }
        let shown = gatherer.page(of: decision.chosen.term)
        let texts = { [questions] (field: Int, records: Int) in
            questions.texts(of: field, inFirst: records, of: shown?.ticket)
        }
        let reading = decision.offered.flatMap {
            offered in
            context.suggestion(
                for: offered.reading,
                count: gatherer.evidence.count(offered.term).map { min($0, offered.term.limit ?? $0) })
        }

        if let shown {
            metadata.query.term = searched.term
            metadata.shownTerm = context.resolved(shown.term)
            metadata.shownReading = decision.chosen.reading == nil ? nil : reading
            metadata.page = shown.page
            metadata.limit = shown.term.limit
            metadata.total = questions[shown.ticket].total
            metadata.scores = questions[shown.ticket].scores
            metadata.nextCursor = questions[shown.ticket].nextCursor
            metadata.correction = context.notice(of: decision.chosen, words: interpreter.words, texts: texts)
            if let words = questions[shown.ticket].correction {
                metadata.adopt(correction: words, context.resolver)
            }
        }
        metadata.reading = decision.isTitle ? nil : reading
        metadata.suggestions = suggester?.sections(questions) { texts($0, 12) } ?? []
        if let reading, context.offersReading, reading.count != 0,
            decision.offered?.cost != .unfinishedReading
        {
            let rivals = decision.rivals.compactMap {
                context.suggestion(for: $0.reading, count: gatherer.evidence.count($0.term))
            }
            metadata.suggestions.add(
                reading: reading, rivals: rivals.filter { $0.count != 0 }, isFirst: !decision.isTitle,
                words: typed.textLexemes.count, context.strings)
        }
        metadata.entities = context.labelsOfEntities(in: searched.term) { texts($0, 1) }
        metadata.facets = facets.facets(questions)
        metadata.statistics = statistics.statistics(questions)
        metadata.relatedWords = related?.words ?? []
        metadata.waysOut = waysOut?.waysOut(questions) ?? []
        metadata.invalidTokens = Set(
            tokenChecks.filter { $0.count.value(in: questions) == 0 }.map(\.token.canonicalQuery))
        return metadata
    }
}
