/// Works out what to offer for the place where typing goes on, and has it counted.
struct Suggester {
    /// The words that a suggestion would replace, and what they ask for.
    private struct Slot {
        var span: Int
        var pattern: TextPattern?
        /// The pattern before folding.
        var typed: String?
        /// The values before the last in a list such as `genre:comedy,dr`.
        var earlierValues: [Term.Value] = []
    }

    /// Candidates that are not known until the back end has answered.
    private indirect enum Wait {
        case storedValues(ValueList, field: Int, Slot, taken: Set<String>)
        case declaredValues(
            ValueList, field: Int, Slot, [(choice: FieldInfo.Choice, place: TextPattern.Place)])
        /// The values that a token is only the start of.
        case longerValues(ValueList, SearchToken.ID)
        case ranges(Questions.Figures, field: Int, Slot)
    }

    private var context: SearchContext
    private let settings: SearchSuggestionSettings
    private let parsed: ParsedInput
    private var list = SuggestionList()
    private var waits: [Wait] = []
    /// The terms that the field has already, in their canonical form.
    private var chosen: Set<String> = []
    /// Every field asks for the same one in turn.
    private var lastRest: (span: Int, term: Term)?
    /// Held while the suggester works, so that each of its steps can ask.
    private var questions = Questions()

    private var catalog: Catalog { context.catalog }

    /// Fails if the settings want no suggestions here.
    init?(_ context: SearchContext, _ typed: ParsedInput, _ questions: inout Questions) {
        guard let settings = context.input.suggestions, settings.applies(to: typed), settings.limit > 0 else {
            return nil
        }
        // Picking ends the run of typing, unless the token has to stay inside an expression.
        var parsed = typed
        if context.input.contents.run.count > 0, !typed.isInExpression {
            var contents = context.input.contents
            contents.run = .init()
            parsed = (try? context.parse(contents, caret: context.input.caret)) ?? typed
        }
        self.init(context, parsed, settings, &questions)
    }

    private init(
        _ context: SearchContext, _ parsed: ParsedInput, _ settings: SearchSuggestionSettings,
        _ questions: inout Questions
    ) {
        self.context = context
        self.parsed = parsed
        self.settings = settings
        swap(&self.questions, &questions)
        defer { swap(&self.questions, &questions) }
        for part in context.resolved(rest(Slot(span: 1))).parts {
            chosen.insert(context.maker.canonicalQuery(part))
        }
        offerLongerValues()
        offerForCaret()
    }

    /// The suggestions for the words with their typos corrected.
    func following(_ replacements: [String?], of words: PlainWords, _ questions: inout Questions) -> Suggester
    {
        var asTyped = self
        asTyped.followUp(&questions)
        var corrected = Suggester(
            asTyped.context, words.applying(replacements, to: parsed), settings, &questions)
        // A word that is in no record may still be the start of a preset, of a field's name, or of a value that
        // text does not search.
        if case .some(.some) = replacements.last { corrected.list.addFirst(wordStartsOf: asTyped.list) }
        return corrected
    }

    /// Takes in the values and ranges that have come, and has them counted where that is needed.
    mutating func followUp(_ questions: inout Questions) {
        guard !waits.isEmpty else { return }
        swap(&self.questions, &questions)
        defer { swap(&self.questions, &questions) }
        waits = waits.filter { !take($0) }
    }

    func sections(_ questions: Questions, texts: (_ field: Int) -> [String]) -> [SearchSuggestionSection] {
        var list = list
        if settings.kinds.contains(.completion) {
            for completion in parsed.completions(in: context, texts: texts) {
                list.add(completion, place: .anywhere)
            }
        }
        return list.sections(settings, limit: parsed.term.limit, context.maker, questions)
    }

    // MARK: The place of the caret

