/// For each key, the rows of one segment that have it.
///
/// All sets share one array. Each is a sorted list or a bitset, whichever is smaller; its length tells which.
struct Postings: Sendable {
    private let keys: [UInt32]
    private let offsets: [UInt32]
    private let storage: [UInt16]
    private let wordCount: Int

    /// Gathers the keys of `rowCount` rows. `source` is run twice, to count and then to fill.
    @inline(__always)
    init(rowCount: Int, source: (inout Collector) -> Void) {
        var collector = Collector(wordCount: (rowCount + 63) >> 6)
        source(&collector)
        (keys, offsets) = collector.layOut()
        source(&collector)
        (storage, wordCount) = (collector.storage, collector.wordCount)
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

extension Postings {
    /// A hash table from key to the size of its set, and then to the place where that set is written.
    struct Collector {
        private struct Slot {
            var key = UInt32.max
            var lastRow = UInt32.max
            /// The number of rows while counting; where to write while filling.
            var cursor: UInt32 = 0
            var isBitset = false
        }

        fileprivate let wordCount: Int
        fileprivate var storage: [UInt16] = []
        private var slots = [Slot](repeating: Slot(), count: 64)
        private var keyCount = 0
        private var isFilling = false

        fileprivate init(wordCount: Int) { self.wordCount = wordCount }

        /// Rows must come in order.
        @inline(__always)
        mutating func add(_ key: UInt32, row: Int) {
            var index = slot(for: key)
            if slots[index].key != key {
                keyCount += 1
                if keyCount * 2 > slots.count {
                    grow()
                    index = slot(for: key)
                }
                slots[index].key = key
            }
            guard slots[index].lastRow != row else { return }
            slots[index].lastRow = UInt32(truncatingIfNeeded: row)
            let cursor = Int(slots[index].cursor)
            if slots[index].isBitset {
                storage[cursor &+ row &>> 4] |= 1 &<< UInt16(truncatingIfNeeded: row)
                return
            }
            if isFilling { storage[cursor] = UInt16(truncatingIfNeeded: row) }
            slots[index].cursor &+= 1
        }

        fileprivate mutating func layOut() -> (keys: [UInt32], offsets: [UInt32]) {
            var keys: [UInt32] = []
            keys.reserveCapacity(keyCount)
            for slot in slots where slot.key != .max { keys.append(slot.key) }
            keys.sort()
            var offsets = [UInt32](repeating: 0, count: keys.count + 1)
            let bitsetLength = UInt32(wordCount * 4)
            for (position, key) in keys.enumerated() {
                let index = slot(for: key)
                let length = min(slots[index].cursor, bitsetLength)
                slots[index] = Slot(key: key, cursor: offsets[position], isBitset: length == bitsetLength)
                offsets[position + 1] = offsets[position] + length
            }
            storage = Array(repeating: 0, count: Int(offsets[keys.count]))
            isFilling = true
            return (keys, offsets)
        }

        @inline(__always)
        private func slot(for key: UInt32) -> Int {
            let mask = slots.count &- 1
            var index = Int(truncatingIfNeeded: (UInt64(key) &* 0x9E37_79B9_7F4A_7C15) &>> 36) & mask
            while slots[index].key != key, slots[index].key != .max { index = (index &+ 1) & mask }
            return index
        }

        @inline(never)
        private mutating func grow() {
            let old = slots
            slots = Array(repeating: Slot(), count: old.count * 4)
            for entry in old where entry.key != .max { slots[slot(for: entry.key)] = entry }
        }
    }
}
