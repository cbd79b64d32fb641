/// The folded values of a text field in one segment. An empty value is no value.
struct TextColumn: Sendable {
    private static let shortLengths = [3, 5, 8]

    private(set) var values: ByteStrings
    private var trigrams: Trigrams?
    /// The rows that were written since the trigrams were built.
    private var stale = RowSet()
    /// The rows whose values are at most so long, as of when the trigrams were built.
    private var shortRows: [(length: Int, rows: RowSet)] = []

    /// Built with the trigrams, under a forgiving schema.
    private var words: WordPostings?
    /// One column of the values' ``AlternativeSpellings``, if any value has some. A struct cannot hold itself.
    private var alternatives: [TextColumn] = []

    init(_ values: ByteStrings = ByteStrings()) { self.values = values }

    var byteCount: Int {
        shortRows.reduce(
            values.byteCount + (trigrams?.byteCount ?? 0) + (words?.byteCount ?? 0)
                + (alternatives.first?.byteCount ?? 0) + stale.byteCount
        ) {
            $0 + $1.rows.byteCount
        }
    }

    /// Builds the trigrams if they are missing or have fallen behind.
    mutating func refresh(_ tuning: Tuning) {
        if !alternatives.isEmpty {
            var plain = tuning
            plain.indexesWords = false
            alternatives[0].refresh(plain)
        }
        guard tuning.wantsPostings(rows: values.count, stale: trigrams == nil ? nil : stale.count) else {
            return
        }
        trigrams = Trigrams(values)
        words = tuning.indexesWords ? WordPostings(values) : nil
        stale = RowSet()
        shortRows = values.withValues { values in
            Self.shortLengths.map { length in
                (length, RowSet(allBelow: values.count).filter { values[$0].count <= length }.asBitset)
            }
        }
    }

    mutating func set(_ folded: [UInt8], at row: Int) {
        values.pad(to: row + 1)
        if !alternatives.isEmpty { alternatives[0].values.pad(to: row + 1) }
        guard !values[row].elementsEqual(folded) else { return }
        values.replace(at: row, with: folded)
        if trigrams != nil { stale.insert(row) }
    }

    /// Sets the alternative spellings of a row that has been set.
    mutating func setAlternatives(_ spellings: [UInt8], at row: Int) {
        if alternatives.isEmpty {
            guard !spellings.isEmpty else { return }
            alternatives = [TextColumn()]
        }
        alternatives[0].set(spellings, at: row)
        alternatives[0].values.pad(to: values.count)
    }

    /// Takes the alternative spellings of the first rows of a new column.
    mutating func setAlternatives(_ spellings: ByteStrings) {
        alternatives = spellings.count == 0 ? [] : [TextColumn(spellings)]
        for index in alternatives.indices {
            alternatives[index].values.pad(to: values.count)
            alternatives[index].values.shrinkToFit()
        }
    }

    func rows(matching pattern: TextPattern, among rows: RowSet) -> RowSet {
        if pattern.kind == .alternative {
            return alternatives.first?.rows(
                matching: TextPattern(bytes: pattern.bytes, place: pattern.place), among: rows) ?? RowSet()
        }
        guard pattern.isPlain else { return check(candidates(for: pattern, among: rows), against: pattern) }
        guard let trigrams, rows.count > 16 else {
            let isWorthScanning = pattern.place >= .wordStart && rows.count * 4 > values.count
            return isWorthScanning ? scan(for: pattern).intersection(rows) : check(rows, against: pattern)
        }
        let found = trigrams.narrow(rows, to: pattern, isAllRows: rows.count == values.count)
        let matches = found.isExact ? found.rows : check(found.rows, against: pattern)
        guard !stale.isEmpty else { return matches }
        return matches.subtracting(stale).union(check(stale.intersection(rows), against: pattern))
    }

