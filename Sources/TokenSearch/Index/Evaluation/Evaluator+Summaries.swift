extension Evaluator {
    func summary(_ question: Summarizing, of matches: Matches) -> Summary {
        if let known = matches.known.withValue({ $0.summaries.first { $0.question == question } }) {
            return known.summary
        }
        let summary = summarize(question, matches)
        matches.known.withValue { $0.summaries = $0.summaries.suffix(31) + [(question, summary)] }
        return summary
    }

    private func summarize(_ question: Summarizing, _ matches: Matches) -> Summary {
        var summary = Summary(bounds: bounds(question, of: matches))
        guard let bounds = summary.bounds else { return summary }
        if question.wantsSum {
            let measure = store.fields[question.field].isLocation ? question.measure : .value
            let parts = mapSegments { segment in
                var (sum, count) = (ExactSum(), 0)
                visitNumbers(question.field, measure, among: matches.rows, in: segment) { _, number in
                    sum.add(number)
                    count &+= 1
                }
                return (sum: sum, count: count)
            }
            summary.sum = parts.reduce(into: ExactSum()) { $0.add($1.sum) }.value
            summary.count = parts.reduce(0) { $0 + $1.count }
        }
        if let binning = question.binning {
            let edges = binning.edges(for: bounds)
            summary.bins = mapSegments { bins(between: edges, question, of: matches, in: $0) }
                .reduce(edges.dropFirst().map { _ in 0 }) { zip($0, $1).map(+) }
        }
        if question.wantsSample { summary.sample = sample(question, of: matches) }
        return summary
    }

    /// For each of `codes`, the sum of a number field among the matches that have it.
    func sums(of numberField: Int, by field: Int, among matches: Matches, for codes: [Int]) -> [ExactSum] {
        var places = [Int32](repeating: -1, count: store.dictionaries[field].count)
        for (place, code) in codes.enumerated() { places[code] = Int32(place) }
        let parts = mapSegments { [places] segment in
            var sums = matches.rows[segment].isEmpty ? [] : codes.map { _ in ExactSum() }
            visitColumns(field, among: matches.rows, in: segment) { column, positions, _ in
                let numbers = store.segments[segment].columns[numberField]
                let coded = column.codes
                positions.visit { position in
                    let row = column.row(at: position)
                    coded.visitCodes(of: position) {
                        guard places[Int($0)] >= 0, let number = numbers.number(atRow: row) else { return }
                        sums[Int(places[Int($0)])].add(number)
                    }
                }
            }
            return sums
        }
        return parts.reduce(into: codes.map { _ in ExactSum() }) { sums, part in
            for index in part.indices { sums[index].add(part[index]) }
        }
    }

    private func bounds(_ question: Summarizing, of matches: Matches) -> ClosedRange<Double>? {
        var extent = (least: Double.infinity, greatest: -Double.infinity)
        if question.measure == .value {
            visitColumns(question.field, among: matches.rows) { column, positions, _ in
                column.numbers.widen(&extent, toHold: positions)
            }
        } else {
            visitNumbers(question.field, question.measure, among: matches.rows) {
                extent = (min(extent.least, $1), max(extent.greatest, $1))
            }
        }
        return extent.least <= extent.greatest ? extent.least...extent.greatest : nil
    }

    private func bins(between edges: [Double], _ question: Summarizing, of matches: Matches, in segment: Int)
        -> [Int]
    {
        var bins = [Int](repeating: 0, count: edges.count - 1)
        let last = bins.count - 1
        let scale = last == 0 ? 0 : Double(bins.count) / (edges[last + 1] - edges[0])
        edges.withUnsafeBufferPointer { edges in
            bins.withUnsafeMutableBufferPointer { bins in
                visitNumbers(question.field, question.measure, among: matches.rows, in: segment) {
                    _, number in
                    // The bins are nearly even, so a guess is at most a step off.
                    var bin = last == 0 ? 0 : min(Int((number - edges[0]) * scale), last)
                    while bin > 0, number < edges[bin] { bin &-= 1 }
                    while bin < last, number >= edges[bin &+ 1] { bin &+= 1 }
                    bins[bin] &+= 1
                }
            }
        }
        return bins
    }

    /// The values of matches at even steps through them.
    private func sample(_ question: Summarizing, of matches: Matches) -> [Double] {
        let step = (matches.count + Summary.sampleSize - 1) / Summary.sampleSize
        var skipped = 0
        let rows = matches.rows.map { rows in
            defer { skipped += rows.count }
            return rows.every(step, from: (step - skipped % step) % step)
        }
        var sample: [Double] = []
        visitNumbers(question.field, question.measure, among: rows) { sample.append($1) }
        return sample.sorted()
    }
}
