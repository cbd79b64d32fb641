/// The codes of a category or tags field in one segment.
struct CodedColumn: Sendable {
    /// Codes take two bytes each until one needs more; then `high` holds the other two.
    private var low = MappableArray<UInt16>()
    private var high = MappableArray<UInt16>()
    /// Where each row's codes start. Nil for a category, where a row has one code, which may be 0.
    private var offsets: MappableArray<UInt32>?
    private var postings: Postings?
    /// The rows that were written since the postings were built.
    private var stale = RowSet()
    /// What those writes added to each code's number of rows. Nil if they were made before the index was saved.
    private var countChanges: [UInt32: Int32]? = [:]

    init(holdsSeveral: Bool) { offsets = holdsSeveral ? MappableArray([0]) : nil }

    var rowCount: Int { offsets.map { $0.count - 1 } ?? low.count }

    var byteCount: Int {
        low.byteCount + high.byteCount + (offsets?.byteCount ?? 0) + (postings?.byteCount ?? 0)
            + stale.byteCount
    }

    // MARK: Writing

    /// Writes a row's codes, which are distinct and not 0. Rows before it that are missing get none.
    mutating func set(_ codes: some Collection<UInt32>, at row: Int) {
        pad(to: row + 1)
        let old = entries(of: row)
        if high.isEmpty, codes.contains(where: { $0 > 0xFFFF }) {
            high = MappableArray(Array(repeating: 0, count: low.count))
        }
        let codes = offsets == nil ? [codes.first ?? 0] : Array(codes)
        guard !old.lazy.map(code).elementsEqual(codes) else { return }
        if postings != nil {
            stale.insert(row)
            for code in old.map(code) { countChanges?[code, default: 0] -= 1 }
            for code in codes { countChanges?[code, default: 0] += 1 }
        }
        if !high.isEmpty || codes.contains(where: { $0 > 0xFFFF }) {
            high.edit { $0.replaceSubrange(old, with: codes.map { UInt16($0 >> 16) }) }
        }
        low.edit { $0.replaceSubrange(old, with: codes.map { UInt16(truncatingIfNeeded: $0) }) }
        offsets?.shift(from: row + 1, by: codes.count - old.count)
    }

    /// Builds a column of `rowCount` rows from codes in the order of their rows.
    init(holdsSeveral: Bool, rowCount: Int, codes: [UInt32], rows: [UInt16]) {
        var entries = [UInt32](repeating: 0, count: holdsSeveral ? 0 : rowCount)
        var greatest: UInt32 = 0
        codes.indices.visit { if codes[$0] > greatest { greatest = codes[$0] } }
        if holdsSeveral {
            var offsets = [UInt32](repeating: 0, count: rowCount + 1)
            var lastRows = [Int](repeating: -1, count: Int(greatest) + 1)
            codes.indices.visit { index in
                let (code, row) = (codes[index], Int(rows[index]))
                guard code != 0, lastRows[Int(code)] != row else { return }
                lastRows[Int(code)] = row
                entries.append(code)
                offsets[row + 1] += 1
            }
            (0..<rowCount).visit { offsets[$0 + 1] += offsets[$0] }
            self.offsets = MappableArray(offsets)
        } else {
            codes.indices.visit { entries[Int(rows[$0])] = codes[$0] }
        }
        var low = [UInt16](repeating: 0, count: entries.count)
        entries.indices.visit { low[$0] = UInt16(truncatingIfNeeded: entries[$0]) }
        self.low = MappableArray(low)
        if greatest > 0xFFFF { high = MappableArray(entries.map { UInt16($0 >> 16) }) }
    }

    private mutating func pad(to rowCount: Int) {
        let missing = rowCount - self.rowCount
        guard missing > 0 else { return }
        if offsets != nil {
            let end = UInt32(low.count)
            offsets?.edit { $0 += repeatElement(end, count: missing) }
            return
        }
        if !high.isEmpty { high.edit { $0 += repeatElement(0, count: missing) } }
        low.edit { $0 += repeatElement(0, count: missing) }
    }

    /// Builds the postings if they are missing or have fallen behind.
    mutating func refresh(_ tuning: Tuning) {
        guard isBehind(tuning) else { return }
        postings = Postings(rowCount: rowCount) { collector in
            (0..<rowCount).visit { row in visitCodes(of: row) { collector.add($0, row: row) } }
        }
        stale = RowSet()
        countChanges = [:]
    }

    func isBehind(_ tuning: Tuning) -> Bool {
        tuning.wantsPostings(rows: rowCount, stale: postings == nil ? nil : stale.count)
    }

    // MARK: Reading

    @inline(__always)
    private func entries(of row: Int) -> Range<Int> {
        offsets.map { Int($0[row])..<Int($0[row + 1]) } ?? row..<row + 1
    }

    @inline(__always)
    private func code(at entry: Int) -> UInt32 {
        UInt32(low[entry]) | (high.count == 0 ? 0 : UInt32(high[entry]) << 16)
    }

