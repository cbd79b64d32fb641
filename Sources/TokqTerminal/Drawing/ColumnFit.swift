/// Fits columns into a width.
enum ColumnFit {
    static let gap = 2
    /// Text narrower than this says too little, so the column is left out instead.
    private static let narrowest = 12
    /// The first column usually names the record.
    private static let narrowestFirst = 22

    /// The widths of as many of the first columns as fit. There is always one.
    ///
    /// Only text may shrink, since a cut number would be a wrong one.
    static func widths(wanted: [Int], mayShrink: [Bool], room: Int) -> [Int] {
        var widths: [Int] = []
        var spare = room + gap
        for (want, mayShrink) in zip(wanted, mayShrink) {
            let least = mayShrink ? min(want, widths.isEmpty ? narrowestFirst : narrowest) : want
            guard least + gap <= spare else {
                return widths.isEmpty ? [max(room, 1)] : grown(widths, by: spare)
            }
            widths.append(least)
            spare -= least + gap
        }
        return grown(widths, by: spare)

        /// Gives each spare cell to the narrowest column that wants more, then a little air to all text.
        func grown(_ widths: [Int], by spare: Int) -> [Int] {
            var widths = widths
            for _ in 0..<spare {
                let wanting = widths.indices.filter { widths[$0] < wanted[$0] }
                let roomy = widths.indices.filter { mayShrink[$0] && widths[$0] < wanted[$0] * 2 + 4 }
                guard let index = (wanting.isEmpty ? roomy : wanting).min(by: { widths[$0] < widths[$1] })
                else { break }
                widths[index] += 1
            }
            return widths
        }
    }
}
