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
            var sum = ExactSum()
            var count = 0
            visitNumbers(
                question.field, store.fields[question.field].isLocation ? question.measure : .value,
                among: matches.rows
            ) { _, number in
                sum.add(number)
                count &+= 1
            }
            summary.sum = sum.value
            summary.count = count
        }
        if let binning = question.binning {
            summary.bins = bins(between: binning.edges(for: bounds), question, of: matches)
        }
        if question.wantsSample { summary.sample = sample(question, of: matches) }
        return summary
    }

    /// For each of `codes`, the sum of a number field among the matches that have it.
    func sums(of numberField: Int, by field: Int, among matches: Matches, for codes: [Int]) -> [ExactSum] {
        var places = [Int32](repeating: -1, count: store.dictionaries[field].count)
        for (place, code) in codes.enumerated() { places[code] = Int32(place) }
        var sums = codes.map { _ in ExactSum() }
        visitColumns(field, among: matches.rows) { column, positions, firstRow in
            let numbers = store.segments[firstRow / store.tuning.segmentSize].columns[numberField]
            let coded = column.codes
            positions.visit { position in
                guard let number = numbers.number(atRow: column.row(at: position)) else { return }
                coded.visitCodes(of: position) {
                    if places[Int($0)] >= 0 { sums[Int(places[Int($0)])].add(number) }
                }
            }
        }
        return sums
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

    private func bins(between edges: [Double], _ question: Summarizing, of matches: Matches) -> [Int] {
        var bins = [Int](repeating: 0, count: edges.count - 1)
        let last = bins.count - 1
        let scale = last == 0 ? 0 : Double(bins.count) / (edges[last + 1] - edges[0])
        edges.withUnsafeBufferPointer { edges in
            bins.withUnsafeMutableBufferPointer { bins in
                visitNumbers(question.field, question.measure, among: matches.rows) { _, number in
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
