/// Row sets of one segment by key, kept as bitsets in one array.
final class BitsetList: Sendable {
    private let keys: MappableArray<UInt32>
    private let counts: MappableArray<UInt32>
    private let words: MappableArray<UInt64>
    private let rowCount: Int
    /// Set for a list in a saved index.
    private let checks: LazyChecks?

    private var wordCount: Int { (rowCount + 63) >> 6 }

    init(_ sets: [UInt32: RowSet], rowCount: Int) {
        let sets = sets.sorted { $0.key < $1.key }
        let wordCount = (rowCount + 63) >> 6
        var words: [UInt64] = []
        words.reserveCapacity(sets.count * wordCount)
        for (_, rows) in sets {
            let bits = rows.asBitset.words
            words += bits
            words += repeatElement(0, count: wordCount - bits.count)
        }
        self.rowCount = rowCount
        self.words = MappableArray(words)
        keys = MappableArray(sets.map(\.key))
        counts = MappableArray(sets.map { UInt32($0.value.count) })
        checks = nil
    }

    var byteCount: Int { keys.byteCount + counts.byteCount + words.byteCount }

    subscript(key: UInt32) -> RowSet? {
        let position = keys.withUnsafeBufferPointer { $0.firstPosition(atLeast: key) }
        guard position < keys.count, keys[position] == key else { return nil }
        guard checks?.pass(CollectionOfOne(position), isSound: isSound) ?? true else { return RowSet() }
        return RowSet(words: withBitset(position) { Array($0) }, count: Int(counts[position]))
    }

    private func withBitset<Result>(_ position: Int, _ body: (UnsafeBufferPointer<UInt64>) -> Result)
        -> Result
    {
        words.withUnsafeBufferPointer { words in
            body(UnsafeBufferPointer(rebasing: words[position * wordCount..<(position + 1) * wordCount]))
        }
    }

    // MARK: Saving

    init(from reader: inout IndexReader, rowCount: Int) throws {
        self.rowCount = rowCount
        keys = try reader.array()
        counts = try reader.array()
        words = try reader.array(verifying: false)
        checks = try LazyChecks(from: &reader, count: keys.count)
        try reader.require(counts.count == keys.count && words.count == keys.count * wordCount)
    }

    func write(to writer: inout IndexWriter) {
        _ = checks?.pass(keys.indices, isSound: isSound)
        writer.write(keys)
        writer.write(counts)
        writer.write(words)
        writer.write(MappableArray(keys.indices.map { withBitset($0, LazyChecks.checksum) }))
    }

    private func isSound(_ position: Int, checksum: UInt32?) -> Bool {
        withBitset(position) { bitset in
            if let checksum, LazyChecks.checksum(bitset) != checksum { return false }
            let rows = RowSet(words: Array(bitset))
            return rows.count == counts[position] && rows.isBelow(rowCount)
        }
    }
}
