extension Evaluator {
    func valueCounts(_ facet: CompiledRequest.Facet) -> [Aggregates.ValueCount] {
        let field = facet.field
        // Most typed words are in no value, and then the filter is never run.
        let others = facet.otherPatterns.flatMap { codes(matching: $0, field: field) }
        if let pattern = facet.pattern, others.isEmpty, codes(matching: pattern, field: field).isEmpty {
            return []
        }
        let matches = matches(facet.filter)
        let counts = tally(field, of: matches)
        let foldedValues = store.dictionaries[field].foldedValues
        // These steps give the values in `FacetOrder`, without ordering those past the limit.
        let places = TextPattern.Place.allCases.filter { $0 <= facet.pattern?.place ?? .whole }
        var listed: [Int] = []
        for place in places + (others.isEmpty ? [] : [nil]) where listed.count < facet.limit {
            let candidates = facet.pattern.map { pattern in
                place.map { codes(matching: pattern.at($0), field: field) } ?? Array(Set(others))
            }
            guard candidates != [] else { continue }
            // A looser place finds the same values again.
            let taken = CodeSet(listed.map { UInt32($0) })
            listed += foldedValues.withValues { values in
                var topK = TopK(limit: facet.limit - listed.count) { values[$0].compare(values[$1]) }
                for code in candidates ?? Array(1..<UInt32(counts.count))
                where counts[Int(code)] > 0 && !taken.contains(code) {
                    topK.offer(Int(code), key: UInt64(Int32.max - counts[Int(code)]))
                }
                return topK.finish()
            }
        }
        let sums = facet.summedField.map { self.sums(of: $0, by: field, among: matches, for: listed) }
        return listed.enumerated().map { place, code in
            var value = Aggregates.ValueCount(
                value: spelling(of: UInt32(code), field: field, in: matches), count: Int(counts[code]))
            value.sum = sums?[place].value
            return value
        }
    }

    /// As the first match with the value spells it. Another record's spelling may be another user's.
    private func spelling(of code: UInt32, field: Int, in matches: Matches) -> String {
        let dictionary = store.dictionaries[field]
        let variants = dictionary.variants.variants(of: code)
        guard !variants.isEmpty else { return dictionary.firstSpelling(of: code) }
        for (segment, rows) in zip(store.segments, matches.rows) where !rows.isEmpty {
            let column = segment.columns[field]
            guard
                let first = column.codes.rows(withAnyOf: CodeSet([code]), among: column.positions(of: rows))
                    .first
            else { continue }
            var variant: Int?
            if first < column.variants.rowCount {
                column.variants.visitCodes(of: first) { if variants.contains(Int($0)) { variant = Int($0) } }
            }
            return variant.map(dictionary.variants.spelling) ?? dictionary.firstSpelling(of: code)
        }
        return dictionary.firstSpelling(of: code)
    }

    /// The number of matches that have each code.
    private func tally(_ field: Int, of matches: Matches) -> [Int32] {
        let totals = store.dictionaries[field].counts
        guard matches.count < store.liveCount else { return totals }
        if let known = matches.known.withValue({ $0.tallies[field] }) { return known }
        // When most rows match, taking the others off the totals is less work.
        let isMost = matches.count * 2 > store.liveCount
        var counts = isMost ? totals : [Int32](repeating: 0, count: totals.count)
        let rows = isMost ? zip(everything.rows, matches.rows).map { $0.subtracting($1) } : matches.rows
        visitColumns(field, among: rows) { column, positions, _ in
            column.codes.tally(positions, by: isMost ? -1 : 1, into: &counts)
        }
        matches.known.withValue { $0.tallies[field] = counts }
        return counts
    }

}
