/// The folded values of a text field in one segment. An empty value is no value.
struct TextColumn: Sendable {
    private(set) var values: ByteStrings
    private var postings: TextPostings?
    private var stale = StaleRows()
    /// One column of the values' ``AlternativeSpellings``, if any value has some. A struct cannot hold itself.
    private(set) var alternatives: [TextColumn] = []

    /// The values with their accents, up to the last row that has any.
    var accented = ByteStrings()

    init(_ values: ByteStrings = ByteStrings()) { self.values = values }

    var byteCount: Int {
        values.byteCount + (postings?.byteCount ?? 0) + (alternatives.first?.byteCount ?? 0) + stale.byteCount
            + accented.byteCount
    }

    func isBehind(_ tuning: Tuning) -> Bool {
        wantsPostings(tuning) || alternatives.first?.isBehind(tuning) == true
    }

    private func wantsPostings(_ tuning: Tuning) -> Bool {
        tuning.wantsPostings(rows: values.count, stale: postings == nil ? nil : stale.count)
    }

    /// Builds the postings if they are missing or have fallen behind.
    mutating func refresh(_ tuning: Tuning) {
        if !alternatives.isEmpty {
            var plain = tuning
            plain.indexesWords = false
            alternatives[0].refresh(plain)
        }
        guard wantsPostings(tuning) else { return }
        postings = TextPostings(values, tuning: tuning)
        stale = StaleRows()
    }

    mutating func append(_ folded: Bytes) {
        if postings != nil { stale.insert(values.count, value: folded) }
        values.append(folded)
        if !alternatives.isEmpty { alternatives[0].values.append(Bytes(start: nil, count: 0)) }
    }

    mutating func set(_ folded: [UInt8], at row: Int) {
        values.pad(to: row + 1)
        if !alternatives.isEmpty { alternatives[0].values.pad(to: row + 1) }
        guard !values[row].elementsEqual(folded) else { return }
        values.replace(at: row, with: folded)
        if postings != nil { folded.withUnsafeBufferPointer { stale.insert(row, value: $0) } }
    }

