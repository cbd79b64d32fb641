extension Evaluator {
    /// The matches in an order, from the first up to at least the end of `range`.
    func ranked(_ matches: Matches, upTo range: Range<Int>, by order: [CompiledRequest.Key]) -> PageBuilder {
        guard range.lowerBound > 0, !range.isEmpty else {
            return best(range.count, of: matches.rows, by: order[...])
        }
        if let known = matches.known.withValue({ $0.ranked }), known.order == order,
            known.page.rows.count >= range.upperBound
        {
            return known.page
        }
        // Ranking twice as far keeps the cost of a page the same at any depth.
        let page = best(min(2 * range.upperBound, matches.count), of: matches.rows, by: order[...])
        matches.known.withValue { $0.ranked = (order, page) }
        return page
    }

    /// The first `count` of some rows. There must be that many.
    private func best(_ count: Int, of rows: [RowSet], by order: ArraySlice<CompiledRequest.Key>)
        -> PageBuilder
    {
        var page = PageBuilder(wanted: count, unranked: rows, segmentSize: store.tuning.segmentSize)
        guard count > 0 else { return page }
        guard let key = order.first else {
            page.takeInSourceOrder { _, rows in rows }
            return page
        }
        if case .relevance(let relevance) = key {
            rank(by: relevance, &page)
            page.takeInSourceOrder { _, rows in rows }
            page.score(0)
            return page
        }
        let sorted = first(count, of: rows, by: key)
        page.take(
            order.count == 1 ? sorted : breakingTies(in: sorted, of: rows, by: key, then: order.dropFirst()))
        // The rows without a value are equal too.
        page.rows += best(page.missing, of: page.unranked, by: order.dropFirst()).rows
        return page
    }

    /// Orders each run of rows that `key` leaves equal. The last run may go on among rows that are not listed.
    private func breakingTies(
        in sorted: [Int], of rows: [RowSet], by key: CompiledRequest.Key,
        then rest: ArraySlice<CompiledRequest.Key>
    ) -> [Int] {
        func sets(_ list: some Sequence<Int>) -> [RowSet] {
            var sets = rows.map { _ in RowSet() }
            for row in list.sorted() {
                sets[row / store.tuning.segmentSize].insert(row % store.tuning.segmentSize)
            }
            return sets
        }
        var heads: [Int: UInt64] = [:]
        visitKeys(key, of: sets(sorted)) { row, head in heads[row] = head }
        let compare = comparison(by: key)
        var ordered: [Int] = []
        while ordered.count < sorted.count {
            let first = sorted[ordered.count]
            let run = sorted[ordered.count...].prefix {
                heads[$0] == heads[first] && compare?(first, $0) ?? 0 == 0
            }
            var tied = Array(run)
            if run.endIndex == sorted.count, let wanted = heads[first] {
                tied = []
                visitKeys(key, of: rows) { row, head in
                    if head == wanted, compare?(first, row) ?? 0 == 0 { tied.append(row) }
                }
            }
            ordered += tied.count == 1 ? tied : best(run.count, of: sets(tied), by: rest).rows
        }
        return ordered
    }

    /// The first `count` of the rows that have a value, by a key other than relevance.
    func first(_ count: Int, of rows: [RowSet], by key: CompiledRequest.Key) -> [Int] {
        var topK = TopK(limit: count, compare: comparison(by: key))
        guard case .number(let field, let measure, false) = key, case .distance = measure else {
            visitKeys(key, of: rows) { topK.offer($0, key: $1) }
            return topK.finish()
        }
        // Most places are ruled out by their latitude alone.
        visitColumns(field, among: rows) { column, positions, firstRow in
            column.numbers.values.withUnsafeBufferPointer { values in
                positions.visit { position in
                    guard !values[position].isNaN,
                        measure.lowerBound(of: values[position]).sortKey <= topK.keyLimit
                    else { return }
                    topK.offer(firstRow + column.row(at: position), key: measure.of(values[position]).sortKey)
                }
            }
        }
        return topK.finish()
    }

    /// Gives each row that has a value a number that sorts as the row does, or for text as its start does.
    @inline(__always)
    private func visitKeys(
        _ key: CompiledRequest.Key, of rows: [RowSet], _ body: (_ row: Int, UInt64) -> Void
    ) {
        switch key {
        case .relevance: break
        case .number(let field, let measure, let descending):
            visitNumbers(field, measure, among: rows) { body($0, descending ? ~$1.sortKey : $1.sortKey) }
        case .text(let field, let collation, let descending):
            let flip: UInt64 = descending ? .max : 0
            let ranks = store.fields[field].kind == .text ? [] : ranksOfCodes(field, by: collation)
            visitColumns(field, among: rows) { column, positions, firstRow in
                guard !ranks.isEmpty else {
                    return column.text.visitSortKeys(of: positions, by: collation) {
                        body(firstRow + column.row(at: $0), $1 ^ flip)
                    }
                }
                let codes = column.codes
                positions.visit { position in
                    var least = UInt64.max
                    codes.visitCodes(of: position) { least = min(least, ranks[Int($0)]) }
                    if least < .max { body(firstRow + column.row(at: position), least ^ flip) }
                }
            }
        }
    }

    /// Orders two rows whose text starts alike.
    private func comparison(by key: CompiledRequest.Key) -> ((Int, Int) -> Int)? {
        guard case .text(let field, let collation, let descending) = key, store.fields[field].kind == .text
        else { return nil }
        func sortKey(_ row: Int) -> [UInt8] {
            let (segment, row) = row.quotientAndRemainder(dividingBy: store.tuning.segmentSize)
            let column = store.segments[segment].columns[field]
            return column.text.sortKey(ofRow: column.position(ofRow: row) ?? row, by: collation)
        }
        return { sortKey($0).compare(sortKey($1)) * (descending ? -1 : 1) }
    }

    /// Values that sort alike have the same rank.
    private func ranksOfCodes(_ field: Int, by collation: Collation) -> [UInt64] {
        store.cache.codeRanks.value(for: [field: collation]) {
            let dictionary = store.dictionaries[field]
            let keys = (0..<UInt32(dictionary.count)).map { code in
                let spelling = dictionary.firstSpelling(of: code)
                return collation.key(
                    of: store.fields[field].isEntity ? Entity(stored: spelling).label : spelling)
            }
            var ranks = [UInt64](repeating: 0, count: keys.count)
            let sorted = keys.indices.sorted { keys[$0].lexicographicallyPrecedes(keys[$1]) }
            for (before, code) in zip(sorted, sorted.dropFirst()) {
                ranks[code] = ranks[before] + (keys[code] == keys[before] ? 0 : 1)
            }
            return ranks
        }
    }

    @inline(__always)
    func visitNumbers(
        _ field: Int, _ measure: Measure = .value, among rows: [RowSet], in segment: Int? = nil,
        _ body: (_ row: Int, Double) -> Void
    ) {
        var offsets = ZoneOffsets()
        let isPlain = measure == .value
        visitColumns(field, among: rows, in: segment) { column, positions, firstRow in
            let isSparse = column.sparseRows != nil
            column.numbers.values.withUnsafeBufferPointer { values in
                positions.visit { position in
                    guard !values[position].isNaN else { return }
                    body(
                        firstRow &+ (isSparse ? column.row(at: position) : position),
                        isPlain ? values[position] : measure.of(values[position], &offsets))
                }
            }
        }
    }

    @inline(__always)
    func visitColumns(
        _ field: Int, among rows: [RowSet], in segment: Int? = nil,
        _ body: (Segment.Column, _ positions: RowSet, _ firstRow: Int) -> Void
    ) {
        for segment in segment.map({ $0..<$0 + 1 }) ?? rows.indices where !rows[segment].isEmpty {
            let column = store.segments[segment].columns[field]
            body(column, column.positions(of: rows[segment]), segment * store.tuning.segmentSize)
        }
    }
}
