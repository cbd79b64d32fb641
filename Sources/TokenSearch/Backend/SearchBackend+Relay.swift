// Every back end answers what a source is asked, so an app's server can pass its clients' requests on.

extension SearchBackend {
    /// Returns one page of the records that match. Under a forgiving schema it corrects slips, and says so.
    ///
    /// The request may come from outside: it is checked against the schema and the query limits first.
    /// Its `limit` is not bounded, so a server should set its own maximum.
    public func page(_ request: SearchPageRequest) async throws -> SearchPage<Record> {
        try schema.validate(request.filter)
        guard request.offset >= 0, request.limit >= 0 else {
            throw SearchError("A page's offset and limit cannot be negative.", code: .invalidFilter)
        }
        let end = request.offset + min(request.limit, .max - request.offset)
        var asked = SearchRequest()
        asked.page = .init(
            filter: request.filter, sort: request.sort, ranking: request.filter, range: request.offset..<end,
            cursor: request.cursor)
        asked.slips = schema.catalog.isForgiving ? SearchRequest.Slips(in: request.filter) : nil
        var response = try await checkedAnswer(asked)
        if let slips = asked.slips.take(), let replacements = response.aggregates.replacements {
            var corrected = slips.words
            for index in corrected.indices {
                corrected[index].string = replacements[index] ?? corrected[index].string
            }
            let readings = [corrected, slips.words].map { SearchFilter.allOf($0.map { .text($0) }) }
            asked.page?.filter = slips.filter.and(.any(readings))
            asked.page?.ranking = readings[0]
            response = try await checkedAnswer(asked)
            response.aggregates.correction = corrected.map(\.string).joined(separator: " ")
        }
        let found = response.aggregates
        return SearchPage(
            response.records, total: found.total, nextCursor: found.nextCursor, correction: found.correction)
    }

    /// Returns a field's values among the records that match, or nil if the back end cannot tell.
    ///
    /// The request may come from outside: it is checked against the schema and the query limits first.
    public func values(_ request: SearchValuesRequest) async throws -> [SearchValueCount]? {
        try schema.validate(request.filter)
        let field = try schema.catalog.requireField(request.field)
        guard schema.catalog.fields[field].kind.isChoice else {
            throw SearchError("“\(request.field)” is no category or tags field.", code: .invalidFilter)
        }
        guard request.limit >= 0, request.text.utf8.count <= Parser.maximumBytes else {
            throw SearchError("The request has a negative limit, or too much text.", code: .invalidFilter)
        }
        var asked = SearchRequest()
        asked.facets = [
            .init(
                field: field, filter: request.filter, pattern: TextPattern(request.text, .anywhere),
                typed: request.text, limit: request.limit)
        ]
        guard var values = try await checkedAnswer(asked).aggregates.facets[0] else { return nil }
        if schema.catalog.fields[field].isEntity { values = Aggregates.ValueCount.entities(in: values) }
        return values.map {
            SearchValueCount($0.value, count: $0.knownCount, label: $0.label, detail: $0.detail)
        }
    }

    /// Returns the number of records that match each filter, or nil if the back end cannot tell.
    ///
    /// The filters may come from outside: they are checked against the schema and the query limits first.
    public func counts(_ filters: [SearchFilter]) async throws -> [Int]? {
        guard filters.count <= Parser.maximumTerms else {
            throw SearchError(
                "More than \(Parser.maximumTerms) filters cannot be counted at once.", code: .invalidFilter)
        }
        try filters.forEach(schema.validate)
        var asked = SearchRequest()
        asked.counts = filters
        let counts = try await checkedAnswer(asked).aggregates.counts.compactMap { $0 }
        return counts.count == filters.count ? counts : nil
    }
}

extension SearchRequest.Slips {
    /// The forgiving words that `filter` requires; nil if it has none.
    fileprivate init?(in filter: SearchFilter) {
        var words: [SearchFilter.Text] = []
        var rest: [SearchFilter] = []
        for part in filter.requirements {
            if case .text(let text) = part, text.isForgiving {
                if text.string.hasLetters { words.append(text) }
            } else {
                rest.append(part)
            }
        }
        guard !words.isEmpty else { return nil }
        self.init(words: words, filter: .allOf(rest))
    }
}
