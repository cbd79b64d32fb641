extension Evaluator {
    /// The first `count` matches in the given order. There must be that many.
    func best(_ count: Int, of matches: Matches, by order: CompiledRequest.Order) -> [Int] {
        var ranking = Ranking(wanted: count, unranked: matches.rows, segmentSize: store.tuning.segmentSize)
        switch order {
        case .source: break
        case .field(let field, let descending): sort(by: field, descending: descending, &ranking)
        case .relevance(let groups):
            // Better kinds of match are used up first, so a full page spares the work of all worse ones.
            for group in groups {
                let fields = Dictionary(grouping: group, by: \.field).sorted { $0.key < $1.key }
                for place in TextPattern.Place.allCases {
                    for (field, rankingTerms) in fields where ranking.missing > 0 {
                        let patterns = rankingTerms.filter { place <= $0.pattern.place }.map(\.pattern)
                        if store.fields[field].kind == .text {
                            rankText(field, matching: patterns.map { $0.at(place) }, &ranking)
                        } else {
                            rankCodes(field, matching: patterns, at: place, &ranking)
                        }
                    }
                }
            }
        }
        ranking.takeInSourceOrder { _, rows in rows }
        return ranking.rows
    }

    private func rankText(_ field: Int, matching patterns: [TextPattern], _ ranking: inout Ranking) {
        guard !patterns.isEmpty else { return }
        var shortest = TopK(limit: ranking.missing)
        visitColumns(field, among: ranking.unranked) { column, positions, firstRow in
            // Once the list is full, only a shorter value gets in.
            let positions = column.text.rows(thatMayFit: max(shortest.keyLimit, 1) - 1, among: positions)
            for (index, pattern) in patterns.enumerated() {
                var found = column.text.rows(matching: pattern, among: positions)
                for earlier in patterns[..<index] {
                    found = found.subtracting(column.text.rows(matching: earlier, among: found))
                }
                column.text.values.withValues { values in
                    found.visit { position in
                        let length = UInt64(truncatingIfNeeded: values.range(position).count)
                        if length <= shortest.keyLimit {
                            shortest.offer(firstRow + column.row(at: position), key: length)
                        }
                    }
                }
            }
        }
        ranking.take(shortest.finish())
    }

    private func rankCodes(
        _ field: Int, matching patterns: [TextPattern], at place: TextPattern.Place, _ ranking: inout Ranking
    ) {
        let codes = patterns.flatMap { pattern in
            place != .whole && self.codes(matching: pattern, field: field).isEmpty
                ? [] : self.codes(matching: pattern.at(place), field: field)
        }
        guard !codes.isEmpty else { return }
        let values = store.dictionaries[field].foldedValues
        for (_, codes) in Dictionary(grouping: codes, by: { values[Int($0)].count }).sorted(by: {
            $0.key < $1.key
        }) {
            let wanted = CodeSet(codes)
            ranking.takeInSourceOrder { segment, rows in
                let column = store.segments[segment].columns[field]
                return column.rows(among: rows) { column.codes.rows(withAnyOf: wanted, among: $0) }
            }
            if ranking.missing == 0 { return }
        }
    }

    /// Ranks the rows that have a value. The rest are left for the end.
    private func sort(by field: Int, descending: Bool, _ ranking: inout Ranking) {
        let kind = store.fields[field].kind
        let flip: UInt64 = descending ? .max : 0
        var topK = TopK(limit: ranking.missing)
        if kind == .text {
            // The key is a value's first eight bytes, and the whole values settle ties.
            topK = TopK(limit: ranking.missing) { [self] in
                text(field, row: $0).compare(text(field, row: $1)) * (descending ? -1 : 1)
            }
        }
        let ranks = kind.isChoice ? ranksOfCodes(field) : []
        visitColumns(field, among: ranking.unranked) { column, positions, firstRow in
            column.text.values.withValues { text in
                positions.visit { position in
                    var key: UInt64?
                    if kind == .text {
                        let head = text[position].prefix(8)
                        if !head.isEmpty {
                            key = head.reduce(0) { $0 << 8 | UInt64($1) } << (64 - 8 * head.count)
                        }
                    } else if kind.isChoice {
                        column.codes.visitCodes(of: position) { key = min(key ?? .max, ranks[Int($0)]) }
                    } else if case let number = column.numbers.values[position], !number.isNaN {
                        key = number < 0 ? ~number.bitPattern : number.bitPattern | 1 << 63
                    }
                    if let key { topK.offer(firstRow + column.row(at: position), key: key ^ flip) }
                }
            }
        }
        ranking.take(topK.finish())
    }

    private func text(_ field: Int, row: Int) -> Slice<MappableArray<UInt8>> {
        let (segment, row) = row.quotientAndRemainder(dividingBy: store.tuning.segmentSize)
        let column = store.segments[segment].columns[field]
        return column.text.values[column.sparseRows?.position(of: UInt16(row)) ?? row]
    }

    private func ranksOfCodes(_ field: Int) -> [UInt64] {
        store.dictionaries[field].foldedValues.withValues { values in
            var ranks = [UInt64](repeating: 0, count: values.count)
            let sorted = ranks.indices.sorted { values[$0].lexicographicallyPrecedes(values[$1]) }
            for (rank, code) in sorted.enumerated() { ranks[code] = UInt64(rank) }
            return ranks
        }
    }

    @inline(__always)
    func visitColumns(
        _ field: Int, among rows: [RowSet],
        _ body: (Segment.Column, _ positions: RowSet, _ firstRow: Int) -> Void
    ) {
        for segment in rows.indices where !rows[segment].isEmpty {
            let column = store.segments[segment].columns[field]
            body(column, column.positions(of: rows[segment]), segment * store.tuning.segmentSize)
        }
    }
}

/// A page that is being filled.
private struct Ranking {
    let wanted: Int
    var unranked: [RowSet]
    let segmentSize: Int
    var rows: [Int] = []

    var missing: Int { wanted - rows.count }

    mutating func take(_ found: [Int]) {
        rows += found
        guard missing > 0 else { return }
        for row in found { unranked[row / segmentSize].remove(row % segmentSize) }
    }

    mutating func takeInSourceOrder(_ select: (_ segment: Int, RowSet) -> RowSet) {
        var found: [Int] = []
        let missing = missing
        for segment in unranked.indices where found.count < missing && !unranked[segment].isEmpty {
            select(segment, unranked[segment]).visitWhile({
                found.append(segment * segmentSize + $0)
                return found.count < missing
            })
        }
        take(found)
    }
}
