/// Has the facets of one search counted.
final class FacetPlanner {
    private let context: SearchContext
    /// Nil stands for the presets.
    private let fields: [Int?]
    private var facets: [SearchFacet]

    private var catalog: Catalog { context.catalog }
    private var limit: Int { max(context.input.options.facetLimit ?? .max, 0) }

    /// - Throws: A ``SearchError`` for a field whose values cannot be counted.
    init(_ context: SearchContext) throws {
        let catalog = context.catalog
        self.context = context
        fields = try context.input.options.facets.map { name in
            if name == "is", catalog.field(named: name) == nil { return nil }
            let field = try catalog.requireField(name)
            let kind = catalog.fields[field].kind
            guard kind != .text else {
                throw SearchError(
                    "“\(name)” is a text field. Facets need a category, tags, a flag, a number or a date.",
                    code: .invalidArgument)
            }
            return field
        }
        facets = fields.map { index in
            let field = index.map { catalog.fields[$0] }
            return SearchFacet(
                field: field?.name ?? "is", label: field?.label ?? context.strings(.presets),
                icon: field?.icon, color: field?.color)
        }
    }

    func count(in term: Term) {
        for (position, field) in fields.enumerated() {
            facets[position].values = []
            guard let field else {
                countPresets(at: position, in: term)
                continue
            }
            switch catalog.fields[field].kind {
            case .flag:
                let tokens = ["yes", "no"].map { option($0, field: field) }
                countEach(tokens, at: position, among: context.filter(term), chosenIn: term)
            case .date, .number: countRanges(of: field, at: position, in: term)
            default: countValues(of: field, at: position, in: term)
            }
        }
    }

    func finish() -> [SearchFacet] {
        zip(facets, fields).map { facet, field in
            var facet = facet
            let kind = field.map { catalog.fields[$0].kind }
            let isEntity = field.map { catalog.fields[$0].isEntity } ?? false
            // Ranges keep their order.
            if kind == .date || kind == .number { return facet }
            // Declared values without counts keep the order that the app gave them.
            if facet.values.allSatisfy(\.isCounted) {
                let keyed = facet.values.map {
                    (
                        FacetOrder(
                            count: $0.count, folded: TextNormalizer.fold(isEntity ? $0.label : $0.value)), $0
                    )
                }
                facet.values = keyed.sorted { $0.0 < $1.0 }.map(\.1)
            }
            facet.values = facet.values.enumerated().filter { $0 < limit || $1.isChosen }.map(\.element)
            return facet
        }
    }

    // MARK: Counting

    /// A value that the menu can show.
    private struct Option {
        var value: String
        var label: String
        var token: SearchToken
        var detail: String?
    }

    private func option(_ value: String, field: Int) -> Option {
        let info = catalog.fields[field]
        let value = info.choice(value)?.value ?? value
        return Option(
            value: value, label: context.maker.label(of: value, in: info),
            token: context.maker.token(field: field, value: value))
    }

    private func add(_ option: Option, count: Int?, isChosen: Bool, at position: Int) {
        // A late answer to the search before a correction may have listed the value already.
        if isChosen { facets[position].values.removeAll { $0.id == option.token.id } }
        facets[position].values.append(
            SearchFacet.Value(
                value: option.value, label: option.label, detail: option.detail, count: count ?? 0,
                isCounted: count != nil,
                isChosen: isChosen, token: option.token))
    }

    private func countPresets(at position: Int, in term: Term) {
        let options = catalog.presets.enumerated().map { index, preset in
            Option(
                value: preset.name, label: preset.label,
                token: context.maker.token(catalog.term(forPreset: index)))
        }
        countEach(options, at: position, among: context.filter(term), chosenIn: term)
    }

