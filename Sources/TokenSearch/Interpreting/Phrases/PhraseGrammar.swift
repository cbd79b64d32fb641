/// Cuts a phrase into spans with meanings. It is a pure function of the words, the schema and the evidence.
///
/// Each position offers a few spans, and one pass finds the cheapest way to cover the phrase with them.
final class PhraseGrammar {
    let phrase: Phrase
    let catalog: Catalog
    let environment: SearchEnvironment
    let fields: PhraseFields
    let dates: DateGrammar
    let forms: Analyzer
    let evidence: ValueEvidence
    /// The number fields that hold years.
    let yearFields: [Int]
    /// By their first atom.
    let values: [Int: [ValueMatch]]
    /// For each atom, the parts of the schema that are named from there on.
    private let subjects: [[PhraseMatch<(subject: SchemaNames.Subject, isExact: Bool)>]]
    /// The runs of atoms that are some record's whole title.
    let titles: [Range<Int>]

    init(
        _ phrase: Phrase, catalog: Catalog, fields: PhraseFields, environment: SearchEnvironment,
        evidence: ValueEvidence
    ) {
        self.phrase = phrase
        self.catalog = catalog
        self.environment = environment
        self.fields = fields
        self.evidence = evidence
        dates = DateGrammar(phrase.atoms, lexicon: phrase.lexicon, environment: environment)
        forms = phrase.lexicon.analyzer
        subjects = phrase.atoms.indices.map {
            fields.names.subjects(in: phrase.atoms, at: $0, forms: phrase.lexicon.analyzer)
        }
        // Without other dates, a plain number field whose values all look like years holds years.
        let mayBeYears =
            fields.dates.isEmpty && fields.years.isEmpty
            ? fields.amounts.filter { fields.units[$0] == nil } : []
        yearFields =
            fields.years
            + mayBeYears.filter {
                evidence.bounds[$0].map { $0.lowerBound >= 1400 && $0.upperBound <= 2200 } == true
            }
        let known = Set(evidence.titles.map(\.folded))
        titles =
            known.isEmpty ? [] : phrase.possibleTitles.filter { known.contains(phrase.source(of: $0).folded) }
        let hasValues =
            !evidence.values.isEmpty || catalog.choiceFields.contains { !catalog.fields[$0].choices.isEmpty }
        let matches = hasValues ? ValueMatcher(phrase).matches(evidence, catalog: catalog) : []
        values = Dictionary(grouping: matches, by: \.atoms.lowerBound)
    }

    func spans() -> [PhraseSpan] {
        let count = phrase.atoms.count
        // For each position, the cheapest way to reach it: its cost, and its last span.
        var best = [(cost: Int, last: PhraseSpan?)?](repeating: nil, count: count + 1)
        best[0] = (0, nil)
        for start in 0..<count {
            guard let reached = best[start] else { continue }
            for span in candidates(at: start) {
                let cost = reached.cost + span.cost
                if cost < best[span.atoms.upperBound]?.cost ?? .max {
                    best[span.atoms.upperBound] = (cost, span)
                }
            }
        }
        var spans: [PhraseSpan] = []
        while let span = best[spans.last?.atoms.lowerBound ?? count]?.last { spans.append(span) }
        return spans.reversed()
    }

    /// Of two candidates with the same atoms and cost, the first wins.
    private func candidates(at start: Int) -> [PhraseSpan] {
        if let (text, term) = phrase.verbatim(at: start) {
            return [PhraseSpan(atoms: start..<start + 1, meaning: .verbatim(text, term), cost: 0)]
        }
        var spans =
            nameSpans(at: start) + dateSpans(at: start, field: nil) + amountSpans(at: start, field: nil)
        spans += valueSpans(at: start) + orderSpans(at: start) + negations(at: start)
        spans += phrase.connectives[start].map {
            PhraseSpan(
                atoms: start..<$0.end, meaning: .connective($0.value), cost: PhraseSpan.Cost.connective)
        }
        // "Olive Garden" finds The Olive Garden too, so it is the better title.
        let titleCost = PhraseSpan.Cost.title + (phrase.isConnective(start) ? PhraseSpan.Cost.name : 0)
        spans += titles.filter { $0.lowerBound == start && $0.upperBound > phrase.endOfWord(at: start) }.map {
            PhraseSpan(atoms: $0, meaning: .title, cost: titleCost)
        }
        if phrase.isPossessiveEnding(start) {
            spans.append(PhraseSpan(atoms: start..<start + 1, meaning: .connective(.filler), cost: 1))
        }
        // Text is only ever a whole word, so a word is read in pieces only if every piece has a meaning.
        guard phrase.isBoundary(start) else { return spans }
        let end = phrase.endOfWord(at: start)
        // With its ending, this costs just less than the whole word.
        if end - start > 1, phrase.isPossessiveEnding(end - 1) {
            spans.append(
                PhraseSpan(atoms: start..<end - 1, meaning: .word, cost: PhraseSpan.Cost.unknown - 2))
        }
        return spans + [PhraseSpan(atoms: start..<end, meaning: .word, cost: PhraseSpan.Cost.unknown)]
    }

    /// The "but" of "any colour but pink".
    private func negations(at start: Int) -> [PhraseSpan] {
        markers(.but, at: start).filter { _ in
            (max(start - 3, 0)..<start).contains { !markers(.everything, at: $0).isEmpty }
        }
        .map { PhraseSpan(atoms: start..<$0, meaning: .connective(.not), cost: PhraseSpan.Cost.certain) }
    }

