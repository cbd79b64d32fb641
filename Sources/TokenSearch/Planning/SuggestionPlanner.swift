/// Works out what to offer for the place where typing goes on, and has it counted.
final class SuggestionPlanner {
    /// The words that a suggestion would replace, and what they ask for.
    private struct Slot {
        var span: Int
        var pattern: TextPattern?
        /// The values before the last in a list such as `genre:comedy,dr`.
        var earlierValues: [Term.Value] = []
    }

    private let context: SearchContext
    private let settings: SearchSuggestionSettings
    private let parsed: ParsedInput
    private var list = SuggestionList()
    private lazy var chosen = Set(
        context.resolved(parsed.replacing(parsed.span(1), with: nil).term).parts.map(
            context.maker.canonicalQuery))

    private var catalog: Catalog { context.catalog }

    init?(_ context: SearchContext, _ typed: ParsedInput, _ settings: SearchSuggestionSettings) {
        guard settings.applies(to: typed), settings.limit > 0 else { return nil }
        // Picking ends the run of typing, unless the token has to stay inside an expression.
        var contents = context.input.contents
        contents.run = .init()
        let endsRun = context.input.contents.run.count > 0 && !typed.isInExpression
        parsed = (endsRun ? try? context.parsed(contents) : nil) ?? typed
        (self.context, self.settings) = (context, settings)

        offerLongerValues()
        offerForCaret()
    }

