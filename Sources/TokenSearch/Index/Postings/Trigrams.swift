/// The rows of a text column that hold each run of three bytes.
///
/// Bytes that UTF-8 never uses mark the start of a value, the start of a later word, and the end. Since
/// keys are sorted, the rows for one or two bytes are those of a range of keys.
struct Trigrams: Sendable {
    private static let valueStart: UInt8 = 0xFE
    private static let wordStart: UInt8 = 0xFD
    private static let end: UInt8 = 0xFF

    private let postings: Postings
    /// The rows for those ranges that are slow to gather, by ``commonKey(for:)``.
    private let common: BitsetList
    /// Reading one value costs about as much as reading this many postings.
    private let stepsPerValue: Int

    /// The cost from which the rows for a range are kept.
    private static func commonCost(rowCount: Int) -> Int { max(rowCount / 10, 64) }

    /// The first trigram of a range, with a top byte that tells how many bytes are free.
    private static func commonKey(for keys: ClosedRange<UInt32>) -> UInt32 {
        UInt32((keys.upperBound - keys.lowerBound).nonzeroBitCount) << 24 | keys.lowerBound
    }

    init(_ values: ByteStrings) {
        postings = Postings(rowCount: values.count) { collector in
            values.withValues { values in
                (0..<values.count).visit { Self.add(values[$0], row: $0, to: &collector) }
            }
        }
        var common: [UInt32: RowSet] = [:]
        for freeBits: UInt32 in [8, 16] {
            var set = 0
            while set < postings.allSets.upperBound {
                let first = (postings.key(ofSet: set) >> freeBits) << freeBits
                let keys = first...first + (1 << freeBits - 1)
                let sets = postings.sets(withKeys: keys)
                if postings.cost(of: sets) >= Self.commonCost(rowCount: values.count) {
                    common[Self.commonKey(for: keys)] = postings.rows(inAnyOf: sets)
                }
                set = sets.upperBound
            }
        }
        self.common = BitsetList(common, rowCount: values.count)
        stepsPerValue = 6 + values.meanLength / 8
    }

    init(from reader: inout IndexReader, maximumRowCount: Int) throws {
        postings = try Postings(from: &reader, maximumRowCount: maximumRowCount, keysBelow: 1 << 24)
        common = try BitsetList(from: &reader, rowCount: postings.rowCount)
        stepsPerValue = try reader.int(in: 0...1 << 32)
    }

    func write(to writer: inout IndexWriter) {
        postings.write(to: &writer)
        common.write(to: &writer)
        writer.write(stepsPerValue)
    }

    @inline(__always)
    private static func add(_ value: Bytes, row: Int, to collector: inout Postings.Collector) {
        guard !value.isEmpty else { return }
        var window = UInt32(valueStart) << 8 | UInt32(value[0])
        (0..<value.count &+ 1).visit { position in
            let next = position &+ 1 < value.count ? value[position &+ 1] : end
            window = (window << 8 | UInt32(next)) & 0xFF_FFFF
            collector.add(window, row: row)
            // The window now holds the bytes before, at and after `position`.
            let isAfterLetter = UInt8(truncatingIfNeeded: window >> 16) &- 0x61 < 26
            if !isAfterLetter, position > 0, position < value.count, value[position] & 0xC0 != 0x80,
                Words.isStart(position, of: 0..<value.count, in: value)
            {
                collector.add(UInt32(wordStart) << 16 | window & 0xFFFF, row: row)
            }
        }
    }

    var byteCount: Int { postings.byteCount + common.byteCount }

    /// The rows among `rows` that may match, and whether they all do.
    ///
    /// It stops narrowing where reading the values themselves is cheaper.
    func narrow(_ rows: RowSet, to needle: [UInt8], at place: TextPattern.Place, isAllRows: Bool) -> (
        rows: RowSet, isExact: Bool
    ) {
        func meet(_ found: RowSet) -> RowSet { isAllRows ? found : rows.intersection(found) }
        // The needle with the marks that its place asks for. The first mark is at -1.
        let marked = (place <= .start ? -1 : 0)..<needle.count + (place == .whole ? 1 : 0)
        func keys(at bytes: Range<Int>, mark: UInt8 = Self.valueStart) -> ClosedRange<UInt32> {
            var first: UInt32 = 0
            bytes.visit {
                first = first << 8 | UInt32($0 < 0 ? mark : $0 < needle.count ? needle[$0] : Self.end)
            }
            let freeBits = UInt32(3 - bytes.count) * 8
            return first << freeBits...first << freeBits + (1 << freeBits - 1)
        }
        if place == .wordStart, needle.count <= 2 {
            guard let first = gather(keys(at: -1..<needle.count), insteadOfReading: rows.count),
                let later = gather(
                    keys(at: -1..<needle.count, mark: Self.wordStart), insteadOfReading: rows.count)
            else { return (rows, false) }
            return (meet(first.union(later)), true)
        }
        if marked.count <= 3, place != .wordStart {
            return gather(keys(at: marked), insteadOfReading: rows.count).map { (meet($0), true) } ?? (
                rows, false
            )
        }

        return withUnsafeTemporaryAllocation(of: (cost: Int, set: Int).self, capacity: 12) { sets in
            var count = 0
            // A handful of trigrams from along a long needle narrow as well as all of them.
            for start in stride(
                from: marked.upperBound - 3, through: marked.lowerBound, by: -max(marked.count / 6, 1))
            {
                let found = postings.sets(withKeys: keys(at: start..<start + 3))
                guard !found.isEmpty else { return (RowSet(), true) }
                var place = count
                while place > 0, sets[place - 1].cost > postings.cost(of: found) {
                    sets[place] = sets[place - 1]
                    place -= 1
                }
                sets[place] = (postings.cost(of: found), found.lowerBound)
                count += 1
            }
            var candidates = isAllRows ? postings.rows(inSet: sets[0].set) : rows
            for (cost, set) in sets[(isAllRows ? 1 : 0)..<count] where cost < candidates.count * stepsPerValue
            {
                candidates = postings.rows(inSet: set, among: candidates)
            }
            return (candidates, false)
        }
    }

    private func gather(_ keys: ClosedRange<UInt32>, insteadOfReading valueCount: Int) -> RowSet? {
        let sets = postings.sets(withKeys: keys)
        let cost = postings.cost(of: sets)
        if cost >= Self.commonCost(rowCount: postings.rowCount), let rows = common[Self.commonKey(for: keys)]
        {
            return rows
        }
        return cost < valueCount * stepsPerValue ? postings.rows(inAnyOf: sets) : nil
    }

}
