/// Gives terms their labels, icons and colours, and checks the tokens that come from outside.
struct TokenMaker: Sendable {
    let catalog: Catalog
    let environment: SearchEnvironment

    private var strings: SearchStrings { environment.strings }

    func token(_ term: Term) -> SearchToken {
        let term = term.mapLeaves(resolvingMarker)
        let labels = labels(term)
        var token = SearchToken(labels.long, query: term.description, shortLabel: labels.short)
        (token.term, token.canonicalQuery) = (term, canonicalQuery(term))
        token.id = token.canonicalQuery
        switch term.positive {
        case .field(let name, _), .has(let name), .lacks(let name):
            guard let field = catalog.field(named: name).map({ catalog.fields[$0] }) else { break }
            var choice: FieldInfo.Choice?
            if case .field(_, let values) = term.positive, values.count == 1 {
                choice = values[0].text.flatMap(field.choice)
            }
            (token.field, token.icon, token.color) = (
                field.name, choice?.icon ?? field.icon, choice?.color ?? field.color
            )
        case .preset(let name), .marker(let name):
            let preset = catalog.preset(named: name).map { catalog.presets[$0] }
            (token.icon, token.color) = (preset?.icon, preset?.color)
        default: break
        }
        return token
    }

    func token(field: Int, value: String) -> SearchToken {
        token(.field(catalog.fields[field].printedName, [.plain(value)]))
    }

    /// Reads the query of a token that the app made or stored, and fills in what it left out.
    func adopt(_ foreign: SearchToken) -> SearchToken {
        let lexemes = try? catalog.lex(foreign.query, isToken: true, in: environment)
        let parsed = lexemes.map(Parser.parse) ?? .everything
        // A token with no terms would match everything without saying so.
        let term = parsed == .everything ? .preset(foreign.query.isEmpty ? "?" : foreign.query) : parsed
        var token = token(term)
        token.isValid =
            foreign.isValid
            && catalog.problems(with: term, in: environment).isEmpty
        if parsed == .everything { token.query = foreign.query }
        if !foreign.label.isEmpty { token.labels = foreign.labels }
        (token.icon, token.color) = (foreign.icon ?? token.icon, foreign.color ?? token.color)
        (token.id, token.isPinned) = (foreign.id, foreign.isPinned)
        (token.oppositeLabels, token.payloadJSON) = (foreign.oppositeLabels, foreign.payloadJSON)
        return token
    }

    func negating(_ token: SearchToken) -> SearchToken {
        var negated = token
        negated.term = token.term.negated
        (negated.query, negated.canonicalQuery) = (negated.term.description, canonicalQuery(negated.term))
        negated.labels =
            token.oppositeLabels ?? (token.isNegated ? labels(negated.term) : negating(token.labels))
        negated.oppositeLabels = token.labels
        return negated
    }

    /// The value of a field as users see it.
    func label(of value: String, in field: FieldInfo) -> String {
        switch field.kind {
        case .text: return value
        case .category, .tags: return field.choice(value)?.label ?? value
        case .flag: return Term.Value.flags[value.lowercased()].map { strings($0 ? .yes : .no) } ?? value
        case .date: return Self.namedDates.first { $0.text == value }.map { strings($0.label) } ?? value
        case .number:
            // Long runs of zeros are hard to count. Years stay as they are.
            guard let number = Int(value), number.magnitude >= 10_000 else { return value }
            let units = [(1_000_000_000, "B"), (1_000_000, "M"), (1000, "K")]
            return units.first { number.isMultiple(of: $0.0) }.map { "\(number / $0.0)\($0.1)" } ?? value
        }
    }

    static let namedDates: [(text: String, label: SearchStrings.Key)] = [
        ("today", .today), ("yesterday", .yesterday), ("-0w", .thisWeek), ("-0mo", .thisMonth),
        ("-0y", .thisYear),
    ]

