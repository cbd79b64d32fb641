import Foundation

// Scores rows by BM25F, a word and a field at a time, so that the postings do the finding.
extension Evaluator {
    /// One word in one field.
    private struct Way {
        var field: Int
        var weight: Double
        /// Nil unless the field is long text, the only kind in which further mentions are counted.
        var patterns: (typed: TextPattern, forms: TextPattern)?
        /// The rows with the word as typed, and those with any of its forms.
        var typed: Matches
        var forms: Matches
        /// The other ways to match, the best first.
        var others: [TypedWord.Match]
    }

    /// The rows of one segment that are being scored.
    private struct Candidates {
        let segment: Int
        let rows: RowSet
        /// In order. The other arrays line up with this one.
        var list: [Int] = []
        /// For each of the rows, its place in `list`. Empty if they are so few that searching for it is quicker.
        var places: [UInt16] = []
        var scores: [Double] = []
        /// The weighted mentions of the word in hand: as typed, and in any form.
        var typed: [Double] = []
        var forms: [Double] = []

        /// Turns the mentions of the word in hand into its part of the scores.
        mutating func score(idf: Double) {
            for index in scores.indices where forms[index] > 0 {
                let share =
                    BM25.typedShare * typed[index] / (typed[index] + BM25.k1)
                    + (1 - BM25.typedShare) * forms[index] / (forms[index] + BM25.k1)
                scores[index] += idf * (BM25.k1 + 1) * share
                (typed[index], forms[index]) = (0, 0)
            }
        }
    }

    func rankByBM25(_ relevance: Relevance, longFields: [Int], _ page: inout PageBuilder) {
        let words = relevance.scoredWords.map { word -> (ways: [Way], idf: Double) in
            let ways = ways(of: word, longFields: longFields)
            let holders = Double(
                ways.dropFirst().reduce(ways.first?.forms) { $0?.union($1.forms) }?.count ?? 0)
            return (ways, log(1 + (Double(store.liveCount) - holders + 0.5) / (holders + 0.5)))
        }
        // The app's rank comes before length, so length must not part matches that are otherwise equal.
        let b = relevance.rank == nil || relevance.isPartial ? BM25.b : 0
        let unranked = page.unranked
        // Looking up values is not for several threads, so it is done first.
        let tests = words.map {
            $0.ways.map { way in way.others.map { prepare(.text(field: way.field, $0.pattern)) } }
        }
        let scored = mapSegments { segment -> Candidates in
            var candidates = Candidates(segment: segment, rows: unranked[segment])
            guard !candidates.rows.isEmpty else { return candidates }
            candidates.list.reserveCapacity(candidates.rows.count)
            unranked[segment].visit { candidates.list.append($0) }
            if case let rowCount = store.segments[segment].rowCount, candidates.list.count * 64 > rowCount {
                candidates.places = Array(repeating: 0, count: rowCount)
                candidates.list.indices.visit { candidates.places[candidates.list[$0]] = UInt16($0) }
            }
            let zeros = [Double](repeating: 0, count: candidates.rows.count)
            (candidates.scores, candidates.typed, candidates.forms) = (zeros, zeros, zeros)
            for ((ways, idf), tests) in zip(words, tests) {
                for (way, others) in zip(ways, tests) { add(way, others: others, b: b, to: &candidates) }
                candidates.score(idf: idf)
            }
            return candidates
        }
        var best = TopK(limit: page.missing)
        for candidates in scored where !candidates.rows.isEmpty {
            let firstRow = candidates.segment * store.tuning.segmentSize
            let ranks = rankKeys(relevance.rank, firstRow: firstRow)
            for (row, score) in zip(candidates.list, candidates.scores) {
                // Rounding keeps the order of additions from deciding between equal scores.
                let key = ~UInt64(score * 1e6 + 0.5)
                if key <= best.keyLimit { best.offer(firstRow + row, key: key, second: ranks?.key(row) ?? 0) }
            }
        }
        page.take(best.finish())
        page.scores += best.keys.map { Double(~$0) / 1e6 }
    }

    private func ways(of word: TypedWord, longFields: [Int]) -> [Way] {
        let weights = store.fields.weights
        let patterns = (typed: word.whole, forms: word.forms)
        return word.fields.map { field in
            Way(
                field: field, weight: weights[field], patterns: longFields.contains(field) ? patterns : nil,
                typed: rows(matching: patterns.typed, field: field),
                forms: rows(matching: patterns.forms, field: field),
                others: word.matches(in: store.fields[field]).filter {
                    $0.pattern != patterns.typed && $0.pattern != patterns.forms
                })
        }
    }

    private func add(_ way: Way, others: [Test], b: Double, to candidates: inout Candidates) {
        let column = store.segments[candidates.segment].columns[way.field]
        let meanLength = store.meanLength(of: way.field)
        let (list, places) = (candidates.list, candidates.places)
        let (weight, sparseRows) = (way.weight, column.sparseRows ?? [])
        func add(
            _ rows: RowSet, to totals: inout [Double], counting pattern: TextPattern?,
            otherwise mentions: Double = 1
        ) {
            guard !rows.isEmpty else { return }
            let (text, positions) = (column.text, column.positions(of: rows))
            text.values.withValues { values in
                totals.withUnsafeMutableBufferPointer { totals in
                    @inline(__always)
                    func add(_ mentions: Double, at position: Int) {
                        let length = meanLength > 0 ? Double(values.range(position).count) / meanLength : 1
                        let row = sparseRows.isEmpty ? position : Int(sparseRows[position])
                        let place = places.isEmpty ? list.firstPosition(atLeast: row) : Int(places[row])
                        totals[place] += weight * mentions / (1 - b + b * length)
                    }
                    guard let pattern else { return positions.visit { add(mentions, at: $0) } }
                    text.visitMentions(of: pattern, in: positions) { add(Double($1), at: $0) }
                }
            }
        }
        let forms = way.forms.rows[candidates.segment].intersection(candidates.rows)
        add(
            way.typed.rows[candidates.segment].intersection(forms), to: &candidates.typed,
            counting: way.patterns?.typed)
        add(forms, to: &candidates.forms, counting: way.patterns?.forms)
        var open = candidates.rows.subtracting(forms)
        for (other, test) in zip(way.others, others) where !open.isEmpty {
            let found = rows(passing: test, among: open, in: candidates.segment)
            add(found, to: &candidates.forms, counting: nil, otherwise: BM25.mentions(for: other))
            open = open.subtracting(found)
        }
    }
}