    /// Sets the accented spelling of a row that has been set.
    mutating func setAccented(_ spelling: [UInt8], at row: Int) {
        guard row < accented.count ? !accented[row].elementsEqual(spelling) : !spelling.isEmpty else {
            return
        }
        accented.pad(to: row + 1)
        accented.replace(at: row, with: spelling)
        if postings != nil { values.withValues { stale.insert(row, value: $0[row]) } }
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
                matching: TextPattern(bytes: pattern.bytes, place: pattern.place, endsWord: pattern.endsWord),
                among: rows) ?? RowSet()
        }
        if pattern.kind == .accented {
            return pattern.withMatcher { matcher in
                accented.withValues { values in
                    rows.filter {
                        $0 < values.count && matcher.find(in: values.bytes, values.range($0)) != nil
                    }
                }
            }
        }
        guard let postings, isWorthNarrowing(rows) else {
            let isWorthScanning =
                pattern.kind == .literal && pattern.place >= .wordStart && rows.count * 4 > values.count
            guard isWorthScanning, postings == nil else { return check(rows, against: pattern) }
            let found = scan(for: pattern).intersection(rows)
            return pattern.endsWord ? check(found, against: pattern) : found
        }
        func find(among rows: RowSet) -> RowSet {
            let found = narrow(rows, to: pattern, with: postings)
            return found.isExact ? found.rows : confirm(found.rows, against: pattern, with: postings)
        }
        let matches =
            postings.exactWords == nil
            ? find(among: rows)
            : postings.remembered(pattern, among: rows.subtracting(stale.rows), find: find)
        guard !stale.isEmpty else { return matches }
        let edited = check(stale.rows(thatMayMatch: pattern, among: rows), against: pattern)
        return matches.subtracting(stale.rows).union(edited)
    }

    /// A look-up in postings costs about as much as reading a few dozen short values.
    private func isWorthNarrowing(_ rows: RowSet) -> Bool {
        rows.count * max(values.meanLength, 16) > 512 || rows.count * 16 > values.count
    }

    /// The rows among `rows` that may have matched when the postings were built, and whether they all did.
    private func narrow(_ rows: RowSet, to pattern: TextPattern, with postings: TextPostings) -> (
        rows: RowSet, isExact: Bool
    ) {
        if let exactWords = postings.exactWords, let words = exactWords.words(thatAre: pattern) {
            return (exactWords.rows(withAnyOf: words).intersection(rows), true)
        }
        let isAllRows = rows.count == values.count
        guard !pattern.isPlain else {
            return postings.trigrams.narrow(rows, to: pattern.bytes, at: pattern.place, isAllRows: isAllRows)
        }
        func holding(_ place: TextPattern.Place) -> RowSet {
            postings.trigrams.narrow(
                rows, to: pattern.bytes, at: place, isAllRows: isAllRows
            ).rows
        }
        if pattern.kind == .forms {
            // Most roots narrow well enough, and have too many endings to look up each.
            let rooted = holding(.wordStart)
            guard let words = postings.words, rooted.count > 128 else { return (rooted, false) }
            return (words.rows(withWordsOf: pattern).intersection(rooted), false)
        }
        let isLiteral = pattern.kind == .literal
        guard let words = postings.words,
            !isLiteral || (pattern.place <= .wordStart && Words.letters(of: pattern.bytes) == pattern.bytes)
        else { return (isLiteral ? holding(pattern.place) : rows, false) }
        var found = words.rows(
            spelling: pattern.bytes, asOneWord: pattern.endsWord && pattern.kind != .split,
            asSeveral: !isLiteral, acrossSpaces: pattern.kind != .punctuated)
        if !isAllRows { found = found.intersection(rows) }
        if !pattern.endsWord, pattern.kind != .split { found = found.union(holding(.wordStart)) }
        if pattern.place <= .start, found.count * 256 > values.count {
            found = postings.rows(thatMayStartWith: pattern.bytes[0], among: found)
        }
        return (found, false)
    }

    /// Checks candidates, by their words if those are listed and else by their text.
    private func confirm(_ rows: RowSet, against pattern: TextPattern, with postings: TextPostings) -> RowSet
    {
        guard !rows.isEmpty, let exactWords = postings.exactWords else {
            return check(rows, against: pattern)
        }
        let inOneWord =
            pattern.kind == .split
            ? RowSet() : exactWords.rows(matching: pattern, insteadOfReading: rows.count * values.meanLength)
        guard let sure = inOneWord?.intersection(rows) else {
            let phrases = pattern.kind == .literal ? postings.words?.narrow(rows, toPhrase: pattern) : nil
            return check(phrases ?? rows, against: pattern)
        }
        guard pattern.kind != .literal else { return sure }
        var open = rows.subtracting(sure)
        if let words = postings.words, !open.isEmpty {
            open = open.intersection(
                words.rows(
                    spelling: pattern.bytes, asOneWord: false, asSeveral: true,
                    acrossSpaces: pattern.kind != .punctuated))
        }
        if let words = postings.words, open.count * values.meanLength > 8192 {
            let split = words.rows(splitting: pattern) {
                exactWords.rows(matching: $0, insteadOfReading: open.count * values.meanLength) ?? open
            }
            open = open.intersection(split)
        }
        guard pattern.kind == .joined, !open.isEmpty else { return sure.union(check(open, against: pattern)) }
        // These can only match as several words, and filtering has read most of them for that already.
        open = self.rows(
            matching: TextPattern(bytes: pattern.bytes, place: .wordStart, kind: .split), among: open)
        return sure.union(
            pattern.place == .wordStart && !pattern.endsWord ? open : check(open, against: pattern))
    }

    /// Tells how often each of `rows` has the whole words that a pattern stands for. Each has at least one.
    @inline(__always)
    func visitMentions(of pattern: TextPattern, in rows: RowSet, _ body: (_ row: Int, _ count: Int) -> Void) {
        let listed = postings?.exactWords?.mentions(of: pattern) ?? []
        let read = listed.isEmpty ? rows : rows.intersection(stale.rows)
        rows.subtracting(read).visit { body($0, Int(listed[$0])) }
        pattern.withMatcher { matcher in
            values.withValues { values in
                read.visit { row in
                    var count = 0
                    var position = values.range(row).lowerBound
                    while count < ExactWords.mostMentions,
                        let hit = matcher.find(in: values.bytes, values.range(row), from: position)
                    {
                        count += 1
                        position = hit.upperBound
                    }
                    body(row, count)
                }
            }
        }
    }

    /// Bytes that sort as a row's value does.
    func sortKey(ofRow row: Int, by collation: Collation, length: Int = .max) -> [UInt8] {
        values.withValues { values in
            accented.withValues {
                collation.key(
                    folded: values[row], accented: row < $0.count ? $0[row] : Bytes(start: nil, count: 0),
                    length: length)
            }
        }
    }

    /// Gives each row that has a value the first eight bytes of its sort key. They are kept if many rows are asked for.
    @inline(__always)
    func visitSortKeys(of rows: RowSet, by collation: Collation, _ body: (_ row: Int, _ head: UInt64) -> Void)
    {
        func head(_ row: Int) -> UInt64 {
            sortKey(ofRow: row, by: collation, length: 8).withUnsafeBufferPointer { $0.head }
        }
        // Copies of the index share the postings, so only what holds for them all may be kept there.
        let isWorthKeeping = stale.isEmpty && rows.count * 16 > values.count
        let kept =
            isWorthKeeping
            ? postings?.sortKeys.value(for: collation) { (0..<values.count).map(head) }
            : postings?.sortKeys[collation]
        let edited = stale.rows
        rows.visit { row in
            let head =
                if let kept, row < kept.count, edited.isEmpty || !edited.contains(row) { kept[row] } else {
                    head(row)
                }
            if head != 0 { body(row, head) }
        }
    }

    /// A cheap superset of the rows whose values have at most `length` bytes.
    func rows(thatMayFit length: UInt64, among rows: RowSet) -> RowSet {
        guard let short = postings?.rows(thatMayFit: length) else { return rows }
        return rows.intersection(short.union(stale.rows))
    }

    func rowsWithValue(among rows: RowSet) -> RowSet {
        values.withValues { values in rows.filter { !values.range($0).isEmpty } }
    }

    private func check(_ rows: RowSet, against pattern: TextPattern) -> RowSet {
        guard !rows.isEmpty else { return rows }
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
        accented = try ByteStrings(from: &reader)
        if try reader.bool() {
            try reader.require(mayHaveAlternatives)
            alternatives = [try TextColumn(from: &reader, mayHaveAlternatives: false)]
            try reader.require(alternatives[0].values.count == values.count)
        }
        try reader.require(values.count <= RowSet.capacity)
        stale = StaleRows(try RowSet(from: &reader, below: values.count), of: values)
        if try reader.bool() { postings = try TextPostings(from: &reader, rowCount: values.count) }
    }

    func write(to writer: inout IndexWriter) {
        values.write(to: &writer)
        accented.write(to: &writer)
        writer.write(!alternatives.isEmpty)
        alternatives.first?.write(to: &writer)
        stale.rows.write(to: &writer)
        writer.write(postings != nil)
        postings?.write(to: &writer)
    }
}