    private mutating func offerForCaret() {
        guard let last = parsed.lastTyped else { return offerBetweenTerms() }
        let lexeme = parsed.lexemes[last]
        let slot = Slot(span: 1, pattern: TextPattern(lexeme.lastValue, .anywhere), typed: lexeme.lastValue)
        switch lexeme.lead {
        case .nothing where lexeme.term != nil:
            // `tom han` should find Tom Hanks, so the words before the last are tried with it.
            let words = lexeme.isBareWord ? parsed.words(endingAt: last, limit: 4) : last..<last + 1
            for start in words {
                let typed = parsed.text(of: start..<last + 1)
                guard let pattern = TextPattern(typed, .anywhere) else { continue }
                let slot = Slot(span: last + 1 - start, pattern: pattern, typed: typed)
                offerEverything(slot, withFields: start == last)
            }
        case .nothing: break
        case .marker:
            list.listsAllDeclared = true
            if settings.allowsMarker { offerEverything(slot, withFields: false) }
        case .keyword("is"): offerPresets(slot, withFlags: true)
        case .keyword("sort"):
            for field in catalog.fields.prefix(64)
            where field.measure(from: context.resolver.environment.origin) != nil {
                for descending in [false, true] {
                    offer(
                        .sort(field.printedName, descending: descending), .value, slot,
                        place: place(of: slot, in: field.label, field.name), tally: .known(nil))
                }
            }
        case .keyword("limit"): break
        case .keyword(let keyword):
            for field in catalog.fields.prefix(64) {
                let term: Term = keyword == "has" ? .has(field.printedName) : .lacks(field.printedName)
                offer(term, .value, slot, place: place(of: slot, in: field.label, field.name))
            }
        case .field(let name):
            if let field = catalog.field(named: name) { offerTerms(of: field, lexeme, slot) }
        }
    }

    private mutating func offerBetweenTerms() {
        let slot = Slot(span: 0)
        guard parsed.hasOperator, parsed.isInExpression else {
            return offerEverything(slot, withFields: true)
        }
        // After `[Japan] OR`, another country is what is wanted.
        let isAtEnd = context.input.caret == context.input.contents.text.length
        guard isAtEnd, parsed.lexemes.last?.kind == .or,
            let field = context.field(of: parsed.lexemes.dropLast().last?.term), field.kind.isChoice
        else { return }
        if let field = catalog.field(named: field.name) { offerValues(of: field, slot) }
    }

    // MARK: Candidates

    private mutating func offerEverything(_ slot: Slot, withFields: Bool) {
        offerPresets(slot, withFlags: slot.pattern != nil)
        // An empty field is no reason to count the values of a thousand columns.
        for field in catalog.choiceFields.prefix(slot.pattern == nil ? 16 : .max) {
            offerValues(of: field, slot)
        }
        guard withFields, settings.kinds.contains(.field) else { return }
        for field in catalog.fields {
            guard let place = place(of: slot, in: field.label, field.name, others: field.aliases),
                place <= .wordStart
            else { continue }
            let text = (parsed.isNegated(parsed.span(slot.span)) ? "-" : "") + field.printedName + ":"
            list.add(
                .init(.field, label: field.label + ":", text: text, icon: field.icon, span: slot.span),
                place: place)
        }
    }

    /// The space in `country:united k` made a token too soon. This offers what the two would have become.
    private mutating func offerLongerValues() {
        var contents = context.input.contents
        guard settings.isCounted, settings.kinds.contains(.value), contents.run.count > 0 else { return }
        guard let token = contents.tokens.popLast(), let (field, start) = soleChoice(of: token.term) else {
            return
        }
        let words = parsed.textLexemes
        guard words.allSatisfy({ parsed.lexemes[$0].isBareWord }), parsed.lastTyped == words.last else {
            return
        }

        let pattern = TextPattern(
            bytes: TextNormalizer.fold(start) + [0x20] + TextNormalizer.fold(contents.text), place: .start)
        let filter = context.facetFilter(.group(contents.tokens.map(\.term)), field: field)
        let facet = SearchRequest.Facet(
            field: field, filter: filter, pattern: pattern, typed: start + " " + contents.text,
            limit: settings.limit)
        waits.append(.longerValues(ValueList(facet, in: catalog, &questions), token.id))
    }

    /// The field and the value of a term such as `country:united`.
    private func soleChoice(of term: Term) -> (field: Int, value: String)? {
        guard case .field(let name, let values) = term, values.count == 1, case .plain(let value) = values[0],
            let field = catalog.field(named: name), catalog.fields[field].kind.isChoice
        else { return nil }
        return (field, value)
    }

    private mutating func offerPresets(_ slot: Slot, withFlags: Bool) {
        for (index, preset) in catalog.presets.enumerated() {
            let place = place(of: slot, in: preset.label, preset.name, others: [preset.shortLabel])
            offer(catalog.term(forPreset: index), .preset, slot, place: place, isDeclared: true)
        }
        for field in catalog.fields where withFlags && field.kind == .flag {
            offer(
                .field(field.printedName, [.plain("yes")]), .value, slot,
                place: place(of: slot, in: field.label, field.name))
        }
    }

