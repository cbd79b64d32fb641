/// Puts the parts of a request to a source in public terms, and checks what comes back.
struct SourceAdapter<Source: SearchSource>: Sendable {
    /// A source is never asked for more records at once, so it can pass the limit on to its server.
    private static var largestPage: Int { 1000 }

    let source: Source

    func answer(_ request: SearchRequest) async throws -> SearchResponse<Source.Record> {
        if let preset = request.page?.filter.closurePreset {
            throw SearchError.closure(preset: preset, refusedBy: "a source")
        }
        async let page = records(request.page)
        async let counts = counts(request.counts)
        async let facets = facets(request.facets)

        var response = SearchResponse<Source.Record>()
        response.aggregates = Aggregates(unknownFor: request)
        if let page = try await page {
            response.records = page.records
            response.aggregates.total = page.total
            response.aggregates.nextCursor = page.nextCursor
            response.aggregates.correction = page.correction
        }
        response.aggregates.counts = try await counts
        response.aggregates.facets = try await facets
        return response
    }

    private func records(_ wanted: SearchRequest.Page?) async throws -> SearchPage<Source.Record>? {
        guard let wanted else { return nil }
        // A server need not be able to say "nothing", so it is not asked to.
        guard wanted.filter != .nothing else { return SearchPage([], total: 0) }
        var request = SearchPageRequest(
            filter: wanted.filter, sort: wanted.sort, offset: wanted.range.lowerBound, cursor: wanted.cursor)
        var records: [Source.Record] = []
        while true {
            request.limit = min(wanted.range.upperBound - request.offset, Self.largestPage)
            var page = try checked(await source.page(request), for: request)
            records += page.records
            request.offset += page.records.count
            request.cursor = page.nextCursor
            let isLast = page.records.isEmpty || request.offset >= page.total ?? .max
            if isLast || records.count >= wanted.range.count || wanted.range.count <= Self.largestPage {
                page.records = records
                return page
            }
            try Task.checkCancellation()
        }
    }

    /// Refuses a page that makes no sense, and fills in the total if this page shows it.
    private func checked(_ page: SearchPage<Source.Record>, for request: SearchPageRequest) throws
        -> SearchPage<Source.Record>
    {
        var page = page
        if let total = page.total, total < 0 { throw nonsense("a total of \(total)") }
        // Records past the limit come again with the next offset, but not after a cursor.
        if page.nextCursor == nil { page.records = Array(page.records.prefix(request.limit)) }
        let end = request.offset + page.records.count
        let showsEnd = page.nextCursor == nil && (page.records.count < request.limit || request.cursor != nil)
        if let total = page.total {
            if !page.records.isEmpty { page.total = max(total, end) }
        } else if showsEnd, !page.records.isEmpty || request.offset == 0 {
            page.total = end
        }
        return page
    }

    private func counts(_ filters: [SearchFilter]) async throws -> [Int?] {
        var counts: [Int?] = filters.map { $0 == .nothing ? 0 : nil }
        let asked = filters.indices.filter { counts[$0] == nil && filters[$0].closurePreset == nil }
        guard !asked.isEmpty, let found = try await source.counts(asked.map { filters[$0] }) else {
            return counts
        }
        guard found.count == asked.count else {
            throw nonsense("\(found.count) counts for \(asked.count) filters")
        }
        for (index, count) in zip(asked, found) {
            guard count >= 0 else { throw nonsense("a count of \(count)") }
            counts[index] = count
        }
        return counts
    }

    private func facets(_ facets: [SearchRequest.Facet]) async throws -> [[Aggregates.ValueCount]?] {
        try await withThrowingTaskGroup(of: (Int, [Aggregates.ValueCount]?).self) { group in
            for (index, facet) in facets.enumerated() { group.addTask { (index, try await values(facet)) } }
            return try await group.reduce(into: facets.map { _ in nil }) { $0[$1.0] = $1.1 }
        }
    }

    private func values(_ facet: SearchRequest.Facet) async throws -> [Aggregates.ValueCount]? {
        guard facet.filter != .nothing else { return [] }
        guard facet.filter.closurePreset == nil else { return nil }
        let field = source.schema.catalog.fields[facet.field]
        let request = SearchValuesRequest(
            field: field.name, filter: facet.filter, text: facet.typed ?? facet.pattern?.text ?? "",
            limit: min(facet.limit, Self.largestPage))
        guard let listed = try await source.values(request) else { return nil }
        var values: [[UInt8]: Aggregates.ValueCount] = [:]
        for item in listed where item.count != 0 {
            guard item.count ?? 0 >= 0 else { throw nonsense("a negative count for “\(item.value)”") }
            let stored =
                field.isEntity
                ? Entity(id: item.value, label: item.label, detail: item.detail).stored : item.value
            let folded = TextNormalizer.fold(stored)
            var value = values[folded] ?? Aggregates.ValueCount(value: stored, count: 0)
            value.count += min(item.count ?? 0, .max - value.count)
            value.isCounted = item.count != nil
            if !folded.isEmpty { values[folded] = value }
        }
        return try facet.compiled(filter: .everything, by: FilterCompiler(catalog: source.schema.catalog))
            .best(of: values)
    }

    private func nonsense(_ what: String) -> SearchError {
        SearchError("The source \(Source.self) returned \(what).", code: .invalidResponse)
    }
}

extension SearchError {
    package static func closure(preset: String, refusedBy backend: String) -> SearchError {
        SearchError(
            "The preset “\(preset)” is a closure, which \(backend) cannot run. Give it a query.",
            code: .unsupportedQuery)
    }
}
