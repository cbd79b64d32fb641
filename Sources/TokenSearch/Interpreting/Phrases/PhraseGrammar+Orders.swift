// The rules for orders and limits: "cheapest", "most reviews", "price high to low", "top 5".
extension PhraseGrammar {
    func orderSpans(at start: Int) -> [PhraseSpan] {
        // A field of the schema's own has taken the keyword.
        guard catalog.field(named: "sort") == nil else { return [] }
        let lexicon = phrase.lexicon
        var spans = fields.extremes.words(in: phrase.atoms, at: start).map {
            order(start..<$0.end, by: $0.value.field, descending: $0.value.isDescending)
        }
        for match in lexicon.directions.matches(in: phrase.atoms, at: start, operands: namedFields) {
            guard let field = match.value.operands.first, catalog.fields[field].kind != .flag else {
                continue
            }
            // The highest priority is not the last in the alphabet.
            let isAlphabetical = catalog.fields[field].kind.holdsText && match.end - start == 2
            if !isAlphabetical {
                spans.append(order(start..<match.end, by: field, descending: match.value.meaning))
            }
        }
        for match in lexicon.superlatives.words(in: phrase.atoms, at: start)
        where match.value.concept.kind != .flag {
            spans += superlativeSpans(
                start..<match.end, match.value.concept, descending: match.value.isDescending)
        }
        return spans + limitSpans(at: start)
    }

    private func superlativeSpans(_ atoms: Range<Int>, _ concept: Concept, descending: Bool) -> [PhraseSpan] {
        let fitting = fields(for: concept)
        // "smallest balance", "earliest arriving"
        let named = namedFields(at: atoms.upperBound).filter {
            catalog.fields[$0.value].kind == concept.kind || fitting.contains($0.value)
        }
        let spans = named.map { order(atoms.lowerBound..<$0.end, by: $0.value, descending: descending) }
        guard let field = fitting.first else {
            return spans + [
                PhraseSpan(atoms: atoms, meaning: .unanswerable, cost: PhraseSpan.Cost.unanswerable)
            ]
        }
        // A value of the same name wins, as the price range Cheap does, but not one of the same stem.
        var span = order(atoms, by: field, descending: descending, cost: PhraseSpan.Cost.name)
        span.rivals = fitting.dropFirst().prefix(2).map {
            .sort(catalog.fields[$0].printedName, descending: descending)
        }
        return spans + [span]
    }

    /// The fields that a superlative or a comparative may be about, the likeliest first.
    func fields(for concept: Concept) -> [Int] {
        func usable(_ fields: [Int]) -> [Int] {
            fields.filter { catalog.fields[$0].measure(from: environment.origin) != nil }
        }
        let amounts = usable(fields.amounts).filter { !yearFields.contains($0) }
        let fallbacks: [[Int]] =
            switch concept {
            case .age, .schedule: [dateField(isPast: concept == .age).map { [$0] } ?? yearFields]
            // The biggest payments are the dearest, and the longest books have the most pages.
            case .size: [fields[.size], fields[.price], amounts.count == 1 ? amounts : []]
            case .duration: [fields[.duration], fields[.distance], fields[.size]]
            case .height: [fields[.height], fields[.price], amounts.count == 1 ? amounts : []]
            case .popularity: [fields[.popularity], fields[.rating]]
            default: [fields[concept]]
            }
        return fallbacks.map(usable).first { !$0.isEmpty } ?? []
    }

    private func limitSpans(at start: Int) -> [PhraseSpan] {
        guard catalog.field(named: "limit") == nil else { return [] }
        func counts(at position: Int) -> [PhraseMatch<Int>] {
            dates.integers(at: position).filter { (2...500).contains($0.value) && phrase.isBoundary($0.end) }
        }
        var spans = counts(at: start).map {
            PhraseSpan(atoms: start..<$0.end, meaning: .count($0.value), cost: PhraseSpan.Cost.unknown - 1)
        }
        for match in phrase.lexicon.limits.matches(in: phrase.atoms, at: start, operands: counts) {
            guard let count = match.value.operands.first else { continue }
            let best =
                match.value.meaning == .best
                ? [Concept.rating, .popularity, .size].lazy.flatMap(fields(for:)).first : nil
            let order = best.map { [Term.sort(catalog.fields[$0].printedName, descending: true)] } ?? []
            spans.append(
                PhraseSpan(
                    atoms: start..<match.end, meaning: .terms(order + [.limit(String(count))]),
                    cost: PhraseSpan.Cost.name, isOperator: true))
        }
        return spans
    }

    private func order(
        _ atoms: Range<Int>, by field: Int, descending: Bool, cost: Int = PhraseSpan.Cost.certain
    ) -> PhraseSpan {
        PhraseSpan(
            atoms: atoms, meaning: .terms([.sort(catalog.fields[field].printedName, descending: descending)]),
            cost: cost, isOperator: true)
    }
}
