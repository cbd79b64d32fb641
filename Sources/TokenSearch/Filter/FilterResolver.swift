import Foundation

/// Gives terms their meaning under a schema.
package struct FilterResolver: Sendable {
    package let catalog: Catalog
    let environment: SearchEnvironment
    var searchedFields: [Int]

    package init(catalog: Catalog, environment: SearchEnvironment) {
        (self.catalog, self.environment, searchedFields) = (catalog, environment, catalog.searchedFields)
    }

    /// What `term` matches. A part that has problems matches nothing.
    ///
    /// A `#name` that is no preset is text here: only the data can tell whether it is a value.
    package func filter(_ term: Term) -> CompiledFilter {
        switch term {
        case .text(let text): return filter(text: text)
        case .field(let name, let values):
            guard let field = catalog.field(named: name) else { return .nothing }
            return .anyOf(values.compactMap { filter($0, field: field) })
        case .has(let name): return catalog.field(named: name).map { .has(field: $0) } ?? .nothing
        case .lacks(let name): return catalog.field(named: name).map { .not(.has(field: $0)) } ?? .nothing
        case .preset(let name): return filter(preset: name) ?? .nothing
        case .marker(let name): return filter(preset: name) ?? filter(text: "#" + name)
        case .not(let term): return .not(filter(term))
        case .and(let terms): return .allOf(terms.map(filter))
        case .or(let terms): return .anyOf(terms.map(filter))
        case .group(let terms):
            var parts: [[CompiledFilter]] = []
            var partOfField: [Int: Int] = [:]
            for term in terms {
                let field = anyOfField(of: term)
                if let part = field.flatMap({ partOfField[$0] }) {
                    parts[part].append(filter(term))
                } else {
                    if let field { partOfField[field] = parts.count }
                    parts.append([filter(term)])
                }
            }
            return .allOf(parts.map(CompiledFilter.anyOf))
        }
    }

    /// The field of a term that combines with its siblings as any-of.
    func anyOfField(of term: Term) -> Int? {
        guard case .field(let name, _) = term, let field = catalog.field(named: name) else { return nil }
        return catalog.fields[field].isAnyOf ? field : nil
    }

    /// Says, for the user, which parts of `term` do not fit the schema.
    func problems(_ term: Term) -> [String] {
        let strings = environment.strings
        switch term {
        case .text, .marker: return []
        case .preset(let name):
            return catalog.preset(named: name) == nil ? [strings(.unknownPreset, name)] : []
        case .has(let name), .lacks(let name):
            return catalog.field(named: name) == nil ? [strings(.unknownField, name)] : []
        case .field(let name, let values):
            guard let field = catalog.field(named: name) else { return [strings(.unknownField, name)] }
            let info = catalog.fields[field]
            return values.filter { filter($0, field: field) == nil }.map { value in
                let key: SearchStrings.Key =
                    info.kind == .number ? .notANumber : info.kind == .date ? .notADate : .notAChoice
                let choices = info.kind == .flag ? ["yes", "no"] : info.choices.map(\.value)
                return strings(key, name, value.text ?? value.description, strings.join(choices, with: .list))
            }
        case .not, .group, .and, .or: return term.leaves.flatMap(problems)
        }
    }

    // MARK: Ranking

    /// What to rank by, best group first: the typed words as one phrase, then each on its own.
    func rankingTerms(_ term: Term) -> [[RankingTerm]] {
        var words: [String] = []
        var rankingTerms: [RankingTerm] = []
        func collect(_ term: Term) {
            switch term {
            case .text(let text):
                words.append(text)
                rankingTerms += self.rankingTerms(text: text)
            case .field(let name, _):
                guard catalog.field(named: name).map({ catalog.fields[$0].kind }) == .text else { return }
                for case .text(let field, let pattern) in filter(term).alternatives {
                    rankingTerms.append(RankingTerm(field: field, pattern: pattern))
                }
            case .group(let terms), .and(let terms), .or(let terms): terms.forEach(collect)
            default: return
            }
        }
        collect(term)
        let phrase = words.count > 1 ? self.rankingTerms(text: words.joined(separator: " ")) : []
        return [phrase, rankingTerms].filter { !$0.isEmpty }
    }

    private func rankingTerms(text: String) -> [RankingTerm] {
        guard let pattern = TextPattern(text, .anywhere) else { return [] }
        return searchedFields.map { RankingTerm(field: $0, pattern: pattern.at(catalog.fields[$0].place)) }
    }

    // MARK: Leaves

    private func filter(text: String) -> CompiledFilter {
        let rankingTerms = rankingTerms(text: text)
        if rankingTerms.isEmpty, text.folded.isEmpty { return .everything }
        var filters: [CompiledFilter] = []
        for needle in rankingTerms {
            filters.append(.text(field: needle.field, needle.pattern))
            // People type what they see, so an enum's label finds its value too.
            for choice in catalog.fields[needle.field].choices
            where needle.pattern.bestPlace(in: choice.foldedLabel) != nil {
                filters.append(
                    .text(field: needle.field, TextPattern(bytes: choice.foldedValue, place: .whole)))
            }
        }
        return .anyOf(filters)
    }

    private func filter(preset name: String) -> CompiledFilter? {
        guard let index = catalog.preset(named: name) else { return nil }
        let preset = catalog.presets[index]
        // A preset means the same in every scope.
        let resolver = FilterResolver(catalog: catalog, environment: environment)
        return preset.query == nil ? .closure(preset: index) : preset.term.map(resolver.filter) ?? .nothing
    }

    /// Nil when the value does not fit the field.
    private func filter(_ value: Term.Value, field: Int) -> CompiledFilter? {
        let info = catalog.fields[field]
        guard info.kind.holdsText else {
            return value.interval(as: info.kind, in: environment).map {
                $0.isEmpty ? .nothing : .range(field: field, $0)
            }
        }
        guard let text = value.text else { return nil }
        var place = info.kind == .text && value == .plain(text) ? info.place : .whole
        if value == .prefix(text) { place = .start }
        guard let pattern = TextPattern(text, place) else {
            return place == .whole ? .nothing : .has(field: field)
        }
        if place == .whole, !info.choices.isEmpty, info.choice(text) == nil { return nil }
        return .text(field: field, pattern)
    }
}
