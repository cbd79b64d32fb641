/// What the phases of one search share: the schema, the scope, and the batch for their questions.
final class SearchContext {
    let batch = Batch()
    let input: SearchInput
    let resolver: FilterResolver
    /// It learns the labels of entities as answers come in.
    var maker: TokenMaker
    /// The scope's query, as a filter.
    let scope: SearchFilter
    /// The order, with the field's name as the schema spells it.
    let sort: SearchSort?
    /// What each `#name` stands for.
    private var markers: [Term: Term] = [:]
    /// What each value of an entity field stands for, if it is not just an id.
    var readings: [EntityKey: [Term.Value]] = [:]

    var catalog: Catalog { resolver.catalog }
    var strings: SearchStrings { input.options.environment.strings }

    /// - Throws: A ``SearchError`` for a fault in the schema, the scope or the options.
    init(_ input: SearchInput, catalog: Catalog) throws {
        try catalog.validate()
        self.input = input
        let options = input.options
        let maker = TokenMaker(catalog: catalog, environment: options.environment)
        var resolver = FilterResolver(catalog: catalog, environment: options.environment)
        scope = try input.scope.map { resolver.filter(try maker.term(ofScope: $0)) } ?? .everything
        sort = try options.sort.map {
            SearchSort(
                by: catalog.fields[try catalog.requireField($0.field)].name, descending: $0.isDescending)
        }
        if let names = options.searchedFields {
            resolver.searchedFields = try catalog.requireTextFields(names).map { catalog.fields[$0].name }
        }
        resolver.isForgiving = catalog.isForgiving && !options.isExact
        self.resolver = resolver
        self.maker = input.contents.tokens.reduce(maker) { $0.knowing($1.entities) }
    }

    func parse(_ contents: Contents, caret: Int?) throws(SearchWarning) -> ParsedInput {
        try ParsedInput(contents, caret: caret, catalog: catalog, environment: resolver.environment)
    }

    /// The indexes of the fields that free text searches.
    var searchedFields: [Int] {
        input.options.searchedFields == nil
            ? catalog.searchedFields : resolver.searchedFields.compactMap(catalog.field(named:))
    }

    /// Whether every part of `term` fits the schema.
    func fits(_ term: Term) -> Bool { catalog.problems(with: term, in: resolver.environment).isEmpty }

    /// The field of a term that tests one field for values.
    func field(of term: Term?) -> FieldInfo? {
        guard case .field(let name, _) = term else { return nil }
        return catalog.field(named: name).map { catalog.fields[$0] }
    }

    /// Asks which fields hold the value of each `#name` in `term`. One that none holds is text.
    func resolveMarkers(in term: Term) {
        for case .marker(let name) in term.leaves where catalog.preset(named: name) == nil {
            guard markers.updateValue(.marker(name), forKey: .marker(name)) == nil else { continue }
            let candidates = catalog.candidates(forMarker: name)
            batch.counts(candidates.map(resolver.filter)) { [self] counts in
                var held = zip(candidates, counts).filter { $1 != 0 }.map(\.0)
                // Without counts, a declared value is a surer guess than one that a field might have.
                let declared = held.filter { field(of: $0)?.choices.isEmpty == false }
                if counts.contains(nil), !declared.isEmpty { held = declared }
                if !held.isEmpty { markers[.marker(name)] = held.count == 1 ? held[0] : .or(held) }
            }
        }
    }

    func resolved(_ term: Term) -> Term {
        markers.isEmpty && readings.isEmpty
            ? term : term.mapLeaves { markers[$0] ?? resolvingEntities(in: $0) }
    }

    /// What `term` matches within the scope.
    func filter(_ term: Term) -> SearchFilter { .allOf([scope, resolver.filter(resolved(term))]) }

    /// The filter for counting a field's values. An any-of field's own tokens would hide its other values.
    func facetFilter(_ term: Term, field: Int) -> SearchFilter {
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

extension TokenMaker {
    fileprivate func term(ofScope text: String) throws -> Term {
        let query = catalog.parse(text, in: environment)
        if let warning = query.warnings.first(where: { !$0.isAdvice }) {
            throw SearchError("The scope's query “\(text)” is faulty. \(warning)", code: .invalidArgument)
        }
        return token(query.term).term
    }
}