    private mutating func offerTerms(of field: Int, _ lexeme: Lexeme, _ slot: Slot) {
        let info = catalog.fields[field]
        var slot = slot
        if case .field(_, let values) = lexeme.term {
            slot.earlierValues = slot.pattern == nil ? values : values.dropLast()
            // A prefix such as `com*` asks for the values that start so.
            if case .prefix(let text) = values.last, slot.pattern != nil {
                slot.pattern = TextPattern(text, .start)
                slot.typed = text
            }
        }
        guard !info.kind.isChoice else { return offerValues(of: field, slot) }
        if let term = lexeme.term, slot.pattern != nil, context.fits(term) {
            offer(term, .value, Slot(span: 1), place: .whole, keepsOrder: true)
        }
        switch info.kind {
        case .flag: offerInOrder([.plain("yes"), .plain("no")], of: field, slot)
        case .date: offerInOrder(ValueLabels.commonDates, of: field, slot)
        case .number where settings.isCounted:
            guard var question = context.summarizing(field) else { return }
            question.wantsSample = true
            waits.append(
                .ranges(
                    questions.ask(SearchRequest.Summary(question, filter: pool(rest(slot), field: field))),
                    field: field, slot))
        default: break
        }
    }

    private mutating func offerInOrder(_ values: [Term.Value], of field: Int, _ slot: Slot) {
        let info = catalog.fields[field]
        let labels = ValueLabels(field: info, environment: context.maker.environment)
        for value in values
        where place(of: slot, in: value.description, info.kind == .date ? labels.label(for: value) : "")
            != nil
        {
            offer(
                .field(info.printedName, slot.earlierValues + [value]), .value, slot, place: .start,
                keepsOrder: true)
        }
    }

    private mutating func offerValues(of field: Int, _ slot: Slot) {
        guard settings.kinds.contains(.value) else { return }
        let info = catalog.fields[field]
        var slot = slot
        if let pattern = slot.pattern, info.place < pattern.place { slot.pattern = pattern.at(info.place) }
        if info.choices.isEmpty {
            offerStoredValues(of: field, slot)
        } else {
            offerDeclaredValues(of: field, slot)
        }
    }

    private mutating func offerStoredValues(of field: Int, _ slot: Slot) {
        guard settings.isCounted else { return }
        let rest = rest(slot)
        let taken = takenValues(of: field, in: rest, slot)
        var facet = SearchRequest.Facet(
            field: field, filter: pool(rest, field: field), pattern: slot.pattern, typed: slot.typed,
            limit: min(settings.limit, 10_000) + taken.count)
        facet.forgivingLanguage = context.resolver.forgivingLanguage
        waits.append(
            .storedValues(ValueList(facet, in: catalog, &questions), field: field, slot, taken: taken))
    }

    private mutating func offerDeclaredValues(of field: Int, _ slot: Slot) {
        let rest = rest(slot)
        let taken = takenValues(of: field, in: rest, slot)
        let others = otherSpellings(of: slot, in: field)
        let matching = catalog.fields[field].choices.compactMap {
            choice -> (choice: FieldInfo.Choice, place: TextPattern.Place)? in
            if let place = slot.pattern.map(choice.bestPlace) ?? .start { return (choice, place) }
            return others.contains { $0.matches(choice.label) || $0.matches(choice.value) }
                ? (choice, .anywhere) : nil
        }
        let open = matching.filter { !taken.contains($0.choice.value.folded) }
        guard settings.isCounted, !open.isEmpty else {
            for (choice, place) in open {
                offerValue(choice.value, of: field, slot, place: place, tally: nil)
            }
            return
        }
        let counts = ValueList(
            .init(field: field, filter: pool(rest, field: field), limit: .max), in: catalog, &questions)
        waits.append(.declaredValues(counts, field: field, slot, open))
    }

