extension Evaluator {
    /// The first `count` matches in the given order. There must be that many.
    func best(_ count: Int, of matches: Matches, by order: CompiledRequest.Order) -> [Int] {
        var page = PageBuilder(wanted: count, unranked: matches.rows, segmentSize: store.tuning.segmentSize)
        switch order {
        case .source: break
        case .field(let field, let descending): sort(by: field, descending: descending, &page)
        case .relevance(let relevance): rank(by: relevance, &page)
        }
        page.takeInSourceOrder { _, rows in rows }
        return page.rows
    }

    /// Ranks the rows that have a value. The rest are left for the end.
    func sort(by field: Int, descending: Bool, _ page: inout PageBuilder) {
        let kind = store.fields[field].kind
        let flip: UInt64 = descending ? .max : 0
        var topK = TopK(limit: page.missing)
        if kind == .text {
            // The key is a value's first eight bytes, and the whole values settle ties.
            topK = TopK(limit: page.missing) { [self] in
                text(field, row: $0).compare(text(field, row: $1)) * (descending ? -1 : 1)
            }
        }
        let ranks = kind.isChoice ? ranksOfCodes(field) : []
        visitColumns(field, among: page.unranked) { column, positions, firstRow in
            let codes = column.codes
            column.text.values.withValues { text in
                positions.visit { position in
                    var key: UInt64?
                    if kind == .text {
                        let head = text[position].prefix(8)
                        if !head.isEmpty {
                            key = head.reduce(0) { $0 << 8 | UInt64($1) } << (64 - 8 * head.count)
                        }
                    } else if kind.isChoice {
                        codes.visitCodes(of: position) { key = min(key ?? .max, ranks[Int($0)]) }
                    } else if case let number = column.numbers.values[position], !number.isNaN {
                        key = number.sortKey
                    }
                    if let key { topK.offer(firstRow + column.row(at: position), key: key ^ flip) }
                }
            }
        }
        page.take(topK.finish())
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
