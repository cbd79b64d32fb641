extension Evaluator {
    func valueCounts(_ facet: CompiledRequest.Facet) -> [Aggregates.ValueCount] {
        let field = facet.field
        // Most typed words are in no value, and then the filter is never run.
        let others = facet.otherPatterns.flatMap { codes(matching: $0, field: field) }
        if let pattern = facet.pattern, others.isEmpty, codes(matching: pattern, field: field).isEmpty {
            return []
        }
        let counts = tally(field, of: matches(facet.filter))
        let dictionary = store.dictionaries[field]
        // These steps give the values in `FacetOrder`, without ordering those past the limit.
        let places = TextPattern.Place.allCases.filter { $0 <= facet.pattern?.place ?? .whole }
        var listed: [Int] = []
        for place in places + (others.isEmpty ? [] : [nil]) where listed.count < facet.limit {
            let candidates = facet.pattern.map { pattern in
                place.map { codes(matching: pattern.at($0), field: field) } ?? Array(Set(others))
            }
            // A looser place finds the same values again.
            let taken = CodeSet(listed.map { UInt32($0) })
            listed += dictionary.foldedValues.withValues { values in
                var topK = TopK(limit: facet.limit - listed.count) { values[$0].compare(values[$1]) }
                for code in candidates ?? Array(1..<UInt32(counts.count))
                where counts[Int(code)] > 0 && !taken.contains(code) {
                    topK.offer(Int(code), key: UInt64(Int32.max - counts[Int(code)]))
                }
                return topK.finish()
            }
        }
        return listed.map {
            Aggregates.ValueCount(value: dictionary.spelling(of: UInt32($0)), count: Int(counts[$0]))
        }
    }

    /// The number of matches that have each code.
    private func tally(_ field: Int, of matches: Matches) -> [Int32] {
        let totals = store.dictionaries[field].counts
        guard matches.count < store.liveCount else { return totals }
        if let known = matches.tallies.withValue({ $0[field] }) { return known }
        // When most rows match, taking the others off the totals is less work.
        let isMost = matches.count * 2 > store.liveCount
        var counts = isMost ? totals : [Int32](repeating: 0, count: totals.count)
        let rows = isMost ? zip(everything.rows, matches.rows).map { $0.subtracting($1) } : matches.rows
        visitColumns(field, among: rows) { column, positions, _ in
            column.codes.tally(positions, by: isMost ? -1 : 1, into: &counts)
        }
        matches.tallies.withValue { $0[field] = counts }
        return counts
    }

    func extent(_ request: CompiledRequest.Extent) -> ClosedRange<Double>? {
        var extent = (least: Double.infinity, greatest: -Double.infinity)
        visitColumns(request.field, among: matches(request.filter).rows) { column, positions, _ in
            column.numbers.widen(&extent, toHold: positions)
        }
        return extent.least <= extent.greatest ? extent.least...extent.greatest : nil
    }

    func nearestWord(_ request: CompiledRequest.Respelling) -> String? {
        let matches = matches(request.filter)
        for stage in request.spelling.stages {
            let sieve = SpellingSieve(stage)
            var spelling = stage
            for field in request.fields where store.fields[field].kind == .text {
                let found = mapSegments(rows: matches.count) { segment in
                    let column = store.segments[segment].columns[field]
                    var spelling = stage
                    let unseen = column.text.offerWords(
                        of: column.positions(of: matches.rows[segment]), to: &spelling)
                    let positions = sieve.rows(of: column.text, among: unseen)
                    column.text.values.withValues { values in
                        positions.visit { spelling.consider(values[$0]) }
                    }
                    return spelling
                }
                for other in found { spelling.merge(other) }
            }
            for field in request.fields where store.fields[field].kind.isChoice {
                let dictionary = store.dictionaries[field]
                let codes = dictionary.codes { sieve.rows(of: $0, among: RowSet(allBelow: $0.values.count)) }
                dictionary.foldedValues.withValues { values in
                    for code in codes.lazy.map(Int.init) {
                        spelling.consider(values[code], times: Int(tally(field, of: matches)[code]))
                    }
                }
            }
            if let word = spelling.nearest { return word }
        }
        return nil
    }
}

/// Narrows a column to the values that may hold a near word.
private struct SpellingSieve {
    private let clues: [[TextPattern]]
    private let letters: [TextPattern]
    private let allowedEdits: Int

    init(_ spelling: Spelling) {
        (clues, letters, allowedEdits) = (
            spelling.sharpClues, spelling.distinctLetters, spelling.allowedEdits
        )
    }

    func rows(of column: TextColumn, among rows: RowSet) -> RowSet {
        let candidates = clues.reduce(RowSet()) { found, clue in
            found.union(clue.reduce(rows) { column.rows(matching: $1, among: $0) })
        }
        guard allowedEdits > 1, candidates.count * 128 > column.values.count else { return candidates }
        // `lacking[n]` holds the rows that lack at most n of the letters so far.
        var lacking = Array(repeating: candidates.asBitset, count: allowedEdits + 1)
        for letter in letters {
            let having = column.rows(thatMayMatch: letter, among: rows).asBitset
            for count in lacking.indices.reversed() {
                lacking[count] = lacking[count].intersection(having).union(
                    count > 0 ? lacking[count - 1] : RowSet())
            }
        }
        return lacking[allowedEdits]
    }
}
