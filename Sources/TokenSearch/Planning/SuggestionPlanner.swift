/// Works out what to offer for the place where typing goes on, and has it counted.
final class SuggestionPlanner {
    /// The words that a suggestion would replace, and what they ask for.
    private struct Slot {
        var span: Int
        var pattern: TextPattern?
        /// The pattern before folding.
        var typed: String?
        /// The values before the last in a list such as `genre:comedy,dr`.
        var earlierValues: [Term.Value] = []
    }

    private let context: SearchContext
    private let settings: SearchSuggestionSettings
    private let parsed: ParsedInput
    private var list = SuggestionList()
    /// Every field asks for the same one in turn.
    private var lastRest: (span: Int, term: Term)?
    private lazy var chosen = Set(
        context.resolved(rest(Slot(span: 1))).parts.map(context.maker.canonicalQuery))

    /// The plan for the last word as it was typed, if this one is for its correction. A word that is in no
    /// record may still be the start of a preset, of a field's name, or of a value that text does not search.
    var uncorrected: SuggestionPlanner?

    private var catalog: Catalog { context.catalog }

    private init(_ context: SearchContext, _ parsed: ParsedInput, _ settings: SearchSuggestionSettings) {
        self.context = context
        self.parsed = parsed
        self.settings = settings
    }

    /// Asks for what to offer. Returns nil if the settings want no suggestions here.
    static func plan(
        _ context: SearchContext, _ typed: ParsedInput, _ settings: SearchSuggestionSettings,
        correcting: (ParsedInput) -> ParsedInput = { $0 }
    ) -> SuggestionPlanner? {
        guard settings.applies(to: typed), settings.limit > 0 else { return nil }
        // Picking ends the run of typing, unless the token has to stay inside an expression.
        var parsed = typed
        if context.input.contents.run.count > 0, !typed.isInExpression {
            var contents = context.input.contents
            contents.run = .init()
            parsed = (try? context.parse(contents, caret: context.input.caret)) ?? typed
        }
        let planner = SuggestionPlanner(context, correcting(parsed), settings)
        planner.offerLongerValues()
        planner.offerForCaret()
        return planner
    }