    /// `#name` for a preset or a declared value needs no data to be understood.
    private func resolvingMarker(_ term: Term) -> Term {
        guard case .marker(let name) = term else { return term }
        if let preset = catalog.preset(named: name) { return catalog.term(forPreset: preset) }
        let terms = catalog.fields.compactMap { field in
            field.choice(name).map { Term.field(field.printedName, [.plain($0.value)]) }
        }
        return terms.count == 1 ? terms[0] : term
    }

    func canonicalQuery(_ term: Term) -> String {
        term.mapLeaves { leaf in
            switch leaf {
            case .text(let text): return .text(text.folded)
            case .marker(let name): return .marker(name.folded)
            case .preset(let name): return .preset(Vocabulary.key(name))
            case .field(let name, let values):
                let isFlag = catalog.field(named: name).map { catalog.fields[$0].kind } == .flag
                let folded = values.map { value in
                    guard case .plain(let text) = value else { return value.description.folded }
                    return (isFlag ? Term.Value.flags[text.folded].map { $0 ? "yes" : "no" } : nil)
                        ?? text.folded
                }
                return .field(name, Set(folded).sorted().map(Term.Value.plain))
            default: return leaf
            }
        }
        .description
    }

    // MARK: Labels

    private func labels(_ term: Term) -> SearchToken.Labels {
        func same(_ label: String) -> SearchToken.Labels { .init(long: label, short: label) }
        func fieldLabel(_ name: String) -> String {
            catalog.field(named: name).map { catalog.fields[$0].label } ?? name
        }
        func joined(_ terms: [Term], _ key: SearchStrings.Key) -> SearchToken.Labels {
            let parts = terms.map(bracketedLabels)
            return .init(
                long: strings.join(parts.map(\.long), with: key),
                short: strings.join(parts.map(\.short), with: key))
        }
        switch term {
        case .text(let text): return same(text)
        case .field(let name, let values):
            guard let field = catalog.field(named: name) else { return same(term.description) }
            return labels(values, in: catalog.fields[field])
        case .has(let name): return same(strings(.hasValue, fieldLabel(name)))
        case .lacks(let name): return same(strings(.lacksValue, fieldLabel(name)))
        case .preset(let name), .marker(let name):
            let preset = catalog.preset(named: name).map { catalog.presets[$0] }
            return preset.map { .init(long: $0.label, short: $0.shortLabel) } ?? same(term.description)
        case .not(let term): return negating(bracketedLabels(term))
        case .group(let terms), .and(let terms): return joined(terms, .both)
        case .or(let terms): return joined(terms, .either)
        }
    }

    private func bracketedLabels(_ term: Term) -> SearchToken.Labels {
        let labels = labels(term)
        return term.isCompound ? .init(long: "(\(labels.long))", short: "(\(labels.short))") : labels
    }

    private func negating(_ labels: SearchToken.Labels) -> SearchToken.Labels {
        .init(long: strings(.negated, labels.long), short: strings(.negated, labels.short))
    }

    private func labels(_ values: [Term.Value], in field: FieldInfo) -> SearchToken.Labels {
        let parts = values.map { value in
            switch value {
            case .plain(let text): label(of: text, in: field)
            case .prefix(let text): text + "…"
            case .whole(let text): "=" + text
            case .compared(let sign, let text):
                (sign == .atLeast ? "≥" : sign == .atMost ? "≤" : sign.rawValue) + label(of: text, in: field)
            case .range(let lower, ""): "≥" + label(of: lower, in: field)
            case .range("", let upper): "≤" + label(of: upper, in: field)
            case .range(let lower, let upper): label(of: lower, in: field) + "–" + label(of: upper, in: field)
            }
        }
        let value = strings.join(parts, with: .either)
        let long = strings(.fieldAndValue, field.label, value)
        // "Comedy" speaks for itself, where ">5" does not.
        let isSetFlag = field.kind == .flag && value == strings(.yes)
        return .init(long: long, short: field.kind.isChoice ? value : isSetFlag ? field.label : long)
    }
}
