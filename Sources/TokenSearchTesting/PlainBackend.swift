import TokenSearch

/// Answers requests in the plainest way, one record at a time. Every other back end is compared with it.
package struct PlainBackend<Record: Sendable>: SearchBackend {
    private struct Row {
        var record: Record
        var spellings: [[String]]
        var folded: [[[UInt8]]]
    }

    package let schema: SearchSchema<Record>
    private let rows: [Row]

    package init(_ records: [Record], schema: SearchSchema<Record>) {
        self.schema = schema
        rows = records.map { record in
            let spellings = schema.fields.map { $0.strings(of: record).filter { !$0.folded.isEmpty } }
            return Row(
                record: record, spellings: spellings, folded: spellings.map { $0.map(TextNormalizer.fold) })
        }
    }

    package func answer(_ request: SearchRequest) throws -> SearchResponse<Record> {
        let request = try request.compiled(for: schema.catalog)
        var response = SearchResponse<Record>()
        if let page = request.page {
            let matches = rows(page.filter)
            response.aggregates.total = matches.count
            response.records = sorted(matches, by: page.order).prefix(page.range.upperBound).dropFirst(
                page.range.lowerBound
            ).map(\.record)
        }
        response.aggregates.counts = request.counts.map { rows($0).count }
        response.aggregates.facets = request.facets.map(valueCounts)
        response.aggregates.extents = request.extents.map { extent in
            let numbers = rows(extent.filter).compactMap { schema.fields[extent.field].number(of: $0.record) }
                .sorted()
            return numbers.first.map { $0...numbers[numbers.count - 1] }
        }
        response.aggregates.respellings = request.respellings.map { request in
            var spelling = request.spelling
            for row in rows(request.filter) {
                for value in request.fields.flatMap({ Set(row.folded[$0]) }) {
                    value.withUnsafeBufferPointer { spelling.consider($0) }
                }
            }
            return spelling.nearest
        }
        return response
    }

    private func rows(_ filter: CompiledFilter) -> [Row] { rows.filter { passes($0, filter) } }

    private func passes(_ row: Row, _ filter: CompiledFilter) -> Bool {
        switch filter {
        case .all(let filters): filters.allSatisfy { passes(row, $0) }
        case .any(let filters): filters.contains { passes(row, $0) }
        case .not(let filter): !passes(row, filter)
        case .text(let field, let pattern):
            row.folded[field].contains { Self.place(of: pattern, in: $0) != nil }
        case .range(let field, let range):
            schema.fields[field].number(of: row.record).map(range.contains) ?? false
        case .has(let field): !row.folded[field].isEmpty || schema.fields[field].number(of: row.record) != nil
        case .closure(let preset): schema.presets[preset].test?(row.record) ?? false
        }
    }

    /// The best place of a pattern in a folded value, as its rank; nil if the pattern allows none.
    package static func place(of pattern: TextPattern, in value: [UInt8]) -> Int? {
        let places = value.indices.filter {
            value[$0] == pattern.bytes[0] && value[$0...].starts(with: pattern.bytes)
        }.map { start in
            guard let before = String(utf8: value[..<start]).unicodeScalars.last else {
                return value == pattern.bytes ? 0 : 1
            }
            return Words.separators.contains { $0.contains(before.value) } ? 2 : 3
        }
        return places.filter { $0 <= pattern.place.rawValue }.min()
    }

    private func sorted(_ rows: [Row], by order: CompiledRequest.Order) -> [Row] {
        func key(_ row: Row) -> [Double]? {
            switch order {
            case .source: return []
            case .field(let field, _):
                let least = row.folded[field].min { $0.lexicographicallyPrecedes($1) }
                return least?.map(Double.init) ?? schema.fields[field].number(of: row.record).map { [$0] }
            case .relevance(let groups):
                var keys: [[Int]] = []
                for (group, needles) in groups.enumerated() {
                    for needle in needles {
                        for value in row.folded[needle.field] {
                            if let place = Self.place(of: needle.pattern, in: value) {
                                keys.append([group, place, needle.field, value.count])
                            }
                        }
                    }
                }
                return keys.min { $0.lexicographicallyPrecedes($1) }?.map(Double.init)
            }
        }
        var isDescending = false
        if case .field(_, let descending) = order { isDescending = descending }
        return rows.enumerated().map { (index: $0, key: key($1)) }.sorted { left, right in
            if left.key == right.key { return left.index < right.index }
            guard let first = left.key, let second = right.key else { return right.key == nil }
            return first.lexicographicallyPrecedes(second) != isDescending
        }.map { rows[$0.index] }
    }

    private func valueCounts(_ facet: CompiledRequest.Facet) -> [Aggregates.ValueCount] {
        let values = rows(facet.filter).flatMap { Set($0.folded[facet.field]) }
        var ranked: [(key: [Int], value: [UInt8])] = []
        for (value, count) in Dictionary(values.map { ($0, 1) }, uniquingKeysWith: +) {
            guard let place = facet.pattern.map({ Self.place(of: $0, in: value) }) ?? 0 else { continue }
            ranked.append(([place, -count] + value.map { Int($0) }, value))
        }
        return ranked.sorted { $0.key.lexicographicallyPrecedes($1.key) }.prefix(facet.limit).map {
            key, value in
            let spellings = rows.lazy.flatMap { zip($0.folded[facet.field], $0.spellings[facet.field]) }
            return Aggregates.ValueCount(value: spellings.first { $0.0 == value }?.1 ?? "", count: -key[1])
        }
    }
}