    private func offerForCaret() {
        guard let last = parsed.lastTyped else {
            if !parsed.isInExpression { return offerEverything(Slot(span: 0), withFields: true) }
            // After `[Japan] OR`, another country is what is wanted.
            guard parsed.lexemes.last?.kind == .or,
                context.input.caret == context.input.contents.text.length,
                case .field(let name, _) = parsed.lexemes.dropLast().last?.term,
                let field = catalog.field(named: name), catalog.fields[field].kind.isChoice
            else { return }
            return offerValues(of: field, Slot(span: 0))
        }
        let lexeme = parsed.lexemes[last]
        let slot = Slot(span: 1, pattern: TextPattern(lexeme.lastValue, .anywhere))
        switch lexeme.lead {
        case .nothing where lexeme.term != nil:
            // `tom han` should find Tom Hanks, so the words before the last are tried with it.
            let words = lexeme.isBareWord ? parsed.words(endingAt: last, limit: 4) : last..<last + 1
            for start in words {
                guard let pattern = TextPattern(parsed.text(of: start..<last + 1), .anywhere) else {
                    continue
                }
                offerEverything(Slot(span: last + 1 - start, pattern: pattern), withFields: start == last)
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

    func finish(texts: (_ field: Int) -> [String]) -> [SearchSuggestionSection] {
        var list = list
        if settings.kinds.contains(.completion) {
            for completion in parsed.completions(from: context.resolver, texts: texts) {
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
        guard settings.isCounted, settings.kinds.contains(.value), contents.run.count > 0,
            let token = contents.tokens.popLast(), case .field(let name, let values) = token.term,
            values.count == 1, case .plain(let start) = values[0], let field = catalog.field(named: name),
            catalog.fields[field].kind.isChoice, case let words = parsed.textLexemes,
            words.allSatisfy({ parsed.lexemes[$0].isBareWord }), parsed.lastTyped == words.last
        else { return }
        let pattern = TextPattern(
            bytes: TextNormalizer.fold(start) + [0x20] + TextNormalizer.fold(contents.text), place: .start)
        let rest = Term.group(contents.tokens.map(\.term))
        let (filter, chosen) = (
            context.facetFilter(rest, field: field), Set(contents.tokens.map(\.canonicalQuery))
        )
        context.batch.facet(.init(field: field, filter: filter, pattern: pattern, limit: settings.limit)) {
            [self] in
            for value in $0 {
                let longer = context.maker.token(field: field, value: value.value)
                var suggestion = SearchSuggestion(
                    .value, token: longer, count: value.count, span: words.count)
                suggestion.replacedToken = token.id
                guard !chosen.contains(longer.canonicalQuery) else { continue }
                let span = words.count + 1
                list.add(.value, span: span, place: .start, count: value.count, isDeclared: false) {
                    suggestion
                }
            }
        }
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
            }
        }
        guard !info.kind.isChoice else { return offerValues(of: field, slot) }
        if let term = lexeme.term, slot.pattern != nil, context.resolver.problems(term).isEmpty {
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
            offerInOrder(TokenMaker.namedDates.map { .plain($0.text) }) {
                context.strings(TokenMaker.namedDates[$0].label)
            }
        case .number where settings.isCounted:
            context.batch.extent(.init(field: field, filter: pool(slot, field: field))) {
                offerInOrder($0.map(Term.Value.usefulRanges) ?? [])
            }
        default: break
        }
    }

    private func offerValues(of field: Int, _ slot: Slot) {
        guard settings.kinds.contains(.value) else { return }
        let info = catalog.fields[field]
        let declared = info.choices.compactMap { choice in
            (slot.pattern.map(choice.bestPlace) ?? .start).map { (choice: choice, place: $0) }
        }
        guard info.choices.isEmpty ? settings.isCounted : !declared.isEmpty else { return }

        func offerFound(_ found: [Aggregates.ValueCount]) {
            let taken = Set(
                context.chosenValues(in: rest(slot), field: field).map(\.folded)
                    + slot.earlierValues.compactMap(\.text?.folded))
            func offerValue(_ value: String, count: Int?, place: TextPattern.Place?) {
                guard taken.isEmpty || !taken.contains(value.folded) else { return }
                let term = Term.field(info.printedName, slot.earlierValues + [.plain(value)])
                offer(
                    term, .value, slot, place: place, count: isPlain(slot) ? count : nil,
                    isDeclared: !info.choices.isEmpty)
            }
            if info.choices.isEmpty {
                for value in found {
                    offerValue(value.value, count: value.count, place: place(of: slot, in: value.value))
                }
            }
            for (choice, place) in declared {
                let count = found.first { TextNormalizer.fold($0.value) == choice.foldedValue }?.count ?? 0
                offerValue(choice.value, count: settings.isCounted ? count : nil, place: place)
            }
        }
        guard settings.isCounted else { return offerFound([]) }
        let limit =
            min(settings.limit, 10_000) + context.chosenValues(in: rest(slot), field: field).count
            + slot.earlierValues.count
        let isDeclared = !info.choices.isEmpty
        context.batch.facet(
            .init(
                field: field, filter: pool(slot, field: field), pattern: isDeclared ? nil : slot.pattern,
                limit: isDeclared ? .max : limit)
        ) { if isDeclared || !$0.isEmpty { offerFound($0) } }
    }

    // MARK: Counting

    /// Shelves a term, once it is known how many records picking it would give.
    private func offer(
        _ term: Term, _ kind: SearchSuggestion.Kind, _ slot: Slot, place: TextPattern.Place?,
        count: Int? = nil,
        isDeclared: Bool = false, keepsOrder: Bool = false
    ) {
        guard let place, settings.kinds.contains(kind) else { return }
        let span = parsed.span(slot.span)
        let term = parsed.isNegated(span) ? term.negated : term
        guard chosen.isEmpty || !chosen.contains(context.maker.canonicalQuery(term)) else { return }
        func add(_ count: Int?) {
            guard count != 0 || (isDeclared && settings.listsEmptyTokens) else { return }
            list.add(
                kind, span: slot.span, place: place, count: keepsOrder ? nil : count, isDeclared: isDeclared
            ) { [maker = context.maker] in
                SearchSuggestion(kind, token: maker.token(term), count: count, span: slot.span)
            }
        }
        guard count == nil, settings.isCounted else { return add(count) }
        context.batch.count(context.filter(parsed.replacing(span, with: term).term), then: add)
    }

    /// The query without the words that the suggestion would replace.
    private func rest(_ slot: Slot) -> Term { parsed.replacing(parsed.span(slot.span), with: nil).term }

    /// Whether picking just adds one value beside the rest, so that its facet count is its count.
    private func isPlain(_ slot: Slot) -> Bool {
        slot.earlierValues.isEmpty && !parsed.isInExpression && !parsed.isNegated(parsed.span(slot.span))
    }

    /// The records to draw a field's values from.
    private func pool(_ slot: Slot, field: Int) -> CompiledFilter {
        parsed.isInExpression ? context.scope : context.facetFilter(rest(slot), field: field)
    }

    /// How well the slot's text matches the best of some names; nil if it matches none.
    private func place(of slot: Slot, in names: String..., others: [String] = []) -> TextPattern.Place? {
        guard let pattern = slot.pattern else { return .start }
        return (names + others).compactMap { pattern.bestPlace(in: TextNormalizer.fold($0)) }.min()
    }
}