    /// A superset of the rows that match a pattern of whole or joined words.
    private func candidates(for pattern: TextPattern, among rows: RowSet) -> RowSet {
        let literal = TextPattern(bytes: pattern.bytes, place: pattern.place)
        let isLiteral = pattern.kind == .literal
        guard rows.count > 4 else { return rows }
        guard let words,
            !isLiteral || (pattern.place == .wordStart && Words.letters(of: pattern.bytes) == pattern.bytes)
        else {
            return isLiteral ? self.rows(matching: literal, among: rows) : rows
        }
        var found = words.rows(
            spelling: pattern.bytes, asOneWord: pattern.endsWord && pattern.kind != .split,
            asSeveral: !isLiteral,
            acrossSpaces: pattern.kind != .punctuated)
        found = found.union(stale).intersection(rows)
        guard !pattern.endsWord, pattern.kind != .split else { return found }
        return found.union(self.rows(thatMayMatch: literal.at(.wordStart), among: rows))
    }

    /// A cheap superset of the rows that match a plain pattern.
    func rows(thatMayMatch pattern: TextPattern, among rows: RowSet) -> RowSet {
        guard let trigrams else { return rows }
        let found = trigrams.narrow(rows, to: pattern, isAllRows: rows.count == values.count).rows
        return found.union(stale.intersection(rows))
    }

    /// A cheap superset of the rows whose values have at most `length` bytes.
    func rows(thatMayFit length: UInt64, among rows: RowSet) -> RowSet {
        guard rows.count > 64, let short = shortRows.first(where: { $0.length >= length }) else {
            return rows
        }
        return rows.intersection(short.rows.union(stale))
    }

    func rowsWithValue(among rows: RowSet) -> RowSet {
        values.withValues { values in rows.filter { !values.range($0).isEmpty } }
    }

    private func check(_ rows: RowSet, against pattern: TextPattern) -> RowSet {
        guard pattern.isPlain else {
            return pattern.withMatcher { matcher in
                values.withValues { values in
                    rows.filter { matcher.find(in: values.bytes, values.range($0)) != nil }
                }
            }
        }
        let place = pattern.place
        return pattern.bytes.withUnsafeBufferPointer { needle in
            values.withValues { values in
                rows.filter { place.find(needle, in: values.bytes, values.range($0)) != nil }
            }
        }
    }

    /// One pass over all the bytes, which finds the row of a hit only once there is one.
    @inline(never)
    private func scan(for pattern: TextPattern) -> RowSet {
        var words = [UInt64](repeating: 0, count: (values.count + 63) >> 6)
        pattern.bytes.withUnsafeBufferPointer { needle in
            values.withValues { values in
                var row = 0
                var position = 0
                while let hit = values.bytes.find(needle, from: position, to: values.bytes.count) {
                    while row + 32 < values.count, values.offsets[row + 32] <= hit { row += 32 }
                    while values.offsets[row + 1] <= hit { row += 1 }
                    let value = values.range(row)
                    let isMatch =
                        pattern.place == .anywhere
                        ? hit + needle.count <= value.upperBound
                        : pattern.place.find(needle, in: values.bytes, value) != nil
                    if isMatch { words[row >> 6] |= 1 &<< UInt64(row) }
                    position = value.upperBound
                }
            }
        }
        return RowSet(words: words)
    }
}

extension TextColumn {
    init(from reader: inout IndexReader, mayHaveAlternatives: Bool = true) throws {
        values = try ByteStrings(from: &reader)
        if try reader.bool() {
            try reader.require(mayHaveAlternatives)
            alternatives = [try TextColumn(from: &reader, mayHaveAlternatives: false)]
            try reader.require(alternatives[0].values.count == values.count)
        }
        try reader.require(values.count <= RowSet.capacity)
        stale = try RowSet(from: &reader, below: values.count)
        guard try reader.bool() else { return }
        trigrams = try Trigrams(from: &reader, maximumRowCount: values.count)
        shortRows = try Self.shortLengths.map { ($0, try RowSet(from: &reader, below: values.count)) }
        if try reader.bool() { words = try WordPostings(from: &reader, maximumRowCount: values.count) }
    }

    func write(to writer: inout IndexWriter) {
        values.write(to: &writer)
        writer.write(!alternatives.isEmpty)
        alternatives.first?.write(to: &writer)
        stale.write(to: &writer)
        writer.write(trigrams != nil)
        guard let trigrams else { return }
        trigrams.write(to: &writer)
        for short in shortRows { short.rows.write(to: &writer) }
        writer.write(words != nil)
        words?.write(to: &writer)
    }
}
