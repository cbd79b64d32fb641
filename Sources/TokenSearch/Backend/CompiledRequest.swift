/// A ``SearchRequest`` as the built-in back ends run it.
///
/// Text is compared by its folded UTF-8 bytes throughout, and a value that folds to nothing
/// is no value.
package struct CompiledRequest: Sendable {
    /// One key of an order. Records with no value come last in both directions.
    package enum Key: Equatable, Sendable {
        /// Only a number that follows it has a say, as the ``Relevance/rank``.
        case relevance(Relevance)
        case number(field: Int, Measure, descending: Bool)
        /// Tags sort by their least value.
        case text(field: Int, Collation, descending: Bool)
    }

    /// The records at `range` in the order, with ties in source order; and the total.
    package struct Page: Sendable {
        package var filter: CompiledFilter
        package var order: [Key]
        /// The upper bound may be `Int.max`.
        package var range: Range<Int>
    }

    /// The values of a category or tags field among the matching records, each with its number of records.
    ///
    /// With a pattern, only the values that match it. They come in ``FacetOrder``.
    package struct Facet: Hashable, Sendable {
        package var field: Int
        package var filter: CompiledFilter
        package var pattern: TextPattern?
        /// Other spellings of the pattern. The values that only these match come last.
        package var otherPatterns: [TextPattern] = []
        /// May be `Int.max`.
        package var limit: Int
        /// A number field to add up for each value.
        package var summedField: Int?

        package init(field: Int, filter: CompiledFilter, pattern: TextPattern? = nil, limit: Int) {
            self.field = field
            self.filter = filter
            self.pattern = pattern
            self.limit = limit
        }
    }

    package struct Summary: Sendable {
        package var question: Summarizing
        package var filter: CompiledFilter
    }

    package var pages: [Page] = []
    package var counts: [CompiledFilter] = []
    package var facets: [Facet] = []
    package var summaries: [Summary] = []
    /// Nil where no word can have a typo.
    package var typos: [TypoSearch?] = []

    package init() {}
}

extension SearchRequest {
    /// - Throws: A ``SearchError`` if a filter or the sort does not fit the schema.
    package func compiled(for catalog: Catalog) throws -> CompiledRequest {
        try compiled(by: FilterCompiler(catalog: catalog))
    }

    package func compiled(by compiler: FilterCompiler) throws -> CompiledRequest {
        // Neighbouring parts mostly share a filter, as the facets of one suggestion do.
        var last = (filter: SearchFilter.everything, compiled: CompiledFilter.everything)
        func compile(_ filter: SearchFilter) throws -> CompiledFilter {
            if filter != last.filter { last = (filter, try compiler.compile(filter)) }
            return last.compiled
        }
        var request = CompiledRequest()
        request.pages = try pages.map {
            .init(filter: try compile($0.filter), order: try $0.order(compiler), range: $0.range)
        }
        request.counts = try counts.map(compile)
        request.facets = try facets.map { try $0.compiled(filter: compile($0.filter), by: compiler) }
        request.summaries = try summaries.map { .init(question: $0.question, filter: try compile($0.filter)) }
        request.typos = try typos.map {
            let words = try compiler.words(of: $0.words)
            let hasBlank = words.contains { $0?.letters.isEmpty != false }
            return hasBlank
                ? nil
                : TypoSearch(
                    words: words.compactMap { $0 }, filter: try compile($0.filter), compiler: compiler)
        }
        return request
    }
}

extension SearchRequest.Page {
    fileprivate func order(_ compiler: FilterCompiler) throws -> [CompiledRequest.Key] {
        let fields = compiler.catalog.fields
        let keys = try compiler.catalog.checked(sort)?.keys ?? []
        var order: [CompiledRequest.Key] = []
        for (place, key) in (keys.isEmpty ? [.relevance] : keys).enumerated() {
            guard key != .relevance else {
                guard var relevance = try compiler.relevance(of: ranking, isFinished: isFinished) else {
                    continue
                }
                relevance.isPartial = isPartial
                if let next = keys.dropFirst(place + 1).first,
                    let field = compiler.catalog.field(named: next.field),
                    !fields[field].kind.holdsText, fields[field].measure(from: nil) == .value
                {
                    relevance.rank = Relevance.Rank(field: field, isDescending: next.isDescending)
                }
                return order + [.relevance(relevance)]
            }
            let field = try compiler.catalog.requireField(key.field)
            if fields[field].kind.holdsText {
                order.append(.text(field: field, .of(language), descending: key.isDescending))
            } else if let measure = fields[field].measure(from: origin) {
                order.append(.number(field: field, measure, descending: key.isDescending))
            }
        }
        return order
    }
}

extension SearchRequest.Facet {
    package func compiled(filter: CompiledFilter, by compiler: FilterCompiler) throws -> CompiledRequest.Facet
    {
        var facet = CompiledRequest.Facet(field: field, filter: filter, pattern: pattern, limit: limit)
        facet.summedField = summedField
        guard let typed, let place = pattern?.place else { return facet }
        if compiler.folding != TextNormalizer.version {
            facet.pattern = compiler.pattern(typed, place) ?? pattern
        }
        guard let forgivingLanguage else { return facet }
        let text = SearchFilter.Text(
            typed, fields: compiler.catalog.searchedNames, isForgiving: true, language: forgivingLanguage)
        let patterns = try compiler.words(of: [text])[0]?.patterns(in: compiler.catalog.fields[field]) ?? []
        facet.otherPatterns = patterns.dropFirst().map { $0.at(min($0.place, place)) }
        return facet
    }
}
