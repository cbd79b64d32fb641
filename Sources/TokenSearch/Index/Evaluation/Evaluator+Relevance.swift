extension Evaluator {
    /// Fills the page in the order that ``Relevance`` defines.
    ///
    /// Better tiers are used up first, so a full page spares the work of all worse ones.
    func rank(by relevance: Relevance, _ page: inout PageBuilder) {
        // Filtering has looked these patterns up already, and most find nothing in most dictionaries.
        let isIdle = store.fields.indices.map { field in
            store.fields[field].kind.isChoice && !relevance.isPartial
                && relevance.highlights(in: field, of: store.fields).allSatisfy {
                    codes(matching: $0, field: field).isEmpty
                }
        }
        let longFields = store.longFields
        for (place, tier) in relevance.tiers(in: store.fields, longFields: longFields).enumerated()
        where page.missing > 0 {
            defer { page.score(Double(1000 - place)) }
            for field in tier.fields where page.missing > 0 && !isIdle[field] {
                let patterns = tier.patterns(field)
                guard !patterns.isEmpty else { continue }
                if store.fields[field].kind == .text {
                    rankText(field, matching: patterns, by: relevance.rank, &page)
                } else {
                    rankCodes(field, matching: patterns, by: relevance.rank, &page)
                }
            }
        }
        guard page.missing > 0 else { return }
        if relevance.usesBM25(in: store.fields, longFields: longFields) {
            rankByBM25(relevance, longFields: longFields, &page)
        } else if relevance.isScored {
            rankByCost(relevance, skipping: isIdle, &page)
        } else if let rank = relevance.rank {
            page.take(
                first(
                    page.missing, of: page.unranked,
                    by: .number(field: rank.field, .value, descending: rank.isDescending)))
        }
    }

    private func rankText(
        _ field: Int, matching patterns: [TextPattern], by rank: Relevance.Rank?, _ page: inout PageBuilder
    ) {
        let best = Locked(TopK(limit: page.missing))
        let unranked = page.unranked
        _ = mapSegments { segment in
            guard !unranked[segment].isEmpty else { return }
            let column = store.segments[segment].columns[field]
            let firstRow = segment * store.tuning.segmentSize
            var positions = column.positions(of: unranked[segment])
            if rank == nil, positions.count > 64 {
                // Once the list is full, only a shorter value gets in.
                let longest = best.withValue { $0.keyLimit(forItemsFrom: firstRow) }
                positions = column.text.rows(thatMayFit: longest, among: positions)
            }
            var found = RowSet()
            for pattern in patterns {
                found = found.union(column.positions(matching: pattern, among: positions))
            }
            guard !found.isEmpty else { return }
            let ranks = rankKeys(rank, firstRow: firstRow)
            best.withValue { best in
                column.text.values.withValues { values in
                    found.visit { position in
                        let length = UInt64(truncatingIfNeeded: values.range(position).count)
                        if let ranks {
                            let row = column.row(at: position)
                            best.offer(firstRow + row, key: ranks.key(row), second: length)
                        } else if length <= best.keyLimit {
                            best.offer(firstRow + column.row(at: position), key: length)
                        }
                    }
                }
            }
        }
        page.take(best.withValue { $0.finish() })
    }

    private func rankCodes(
        _ field: Int, matching patterns: [TextPattern], by rank: Relevance.Rank?, _ page: inout PageBuilder
    ) {
        let codes = patterns.flatMap { self.codes(matching: $0, field: field) }
        guard !codes.isEmpty else { return }
        store.dictionaries[field].foldedValues.withValues { values in
            guard let rank else {
                let byLength = Dictionary(grouping: codes) { values.range(Int($0)).count }.sorted {
                    $0.key < $1.key
                }
                for (_, codes) in byLength where page.missing > 0 {
                    let wanted = CodeSet(codes)
                    page.takeInSourceOrder { segment, rows in
                        let column = store.segments[segment].columns[field]
                        return column.rows(among: rows) { column.positions(withAnyOf: wanted, among: $0) }
                    }
                }
                return
            }
            let wanted = CodeSet(codes)
            var best = TopK(limit: page.missing)
            visitColumns(field, among: page.unranked) { column, positions, firstRow in
                let ranks = rankKeys(rank, firstRow: firstRow)
                let coded = column.codes
                coded.rows(withAnyOf: wanted, among: positions).visit { position in
                    var length = Int.max
                    coded.visitCodes(of: position) {
                        if wanted.contains($0) { length = min(length, values.range(Int($0)).count) }
                    }
                    let row = column.row(at: position)
                    best.offer(firstRow + row, key: ranks?.key(row) ?? 0, second: UInt64(length))
                }
            }
            page.take(best.finish())
        }
    }

    /// The app's rank for the rows of the segment that starts at `firstRow`.
    func rankKeys(_ rank: Relevance.Rank?, firstRow: Int) -> RankKeys? {
        rank.map {
            RankKeys(
                column: store.segments[firstRow / store.tuning.segmentSize].columns[$0.field],
                isDescending: $0.isDescending)
        }
    }
}

/// Turns the numbers of one column into keys that sort in the app's order, with no value last.
struct RankKeys {
    let column: Segment.Column
    let isDescending: Bool

    @inline(__always)
    func key(_ row: Int) -> UInt64 {
        column.number(atRow: row).map { isDescending ? ~$0.sortKey : $0.sortKey } ?? .max
    }
}

extension Segment.Column {
    @inline(__always)
    func number(atRow row: Int) -> Double? {
        guard let position = position(ofRow: row), case let number = numbers.values[position], !number.isNaN
        else { return nil }
        return number
    }

    @inline(__always)
    func position(ofRow row: Int) -> Int? {
        guard let sparseRows else { return row }
        return sparseRows.position(of: UInt16(truncatingIfNeeded: row))
    }
}

extension Double {
    /// An integer that sorts as the number does.
    @inline(__always)
    var sortKey: UInt64 { self < 0 ? ~bitPattern : bitPattern | 1 << 63 }
}