    @inline(__always)
    func visitCodes(of row: Int, _ body: (UInt32) -> Void) {
        entries(of: row).visit { if case let code = code(at: $0), code != 0 { body(code) } }
    }

    func rows(withAnyOf wanted: CodeSet, among rows: RowSet) -> RowSet {
        guard let postings, wanted.codes.count * 16 < rows.count else { return check(rows, against: wanted) }
        let sets = wanted.codes.compactMap(postings.set)
        let cost = sets.reduce(0) { $0 + postings.cost(of: $1..<$1 + 1) }
        guard cost < rows.count * 4 else { return check(rows, against: wanted) }
        let found = postings.rows(inAnyOf: sets)
        let matches = rows.count == rowCount ? found : found.intersection(rows)
        guard !stale.isEmpty else { return matches }
        return matches.subtracting(stale).union(check(stale.intersection(rows), against: wanted))
    }

    func rowsWithValue(among rows: RowSet) -> RowSet {
        rows.filter { row in entries(of: row).contains { code(at: $0) != 0 } }
    }

    /// Adds `step` to the count of each code of each row. What happens to the count of code 0 means nothing.
    func tally(_ rows: RowSet, by step: Int32 = 1, into counts: inout [Int32]) {
        guard let postings, let countChanges, rows.count * 2 > rowCount + postings.allSets.count * 2
        else { return tallyEach(rows, by: step, into: &counts) }
        // When most rows match, counting all and then taking off the others is less work.
        for set in postings.allSets {
            counts[Int(postings.key(ofSet: set))] += step * Int32(postings.count(ofSet: set))
        }
        for (code, change) in countChanges { counts[Int(code)] += step * change }
        tallyEach(RowSet(allBelow: rowCount).subtracting(rows), by: -step, into: &counts)
    }

    private func tallyEach(_ rows: RowSet, by step: Int32, into counts: inout [Int32]) {
        counts.withUnsafeMutableBufferPointer { counts in
            guard high.isEmpty else { return rows.visit { visitCodes(of: $0) { counts[Int($0)] &+= step } } }
            low.withUnsafeBufferPointer { low in
                guard let offsets else { return rows.visit { counts[Int(low[$0])] &+= step } }
                offsets.withUnsafeBufferPointer { offsets in
                    rows.visit { row in
                        (Int(offsets[row])..<Int(offsets[row &+ 1])).visit { counts[Int(low[$0])] &+= step }
                    }
                }
            }
        }
    }

    private func check(_ rows: RowSet, against wanted: CodeSet) -> RowSet {
        guard high.isEmpty else {
            return rows.filter { row in entries(of: row).contains { wanted.contains(code(at: $0)) } }
        }
        return low.withUnsafeBufferPointer { low in
            guard let offsets else { return rows.filter { wanted.contains(UInt32(low[$0])) } }
            return offsets.withUnsafeBufferPointer { offsets in
                guard rows.count * 3 > rowCount else {
                    return rows.filter { row in
                        (offsets[row]..<offsets[row &+ 1]).contains { wanted.contains(UInt32(low[Int($0)])) }
                    }
                }
                // A running count of all the hits leaves no branch to mispredict. No row has enough codes to wrap it.
                return withUnsafeTemporaryAllocation(of: UInt16.self, capacity: low.count + 1) { hits in
                    var count: UInt16 = 0
                    hits[0] = 0
                    low.indices.visit {
                        count &+= wanted.contains(UInt32(low[$0])) ? 1 : 0
                        hits[$0 &+ 1] = count
                    }
                    return rows.filter { hits[Int(offsets[$0])] != hits[Int(offsets[$0 &+ 1])] }
                }
            }
        }
    }
}

// MARK: Saving

extension CodedColumn {
    /// Reads a column whose codes are all below `codeCount`.
    init(from reader: inout IndexReader, holdsSeveral: Bool, below codeCount: Int) throws {
        low = try reader.array()
        high = try reader.array()
        try reader.require(high.isEmpty || high.count == low.count)
        let greatest = high.isEmpty ? UInt32(low.greatest) : low.indices.lazy.map(code).max() ?? 0
        try reader.require(greatest < codeCount)
        if holdsSeveral {
            offsets = try reader.array()
            try reader.require(offsets?.areOffsets(into: low.count) == true)
        }
        stale = try RowSet(from: &reader, below: rowCount)
        if !stale.isEmpty { countChanges = nil }
        if try reader.bool() {
            postings = try Postings(from: &reader, maximumRowCount: rowCount, keysBelow: codeCount)
        }
    }

    func write(to writer: inout IndexWriter) {
        writer.write(low)
        writer.write(high)
        if let offsets { writer.write(offsets) }
        stale.write(to: &writer)
        writer.write(postings != nil)
        postings?.write(to: &writer)
    }
}