    /// Returns false if the answer has not come yet.
    private mutating func take(_ wait: Wait) -> Bool {
        switch wait {
        case .storedValues(let values, let field, let slot, let taken) where values.isAnswered(in: questions):
            for (value, tally) in values.tallies(&questions, teaching: &context.maker) ?? []
            where taken.isEmpty || !taken.contains(values.field.key(of: value.value)) {
                let shown = value.label.map { $0 + " " + (value.detail ?? "") } ?? value.value
                offerValue(
                    value.value, of: field, slot, place: place(of: slot, in: shown) ?? .anywhere,
                    tally: value.isCounted ? tally : nil, detail: value.detail)
            }
        case .declaredValues(let values, let field, let slot, let choices)
        where values.isAnswered(in: questions):
            let listed = values.values(in: questions).map {
                Dictionary($0.map { (TextNormalizer.fold($0.value), $0.knownCount) }) { first, _ in first }
            }
            for (choice, place) in choices {
                offerValue(
                    choice.value, of: field, slot, place: place,
                    tally: listed.flatMap { $0[choice.foldedValue] ?? 0 }.map(Tally.known))
            }
        case .longerValues(let values, let token) where values.isAnswered(in: questions):
            for (value, tally) in values.tallies(&questions, teaching: &context.maker) ?? [] {
                let term = Term.field(values.field.printedName, [.plain(value.value)])
                guard !chosen.contains(context.maker.canonicalQuery(term)) else { continue }
                list.add(
                    .init(
                        .value, .token(term, replacing: token), span: parsed.textLexemes.count, place: .start,
                        tally: tally, detail: value.detail))
            }
        case .ranges(let extent, let field, let slot) where questions.isAnswered(extent):
            offerInOrder(questions[extent]?.usefulRanges(of: catalog.fields[field]) ?? [], of: field, slot)
        default: return false
        }
        return true
    }

    private func otherSpellings(of slot: Slot, in field: Int) -> [TextPattern] {
        var facet = SearchRequest.Facet(
            field: field, filter: .everything, pattern: slot.pattern, typed: slot.typed, limit: 0)
        facet.forgivingLanguage = context.resolver.forgivingLanguage
        return (try? facet.compiled(filter: .everything, by: FilterCompiler(catalog: catalog)))?.otherPatterns
            ?? []
    }

    private mutating func offerValue(
        _ value: String, of field: Int, _ slot: Slot, place: TextPattern.Place?, tally: Tally?,
        detail: String? = nil
    ) {
        let info = catalog.fields[field]
        offer(
            .field(info.printedName, slot.earlierValues + [.plain(value)]), .value, slot, place: place,
            tally: isPlain(slot) ? tally : nil, detail: detail, isDeclared: !info.choices.isEmpty)
    }

    /// The folded values that the query has already.
    private func takenValues(of field: Int, in rest: Term, _ slot: Slot) -> Set<String> {
        Set(
            (context.chosenValues(in: rest, field: field) + slot.earlierValues.compactMap(\.text)).map(
                catalog.fields[field].key))
    }

    // MARK: Counting

    /// Lists a term. Without a tally, it asks how many records picking it would give.
    private mutating func offer(
        _ term: Term, _ kind: SearchSuggestion.Kind, _ slot: Slot, place: TextPattern.Place?,
        tally: Tally? = nil, detail: String? = nil, isDeclared: Bool = false, keepsOrder: Bool = false
    ) {
        guard let place, settings.kinds.contains(kind) else { return }
        let span = parsed.span(slot.span)
        let term = parsed.isNegated(span) ? term.negated : term
        guard chosen.isEmpty || !chosen.contains(context.maker.canonicalQuery(term)) else { return }
        let tally =
            tally
            ?? (settings.isCounted
                ? .asked(questions.count(context.filter(parsed.replacing(span, with: term).term)))
                : .known(nil))
        list.add(
            .init(
                kind, .token(term), span: slot.span, place: place, tally: tally, detail: detail,
                isDeclared: isDeclared, keepsOrder: keepsOrder))
    }

    /// The query without the words that the suggestion would replace.
    private mutating func rest(_ slot: Slot) -> Term {
        if let lastRest, lastRest.span == slot.span { return lastRest.term }
        let term = parsed.replacing(parsed.span(slot.span), with: nil).term
        lastRest = (slot.span, term)
        return term
    }

    /// Whether picking just adds one value beside the rest, so that its facet count is its count.
    private func isPlain(_ slot: Slot) -> Bool {
        slot.earlierValues.isEmpty && !parsed.isInExpression && !parsed.isNegated(parsed.span(slot.span))
    }

    /// The records to draw a field's values from.
    private func pool(_ rest: Term, field: Int) -> SearchFilter {
        parsed.isInExpression ? context.filter(.everything) : context.facetFilter(rest, field: field)
    }

    /// How well the slot's text matches the best of some names; nil if it matches none.
    private func place(of slot: Slot, in names: String..., others: [String] = []) -> TextPattern.Place? {
        guard let pattern = slot.pattern else { return .start }
        return (names + others).compactMap { pattern.bestPlace(in: TextNormalizer.fold($0)) }.min()
    }
}
