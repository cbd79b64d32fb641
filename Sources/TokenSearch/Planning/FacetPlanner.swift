/// Has the facets of one search counted.
final class FacetPlanner {
    private let context: SearchContext
    /// Nil stands for the presets.
    private let fields: [Int?]
    private var facets: [SearchFacet]

    init(_ context: SearchContext) throws {
        let catalog = context.catalog
        self.context = context
        fields = try context.input.options.facets.map { name in
            if name == "is", catalog.field(named: name) == nil { return nil }
            let field = try catalog.requireField(name)
            guard case let kind = catalog.fields[field].kind, kind.isChoice || kind == .flag else {
                throw SearchError(
                    "“\(name)” is a \(catalog.fields[field].kind) field. Facets need a category, tags or a flag."
                )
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

    private var limit: Int { max(context.input.options.facetLimit ?? .max, 0) }

    func count(in term: Term) {
        let (catalog, maker) = (context.catalog, context.maker)
        for (position, field) in fields.enumerated() {
            guard let field else {
                let values = catalog.presets.enumerated().map {
                    ($1.name, $1.label, maker.token(catalog.term(forPreset: $0)))
                }
                count(values, at: position, in: term)
                continue
            }
            let info = catalog.fields[field]
            func described(_ value: String) -> (String, String, SearchToken) {
                (value, maker.label(of: value, in: info), maker.token(field: field, value: value))
            }
            guard info.kind.isChoice else {
                count(["yes", "no"].map(described), at: position, in: term)
                continue
            }
            let filter = context.facetFilter(term, field: field)
            let chosen = Dictionary(context.chosenValues(in: term, field: field).map { ($0.folded, $0) }) {
                first, _ in first
            }
            func add(_ value: String, count: Int) {
                let (value, label, token) = described(info.choice(value)?.value ?? value)
                let isChosen = !chosen.isEmpty && chosen[value.folded] != nil
                facets[position].values.append(
                    .init(value: value, label: label, count: count, isChosen: isChosen, token: token))
            }
            context.batch.facet(.init(field: field, filter: filter, limit: limit)) { [self] found in
                for value in found { add(value.value, count: value.count) }
                guard !chosen.isEmpty else { return }
                // A chosen value may be past the limit, or at zero, where only the unfiltered data spells it.
                let listed = Set(found.map(\.value.folded))
                for (folded, typed) in chosen where !listed.contains(folded) {
                    guard let pattern = TextPattern(typed, .whole) else { continue }
                    var spelling = typed
                    context.batch.facet(.init(field: field, filter: .everything, pattern: pattern, limit: 1))
                    { spelling = $0.first?.value ?? typed }
                    context.batch.count(.allOf([filter, .text(field: field, pattern)])) {
                        add(spelling, count: $0)
                    }
                }
            }
        }
    }

    func finish() -> [SearchFacet] {
        facets.map { facet in
            var facet = facet
            facet.values = facet.values.map { ($0, TextNormalizer.fold($0.value)) }
                .sorted {
                    $0.0.count == $1.0.count ? $0.1.lexicographicallyPrecedes($1.1) : $0.0.count > $1.0.count
                }
                .enumerated().filter { $0.offset < limit || $0.element.0.isChosen }.map(\.element.0)
            return facet
        }
    }

    /// Counts tokens that are known beforehand, one by one.
    private func count(
        _ values: [(value: String, label: String, token: SearchToken)], at position: Int, in term: Term
    ) {
        let chosen = Set(term.parts.map { context.maker.token($0).canonicalQuery })
        let filter = context.filter(term)
        for (value, label, token) in values {
            context.batch.count(.allOf([filter, context.resolver.filter(token.term)])) { [self] count in
                guard case let isChosen = chosen.contains(token.canonicalQuery), count > 0 || isChosen else {
                    return
                }
                facets[position].values.append(
                    .init(value: value, label: label, count: count, isChosen: isChosen, token: token))
            }
        }
    }
}
