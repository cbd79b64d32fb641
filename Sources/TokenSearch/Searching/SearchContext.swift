/// What the stages of one search share: the schema, the scope, and what the names in the query stand for.
struct SearchContext {
    @Indirect private(set) var input: SearchInput
    let resolver: FilterResolver
    /// It learns the labels of entities as answers come in.
    var maker: TokenMaker
    /// The order, with the field's name as the schema spells it.
    private let sort: SearchSort?
    /// What each `#name` stands for.
    var markers: [Term: Term] = [:]
    /// What each value of an entity field stands for, if it is not just an id.
    var entityValues: [EntityKey: [Term.Value]] = [:]
    /// What every result has to match, whatever is typed.
    private let scope: SearchFilter
    /// They are kept apart from the other terms, so that no sibling can widen them.
    private let pinned: [Term]

    var catalog: Catalog { resolver.catalog }
    var strings: SearchStrings { input.options.environment.strings }

    /// - Throws: A ``SearchError`` for a fault in the schema, the scope or the options.
    init(_ input: SearchInput, catalog: Catalog) throws {
        try catalog.validate()
        self.input = input
        let options = input.options
        let maker = TokenMaker(catalog: catalog, environment: options.environment)
        var resolver = FilterResolver(catalog: catalog, environment: options.environment)
        scope = input.narrowing.and(
            try input.scope.map { resolver.filter(try maker.term(ofScope: $0)) } ?? .everything)
        pinned = input.contents.tokens.filter(\.isPinned).map(\.term)
        sort = try catalog.checked(options.sort)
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

    /// The first text field that is searched, whose values are taken for the records' titles.
    var titleField: Int? { searchedFields.first { catalog.fields[$0].kind == .text } }

    func resolved(_ term: Term) -> Term {
        guard !markers.isEmpty || !entityValues.isEmpty else { return term }
        return term.mapLeaves { leaf in
            guard case .field(let name, let values) = leaf else { return markers[leaf] ?? leaf }
            return .field(
                name,
                values.flatMap { value in
                    guard case .plain(let id) = value else { return [value] }
                    return entityValues[EntityKey(field: name, id: id)] ?? [value]
                })
        }
    }

    /// What `term` matches within the scope and the pinned tokens.
    func filter(_ term: Term) -> SearchFilter {
        guard !pinned.isEmpty else { return scope.and(resolver.filter(resolved(term))) }
        let groups = [pinned, term.parts.filter { !pinned.contains($0) }]
        return .allOf([scope] + groups.map { resolver.filter(resolved(.group($0))) })
    }

    func page(of interpretation: Interpretation) -> SearchRequest.Page {
        var page = SearchRequest.Page(
            filter: filter(interpretation.term),
            sort: resolver.sort(in: interpretation.term).map { try? catalog.checked($0) } ?? sort,
            ranking: input.narrowing.and(resolver.rankingFilter(interpretation.rankedTerm)),
            range: input.options.range.clamped(to: 0..<(interpretation.term.limit ?? .max)),
            cursor: input.cursor)
        page.isFinished = input.contents.text.unicodeScalars.last?.isSpace == true
        for key in page.sort?.keys ?? [] {
            guard let field = catalog.field(named: key.field).map({ catalog.fields[$0] }) else { continue }
            if field.kind.holdsText, input.options.collates { page.language = strings.languageCode }
            if field.isLocation { page.origin = resolver.environment.origin }
        }
        return page
    }

    /// The question about a number or date field; nil for a location while the origin is not known.
    func summarizing(_ field: Int) -> Summarizing? {
        catalog.fields[field].measure(from: resolver.environment.origin).map {
            Summarizing(field: field, measure: $0)
        }
    }

    /// What `term` matches without one field's own tokens.
    func filter(_ term: Term, leavingOut field: Int) -> SearchFilter {
        filter(.group(term.parts.filter { self.field(of: $0)?.name != catalog.fields[field].name }))
    }

    /// The filter for counting a field's values. An any-of field's own tokens would hide its other values.
    func facetFilter(_ term: Term, field: Int) -> SearchFilter {
        filter(.group(term.parts.filter { resolver.anyOfField(of: resolved($0)) != field }))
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
        return catalog.hasBlankValue(text) ? .or([]) : token(query.term).term
    }
}