    /// Offers common periods, or round ranges over the numbers, after any others that the query holds.
    private func countRanges(of field: Int, at position: Int, in term: Term) {
        let info = catalog.fields[field]
        let isOwn = { [context] (part: Term) in context.field(of: part)?.name == info.name }
        func count(_ offered: [Term.Value]) {
            let labels = ValueLabels(field: info, environment: context.maker.environment)
            var chosen: [Term.Value] = []
            for case .field(_, let values) in term.parts.filter(isOwn) { chosen += values }
            var listed = Set<String>()
            let options = (chosen.filter { !offered.contains($0) } + offered).map { value in
                Option(
                    value: value.description,
                    label: labels.decadeLabel(for: value) ?? labels.label(for: value),
                    token: context.maker.token(.field(info.printedName, [value])))
            }
            let distinct = options.filter { listed.insert($0.token.id).inserted }
            countEach(distinct, at: position, among: context.filter(term), chosenIn: term)
        }
        guard info.kind == .number else { return count(ValueLabels.commonDates) }
        // The field's own tokens are left out, so that the ranges do not change when one is ticked.
        let others = context.filter(.group(term.parts.filter { !isOwn($0) }))
        context.batch.extent(.init(field: field, filter: others)) { extent in
            count(
                extent.map {
                    info.isDeclaredAsYears ? Term.Value.decades(in: $0) : Term.Value.usefulRanges(in: $0)
                } ?? [])
        }
    }

    private func countValues(of field: Int, at position: Int, in term: Term) {
        let filter = context.facetFilter(term, field: field)
        let chosen = context.chosenValues(in: term, field: field)
        let info = catalog.fields[field]
        let chosenKeys = Set(chosen.map(info.key))
        context.values(.init(field: field, filter: filter, limit: limit)) { [self] found in
            var listed = Set<String>()
            guard let found else {
                let values = (catalog.fields[field].choices.map(\.value) + chosen).filter {
                    listed.insert(info.key(of: $0)).inserted
                }
                return countEach(
                    values.map { option($0, field: field) }, at: position, among: filter, chosenIn: term)
            }
            for value in found {
                let isChosen = !chosen.isEmpty && chosenKeys.contains(info.key(of: value.value))
                if isChosen { listed.insert(info.key(of: value.value)) }
                var option = option(value.value, field: field)
                option.detail = value.detail
                add(
                    option, count: value.knownCount, isChosen: isChosen,
                    at: position)
            }
            for value in chosen where listed.insert(info.key(of: value)).inserted {
                countChosen(value, field: field, at: position, among: filter)
            }
        }
    }

    /// A chosen value may be past the limit, or at zero, where only the unfiltered data knows its spelling.
    private func countChosen(_ typed: String, field: Int, at position: Int, among filter: SearchFilter) {
        let isEntity = catalog.fields[field].isEntity
        guard let pattern = TextPattern(typed, .whole) else { return }
        var spelling = typed
        if !isEntity {
            context.batch.facet(
                .init(field: field, filter: .everything, pattern: pattern, typed: typed, limit: 1)
            ) { spelling = $0?.first?.value ?? typed }
        }
        let term = Term.field(catalog.fields[field].printedName, [.plain(typed)])
        context.batch.count(filter.and(context.resolver.filter(term))) { [self] count in
            add(option(spelling, field: field), count: count, isChosen: true, at: position)
        }
    }

    /// Counts tokens that are known beforehand, one by one.
    private func countEach(
        _ options: [Option], at position: Int, among filter: SearchFilter, chosenIn term: Term
    ) {
        let chosen = Set(term.parts.flatMap(\.singleValues).map { context.maker.token($0).canonicalQuery })
        for option in options {
            context.batch.count(filter.and(context.resolver.filter(option.token.term))) { [self] count in
                let isChosen = chosen.contains(option.token.canonicalQuery)
                if count != 0 || isChosen { add(option, count: count, isChosen: isChosen, at: position) }
            }
        }
    }
}

extension Term {
    /// A term for each value of a list such as `genre:comedy,drama`, or else the term itself.
    fileprivate var singleValues: [Term] {
        guard case .field(let name, let values) = self else { return [self] }
        return values.map { .field(name, [$0]) }
    }
}
