/// What the parts of one search share: the schema, the scope, and the batch for their questions.
final class SearchContext {
    let batch = Batch()
    let input: SearchInput
    let resolver: FilterResolver
    let maker: TokenMaker
    /// The scope's query, as a filter.
    let scope: CompiledFilter
    /// What the data says each `#name` stands for.
    private var markers: [Term: Term] = [:]

    var catalog: Catalog { resolver.catalog }
    var strings: SearchStrings { input.options.environment.strings }

    init(_ input: SearchInput, catalog: Catalog) throws {
        try catalog.validate()
        let environment = input.options.environment
        var resolver = FilterResolver(catalog: catalog, environment: environment)
        let scope = input.scope.map { catalog.parse($0, in: environment) }
        if let warning = scope?.warnings.first {
            throw SearchError("The scope's query “\(input.scope ?? "")” is faulty. \(warning)")
        }
        let maker = TokenMaker(catalog: catalog, environment: environment)
        self.scope = scope.map { resolver.filter(maker.token($0.term).term) } ?? .everything
        if let names = input.options.searchedFields {
            resolver.searchedFields = try Set(names.map(catalog.requireField)).sorted()
            if let field = resolver.searchedFields.map({ catalog.fields[$0] }).first(where: {
                !$0.kind.holdsText
            }) {
                throw SearchError("Text cannot search the \(field.kind) field “\(field.name)”.")
            }
        }
        (self.input, self.resolver, self.maker) = (input, resolver, maker)
    }

    func parsed(_ contents: Contents) throws(SearchWarning) -> ParsedInput {
        try ParsedInput(contents, caret: input.caret, catalog: catalog, environment: resolver.environment)
    }

    /// Asks which fields hold the value of each `#name` in `term`.
    func resolveMarkers(in term: Term, then proceed: @escaping () -> Void) {
        var candidates: [(marker: Term, term: Term)] = []
        for case .marker(let name) in Set(term.leaves) where catalog.preset(named: name) == nil {
            markers[.marker(name)] = .text("#" + name)
            candidates += catalog.choiceFields.map {
                (.marker(name), .field(catalog.fields[$0].printedName, [.plain(name)]))
            }
        }
        batch.counts(candidates.map { resolver.filter($0.term) }) { [self] counts in
            let found = zip(candidates, counts).filter { $0.1 > 0 }.map(\.0)
            for (marker, terms) in Dictionary(grouping: found, by: \.marker) {
                markers[marker] = terms.count == 1 ? terms[0].term : .or(terms.map(\.term))
            }
            proceed()
        }
    }

    func resolved(_ term: Term) -> Term { markers.isEmpty ? term : term.mapLeaves { markers[$0] ?? $0 } }

    /// What `term` matches within the scope.
    func filter(_ term: Term) -> CompiledFilter { .allOf([scope, resolver.filter(resolved(term))]) }

    /// The filter for counting a field's values. An any-of field's own tokens would hide its other values.
    func facetFilter(_ term: Term, field: Int) -> CompiledFilter {
        filter(.group(resolved(term).parts.filter { resolver.anyOfField(of: $0) != field }))
    }

    /// The values of a field that stand in `term` as positive tokens.
    func chosenValues(in term: Term, field: Int) -> [String] {
        resolved(term).parts.flatMap { part -> [String] in
            guard case .field(let name, let values) = part, catalog.field(named: name) == field else {
                return []
            }
            return values.compactMap { if case .plain(let text) = $0 { text } else { nil } }
        }
    }
}