    private func offerForCaret() {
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
        case .keyword(let keyword):
            for field in catalog.fields.prefix(64) {
                let term: Term = keyword == "has" ? .has(field.printedName) : .lacks(field.printedName)
                offer(term, .value, slot, place: place(of: slot, in: field.label, field.name))
            }
        case .field(let name): catalog.field(named: name).map { offerTerms(of: $0, lexeme, slot) }
        }
    }

    private func offerBetweenTerms() {
        let slot = Slot(span: 0)
        guard parsed.hasOperator, parsed.isInExpression else {
            return offerEverything(slot, withFields: true)
        }
        // After `[Japan] OR`, another country is what is wanted.
        let isAtEnd = context.input.caret == context.input.contents.text.length
        guard isAtEnd, parsed.lexemes.last?.kind == .or,
            let field = context.field(of: parsed.lexemes.dropLast().last?.term), field.kind.isChoice
        else { return }
        catalog.field(named: field.name).map { offerValues(of: $0, slot) }
    }

    func finish(texts: (_ field: Int) -> [String]) -> [SearchSuggestionSection] {
        var list = list
        if let uncorrected { list.addFirst(wordStartsOf: uncorrected.list) }
        if settings.kinds.contains(.completion) {
            for completion in parsed.completions(in: context, texts: texts) {
                list.add(completion, place: .anywhere)
            }
        }
        return list.sections(settings, strings: context.strings)
    }

    // MARK: Candidates

    private func offerEverything(_ slot: Slot, withFields: Bool) {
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
    private func offerLongerValues() {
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
        let chosen = Set(contents.tokens.map(\.canonicalQuery))
        let typed = start + " " + contents.text
        context.values(
            .init(field: field, filter: filter, pattern: pattern, typed: typed, limit: settings.limit)
        ) {
            [self] found in
            for value in found ?? [] {
                let longer = context.maker.token(field: field, value: value.value)
                guard !chosen.contains(longer.canonicalQuery) else { continue }
                var suggestion = SearchSuggestion(
                    .value, token: longer, count: value.knownCount, span: words.count)
                suggestion.replacedToken = token.id
                suggestion.detail = value.detail
                list.add(
                    .value, span: words.count + 1, place: .start, count: value.knownCount, isDeclared: false
                ) {
                    suggestion
                }
            }
        }
    }

    /// The field and the value of a term such as `country:united`.
    private func soleChoice(of term: Term) -> (field: Int, value: String)? {
        guard case .field(let name, let values) = term, values.count == 1, case .plain(let value) = values[0],
            let field = catalog.field(named: name), catalog.fields[field].kind.isChoice
        else { return nil }
        return (field, value)
    }

    private func offerPresets(_ slot: Slot, withFlags: Bool) {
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

    private func offerTerms(of field: Int, _ lexeme: Lexeme, _ slot: Slot) {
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
        func offerInOrder(_ values: [Term.Value], label: (Int) -> String = { _ in "" }) {
            for (index, value) in values.enumerated() {
                let place = place(of: slot, in: value.description, label(index))
                offer(
                    .field(info.printedName, slot.earlierValues + [value]), .value, slot,
                    place: place.map { _ in .start }, keepsOrder: true)
            }
        }
        switch info.kind {
        case .flag: offerInOrder([.plain("yes"), .plain("no")])
        case .date:
            let labels = ValueLabels(field: info, environment: context.maker.environment)
            offerInOrder(ValueLabels.commonDates) { labels.label(for: ValueLabels.commonDates[$0]) }
        case .number where settings.isCounted:
            context.batch.extent(.init(field: field, filter: pool(rest(slot), field: field))) {
                offerInOrder($0.map(Term.Value.usefulRanges) ?? [])
            }
        default: break
        }
    }

    private func offerValues(of field: Int, _ slot: Slot) {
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

    private func offerStoredValues(of field: Int, _ slot: Slot) {
        guard settings.isCounted else { return }
        let rest = rest(slot)
        let taken = takenValues(of: field, in: rest, slot)
        var facet = SearchRequest.Facet(
            field: field, filter: pool(rest, field: field), pattern: slot.pattern, typed: slot.typed,
            limit: min(settings.limit, 10_000) + taken.count)
        facet.forgivingLanguage = context.resolver.forgivingLanguage
        let info = catalog.fields[field]
        context.values(facet) { [self] found in
            for value in found ?? [] where taken.isEmpty || !taken.contains(info.key(of: value.value)) {
                let shown = value.label.map { $0 + " " + (value.detail ?? "") } ?? value.value
                offerValue(
                    value.value, of: field, slot, place: place(of: slot, in: shown) ?? .anywhere,
                    count: value.knownCount, detail: value.detail)
            }
        }
    }

    private func offerDeclaredValues(of field: Int, _ slot: Slot) {
        let rest = rest(slot)
        let taken = takenValues(of: field, in: rest, slot)
        let others = otherSpellings(of: slot, in: field)
        let matching = catalog.fields[field].choices.compactMap {
            choice -> (choice: FieldInfo.Choice, place: TextPattern.Place)? in
            if let place = slot.pattern.map(choice.bestPlace) ?? .start { return (choice, place) }
            return others.contains { $0.matches(choice.label) || $0.matches(choice.value) }
                ? (choice, .anywhere) : nil
        }
        guard !matching.isEmpty else { return }

        func offerAll(countedIn found: [Aggregates.ValueCount]?) {
            let listed = found.map {
                Dictionary($0.map { (TextNormalizer.fold($0.value), $0) }) { first, _ in first }
            }
            for (choice, place) in matching where !taken.contains(choice.value.folded) {
                let count = listed.flatMap { $0[choice.foldedValue].map(\.knownCount) ?? 0 }
                offerValue(choice.value, of: field, slot, place: place, count: count)
            }
        }
        guard settings.isCounted else { return offerAll(countedIn: nil) }
        context.batch.facet(
            .init(field: field, filter: pool(rest, field: field), limit: .max), then: offerAll)
    }

    private func otherSpellings(of slot: Slot, in field: Int) -> [TextPattern] {
        var facet = SearchRequest.Facet(
            field: field, filter: .everything, pattern: slot.pattern, typed: slot.typed, limit: 0)
        facet.forgivingLanguage = context.resolver.forgivingLanguage
        return (try? facet.compiled(filter: .everything, by: FilterCompiler(catalog: catalog)))?.otherPatterns
            ?? []
    }

    private func offerValue(
        _ value: String, of field: Int, _ slot: Slot, place: TextPattern.Place?, count: Int?,
        detail: String? = nil
    ) {
        let info = catalog.fields[field]
        offer(
            .field(info.printedName, slot.earlierValues + [.plain(value)]), .value, slot, place: place,
            count: isPlain(slot) ? count : nil, detail: detail, isDeclared: !info.choices.isEmpty)
    }

    /// The folded values that the query has already.
    private func takenValues(of field: Int, in rest: Term, _ slot: Slot) -> Set<String> {
        Set(
            (context.chosenValues(in: rest, field: field) + slot.earlierValues.compactMap(\.text)).map(
                catalog.fields[field].key))
    }

    // MARK: Counting

    /// Lists a term, once it is known how many records picking it would give.
    private func offer(
        _ term: Term, _ kind: SearchSuggestion.Kind, _ slot: Slot, place: TextPattern.Place?,
        count: Int? = nil, detail: String? = nil, isDeclared: Bool = false, keepsOrder: Bool = false
    ) {
        guard let place, settings.kinds.contains(kind) else { return }
        let span = parsed.span(slot.span)
        let term = parsed.isNegated(span) ? term.negated : term
        guard chosen.isEmpty || !chosen.contains(context.maker.canonicalQuery(term)) else { return }
        func add(_ count: Int?) {
            guard count != 0 || (isDeclared && settings.listsEmptyTokens) else { return }
            list.add(
                kind, span: slot.span, place: place, count: keepsOrder ? nil : count, isDeclared: isDeclared
            ) { [context, span = slot.span] in
                var suggestion = SearchSuggestion(
                    kind, token: context.maker.token(term), count: count, span: span)
                suggestion.detail = detail
                return suggestion
            }
        }
        guard count == nil, settings.isCounted else { return add(count) }
        context.batch.count(context.filter(parsed.replacing(span, with: term).term), then: add)
    }

    /// The query without the words that the suggestion would replace.
    private func rest(_ slot: Slot) -> Term {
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
        parsed.isInExpression ? context.scope : context.facetFilter(rest, field: field)
    }

    /// How well the slot's text matches the best of some names; nil if it matches none.
    private func place(of slot: Slot, in names: String..., others: [String] = []) -> TextPattern.Place? {
        guard let pattern = slot.pattern else { return .start }
        return (names + others).compactMap { pattern.bestPlace(in: TextNormalizer.fold($0)) }.min()
    }
}
