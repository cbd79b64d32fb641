/// For each key, the rows of one segment that have it.
///
/// All sets share one array. Each is a sorted list or a bitset, whichever is smaller; its length tells which.
struct Postings: Sendable {
    private let keys: [UInt32]
    private let offsets: [UInt32]
    private let storage: [UInt16]
    let rowCount: Int

    private var wordCount: Int { (rowCount + 63) >> 6 }

    /// Gathers the keys of `rowCount` rows. `source` is run twice, to count and then to fill.
    @inline(__always)
    init(rowCount: Int, source: (inout Collector) -> Void) {
        var collector = Collector()
        defer { collector.deallocate() }
        source(&collector)
        let (keys, offsets) = collector.layOut(bitsetLength: ((rowCount + 63) >> 6) * 4)
        var storage = [UInt16](repeating: 0, count: Int(offsets[keys.count]))
        storage.withUnsafeMutableBufferPointer {
            collector.storage = $0.baseAddress
            source(&collector)
        }
        (self.keys, self.offsets, self.storage, self.rowCount) = (keys, offsets, storage, rowCount)
    }

    var byteCount: Int { (keys.capacity + offsets.capacity) * 4 + storage.capacity * 2 }

    /// A set goes by its position among the keys.
    func sets(withKeys range: ClosedRange<UInt32>) -> Range<Int> {
        let first = keys.firstPosition(atLeast: range.lowerBound)
        guard range.count > 1 else {
            return first..<(first < keys.count && keys[first] == range.lowerBound ? first + 1 : first)
        }
        return first..<keys.firstPosition(atLeast: range.upperBound + 1)
    }

    func key(ofSet set: Int) -> UInt32 { keys[set] }

    var allSets: Range<Int> { keys.indices }

    /// About how many steps it takes to read the sets.
    func cost(of sets: Range<Int>) -> Int { Int(offsets[sets.upperBound] - offsets[sets.lowerBound]) }

    func count(ofSet set: Int) -> Int {
        let length = cost(of: set..<set + 1)
        return length == wordCount * 4 ? rows(inSet: set).count : length
    }

    func rows(inSet set: Int) -> RowSet {
        let entries = storage[Int(offsets[set])..<Int(offsets[set + 1])]
        guard entries.count == wordCount * 4 else { return RowSet(sorted: Array(entries)) }
        var words = [UInt64](repeating: 0, count: wordCount)
        words.withUnsafeMutableBytes { words in entries.withUnsafeBytes { words.copyMemory(from: $0) } }
        return RowSet(words: words)
    }

    func rows(inAnyOf sets: some Collection<Int>) -> RowSet {
        guard sets.count > 1 else { return sets.first.map(rows(inSet:)) ?? RowSet() }
        var words = [UInt64](repeating: 0, count: wordCount)
        words.withUnsafeMutableBufferPointer { words in
            storage.withUnsafeBufferPointer { storage in
                for set in sets {
                    let entries = UnsafeBufferPointer(
                        rebasing: storage[Int(offsets[set])..<Int(offsets[set + 1])])
                    guard entries.count == words.count * 4 else {
                        for row in entries { words[Int(row &>> 6)] |= 1 &<< UInt64(row) }
                        continue
                    }
                    let bits = UnsafeRawBufferPointer(entries)
                    for index in words.indices {
                        words[index] |= bits.loadUnaligned(fromByteOffset: index &* 8, as: UInt64.self)
                    }
                }
            }
        }
        return RowSet(words: words)
    }
}