    /// Where each word of a role that starts at a position ends.
    func markers(_ role: SearchPhraseRole, at start: Int) -> [Int] {
        phrase.lexicon.markers.words(in: phrase.atoms, at: start).filter { $0.value == role }.map(\.end)
    }

    func span(_ atoms: Range<Int>, _ term: Term, cost: Int = PhraseSpan.Cost.certain) -> PhraseSpan {
        PhraseSpan(atoms: atoms, meaning: .terms([term]), cost: cost)
    }

    func term(_ field: Int, _ values: [Term.Value]) -> Term {
        .field(catalog.fields[field].printedName, values)
    }

    // MARK: Names

    func subjects(at start: Int) -> [PhraseMatch<(subject: SchemaNames.Subject, isExact: Bool)>] {
        start < subjects.count ? subjects[start] : []
    }

    /// The fields that are named, or cued, from a position on.
    func namedFields(at start: Int) -> [PhraseMatch<Int>] {
        subjects(at: start).compactMap {
            $0.map { if case .field(let field) = $0.subject { field } else { nil } }
        }
    }

    private func nameSpans(at start: Int) -> [PhraseSpan] {
        var spans = oppositeFlags(at: start)
        for match in subjects(at: start) {
            let atoms = start..<match.end
            switch match.value.subject {
            case .field(let field):
                spans += spansAfterName(of: field, at: atoms, isExact: match.value.isExact)
                if catalog.fields[field].kind == .flag {
                    spans.append(
                        span(
                            atoms, term(field, [.plain("yes")]),
                            cost: match.value.isExact ? PhraseSpan.Cost.certain : PhraseSpan.Cost.name))
                } else if match.value.isExact {
                    spans.append(PhraseSpan(atoms: atoms, meaning: .field(field), cost: PhraseSpan.Cost.name))
                } else if catalog.fields[field].kind == .date {
                    // The "arriving" of "arriving in Denver at noon" chooses the field for a later date.
                    spans.append(
                        PhraseSpan(atoms: atoms, meaning: .connective(.filler), cost: PhraseSpan.Cost.name))
                }
            case .preset(let preset) where match.value.isExact:
                spans.append(span(atoms, catalog.term(forPreset: preset)))
            case .records where match.value.isExact:
                spans.append(PhraseSpan(atoms: atoms, meaning: .records, cost: PhraseSpan.Cost.connective))
            default: continue
            }
        }
        return spans
    }

    /// "unflagged" for a flag named "flagged", "read" for one named "unread", "out of stock" and "outstanding".
    private func oppositeFlags(at start: Int) -> [PhraseSpan] {
        guard fields.hasFlags else { return [] }
        var atom = phrase.atoms[start]
        let word = atom.text
        var opposites = phrase.lexicon.list(.opposites).flatMap { prefix -> [PhraseMatch<Int>] in
            atom.text = word.hasPrefix(prefix) ? String(word.dropFirst(prefix.count)) : prefix + word
            return fields.names.subjects(in: [atom], at: 0, forms: forms).compactMap {
                if case (.field(let field), true) = $0.value {
                    PhraseMatch(field, end: start + 1)
                } else {
                    nil
                }
            }
        }
        opposites += markers(.lacking, at: start).flatMap(namedFields)
        opposites += phrase.lexicon.superlatives.words(in: phrase.atoms, at: start).compactMap {
            $0.map { fields[$0.concept].first }
        }
        return opposites.filter { catalog.fields[$0.value].kind == .flag }.map {
            var span = span(start..<$0.end, .not(term($0.value, [.plain("yes")])), cost: PhraseSpan.Cost.name)
            span.isOperator = true
            return span
        }
    }

    /// A field's name chooses the field for what follows: "from anna", "due tomorrow", "rating over 4".
    private func spansAfterName(of field: Int, at name: Range<Int>, isExact: Bool) -> [PhraseSpan] {
        // Nothing leads past the "from" of "to go from Boston", or the "but" of "any colour but pink".
        var positions = phrase.positions(skippingFillersFrom: name.upperBound)[...]
        let barrier = positions.firstIndex { position in
            !markers(.but, at: position).isEmpty
                || namedFields(at: position).contains {
                    $0.value != field && catalog.fields[$0.value].kind == catalog.fields[field].kind
                        && (fields[.origin] + fields[.destination]).contains(field)
                }
        }
        if let barrier { positions = positions[...barrier] }
        let following = positions.flatMap {
            position -> [PhraseSpan] in
            switch catalog.fields[field].kind {
            case .category, .tags: valueLists(of: field, at: position)
            case .date: dateSpans(at: position, field: field)
            case .number: dateSpans(at: position, field: field) + amountSpans(at: position, field: field)
            case .text: isExact && position == name.upperBound ? textSpans(of: field, at: position) : []
            case .flag: []
            }
        }
        return following.map { span in
            var span = span
            span.atoms = name.lowerBound..<span.atoms.upperBound
            span.isOperator = span.isOperator || catalog.fields[field].kind.isChoice
            return span
        }
    }

    /// "subject invoice". It costs as much as the word alone, so any other meaning of the word wins.
    private func textSpans(of field: Int, at start: Int) -> [PhraseSpan] {
        guard phrase.isBoundary(start), phrase.verbatim(at: start) == nil else { return [] }
        let atoms = start..<phrase.endOfWord(at: start)
        return [span(atoms, term(field, [.plain(phrase.source(of: atoms))]), cost: PhraseSpan.Cost.unknown)]
    }

}
