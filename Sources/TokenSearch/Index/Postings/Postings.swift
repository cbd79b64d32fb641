/// For each key, the rows of one segment that have it.
///
/// All sets share one array. Each is a sorted list or a bitset, whichever is smaller; its length tells which.
final class Postings: Sendable {
    private let keys: SortedKeys
    private let offsets: MappableArray<UInt32>
    private let storage: MappableArray<UInt16>
    let rowCount: Int
    /// Set for postings in a saved index.
    private let checks: LazyChecks?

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
        self.keys = SortedKeys(keys)
        self.offsets = MappableArray(offsets)
        self.storage = MappableArray(storage)
        self.rowCount = rowCount
        checks = nil
    }

    /// Takes each key with one of its rows, as `key << 16 | row`, in the order of the rows.
    ///
    /// For hundreds of thousands of keys, sorting is several times quicker than the collector's hash table.
    init(rowCount: Int, pairs: inout [UInt64]) {
        Self.sortByKey(&pairs)
        let bitsetLength = ((rowCount + 63) >> 6) * 4
        var keys: [UInt32] = []
        var offsets: [UInt32] = [0]
        var storage: [UInt16] = []
        storage.reserveCapacity(pairs.count)
        for index in pairs.indices {
            let pair = pairs[index]
            if index == 0 || pairs[index - 1] != pair { storage.append(UInt16(truncatingIfNeeded: pair)) }
            guard index + 1 == pairs.count || pairs[index + 1] >> 16 != pair >> 16 else { continue }
            let start = Int(offsets[keys.count])
            if storage.count - start >= bitsetLength {
                var bits = [UInt16](repeating: 0, count: bitsetLength)
                for row in storage[start...] { bits[Int(row >> 4)] |= 1 &<< row }
                storage.replaceSubrange(start..., with: bits)
            }
            keys.append(UInt32(pair >> 16))
            offsets.append(UInt32(storage.count))
        }
        keys.shrinkToFit()
        offsets.shrinkToFit()
        storage.shrinkToFit()
        self.keys = SortedKeys(keys)
        self.offsets = MappableArray(offsets)
        self.storage = MappableArray(storage)
        self.rowCount = rowCount
        checks = nil
    }

    /// A radix sort. It is stable, so the rows of each key stay in order.
    static func sortByKey(_ pairs: inout [UInt64]) {
        // The tables would take longer to clear than a few pairs take to compare.
        guard pairs.count > 256 else { return pairs.sort() }
        var sorted = pairs
        for shift: UInt64 in [16, 27, 38] {
            var starts = [Int](repeating: 0, count: 2049)
            pairs.indices.visit { starts[Int(truncatingIfNeeded: pairs[$0] &>> shift & 2047) + 1] += 1 }
            for digit in 1..<2048 { starts[digit] += starts[digit - 1] }
            sorted.withUnsafeMutableBufferPointer { sorted in
                pairs.indices.visit {
                    let pair = pairs[$0]
                    let digit = Int(truncatingIfNeeded: pair &>> shift & 2047)
                    sorted[starts[digit]] = pair
                    starts[digit] += 1
                }
            }
            swap(&pairs, &sorted)
        }
    }

    var byteCount: Int { keys.byteCount + offsets.byteCount + storage.byteCount }

    /// A set goes by its position among the keys.
    func sets(withKeys range: ClosedRange<UInt32>) -> Range<Int> {
        keys.positions(in: range)
    }

    /// The set of one key, if there is one.
    func set(withKey key: UInt32) -> Int? { keys.positions(in: key...key).first }

    func key(ofSet set: Int) -> UInt32 { keys.keys[set] }

    var allSets: Range<Int> { 0..<keys.count }

    /// About how many steps it takes to read the sets.
    func cost(of sets: Range<Int>) -> Int { Int(offsets[sets.upperBound] - offsets[sets.lowerBound]) }

    func count(ofSet set: Int) -> Int {
        let length = cost(of: set..<set + 1)
        return length == wordCount * 4 ? rows(inSet: set).count : length
    }

    func rows(inSet set: Int) -> RowSet {
        guard checks?.pass(CollectionOfOne(set), isSound: isSound) ?? true else { return RowSet() }
        return withEntries(of: set, rows(in:))
    }

    /// The same among some rows. Where those are few, the set is not copied.
    func rows(inSet set: Int, among rows: RowSet) -> RowSet {
        guard rows.count * 8 < cost(of: set..<set + 1) else {
            return self.rows(inSet: set).intersection(rows)
        }
        guard checks?.pass(CollectionOfOne(set), isSound: isSound) ?? true else { return RowSet() }
        return withEntries(of: set) { entries in
            guard entries.count < wordCount * 4 else {
                return rows.filter { $0 < rowCount && entries[$0 >> 4] &>> $0 & 1 == 1 }
            }
            return rows.filter { row in
                let position = entries.firstPosition(atLeast: UInt16(truncatingIfNeeded: row))
                return position < entries.count && entries[position] == row
            }
        }
    }

    private func rows(in entries: UnsafeBufferPointer<UInt16>) -> RowSet {
        guard entries.count == wordCount * 4 else { return RowSet(sorted: Array(entries)) }
        return RowSet(
            words: [UInt64](unsafeUninitializedCapacity: wordCount) { words, count in
                UnsafeMutableRawBufferPointer(words).copyMemory(from: UnsafeRawBufferPointer(entries))
                count = wordCount
            })
    }

    @inline(__always)
    private func withEntries<Result>(of set: Int, _ body: (UnsafeBufferPointer<UInt16>) -> Result) -> Result {
        storage.withUnsafeBufferPointer {
            body(UnsafeBufferPointer(rebasing: $0[Int(offsets[set])..<Int(offsets[set + 1])]))
        }
    }

    func rows(inAnyOf sets: some Collection<Int>) -> RowSet {
        guard sets.count > 1 else { return sets.first.map(rows(inSet:)) ?? RowSet() }
        guard checks?.pass(sets, isSound: isSound) ?? true else { return RowSet() }
        var (listed, hasBitset) = (0, false)
        for set in sets {
            let length = cost(of: set..<set + 1)
            if length < wordCount * 4 { listed += length } else { hasBitset = true }
        }
        if listed <= 48, !hasBitset {
            var rows: [UInt16] = []
            rows.reserveCapacity(listed)
            for set in sets {
                withEntries(of: set) { for row in $0 where !rows.contains(row) { rows.append(row) } }
            }
            return RowSet(sorted: rows.sorted())
        }
        // Setting a bit waits for the last write to its word. Setting a byte does not, which repays
        // packing the bytes afterwards once there are many.
        var marks = [UInt8](repeating: 0, count: listed > wordCount * 8 ? wordCount * 64 : 0)
        var words = [UInt64](repeating: 0, count: wordCount)
        words.withUnsafeMutableBufferPointer { words in
            marks.withUnsafeMutableBufferPointer { marks in
                storage.withUnsafeBufferPointer { storage in
                    for set in sets {
                        let entries = storage[Int(offsets[set])..<Int(offsets[set + 1])]
                        Self.add(UnsafeBufferPointer(rebasing: entries), to: words, or: marks)
                    }
                }
                if !marks.isEmpty { Self.pack(UnsafeRawBufferPointer(marks), into: words) }
            }
        }
        let found = RowSet(words: words)
        return found.count * 4 < wordCount ? found.filter { _ in true } : found
    }

    @inline(__always)
    private static func add(
        _ entries: UnsafeBufferPointer<UInt16>, to words: UnsafeMutableBufferPointer<UInt64>,
        or marks: UnsafeMutableBufferPointer<UInt8>
    ) {
        if entries.count == words.count * 4 {
            let bits = UnsafeRawBufferPointer(entries)
            for index in words.indices {
                words[index] |= bits.loadUnaligned(fromByteOffset: index &* 8, as: UInt64.self)
            }
        } else if marks.isEmpty {
            entries.indices.visit { words[Int(entries[$0] &>> 6)] |= 1 &<< UInt64(entries[$0]) }
        } else {
            entries.indices.visit { marks[Int(entries[$0])] = 1 }
        }
    }

    private static func pack(_ marks: UnsafeRawBufferPointer, into words: UnsafeMutableBufferPointer<UInt64>)
    {
        let bytes = UnsafeMutableRawBufferPointer(words)
        for index in bytes.indices {
            // The product has the low bit of each of eight bytes in its top byte.
            let eight = marks.loadUnaligned(fromByteOffset: index &* 8, as: UInt64.self)
            bytes[index] |= UInt8(truncatingIfNeeded: (eight &* 0x0102_0408_1020_4080) &>> 56)
        }
    }

    // MARK: Saving

    init(from reader: inout IndexReader, maximumRowCount: Int, keysBelow keyLimit: Int) throws {
        rowCount = try reader.int(in: 0...maximumRowCount)
        keys = try SortedKeys(from: &reader, below: keyLimit)
        offsets = try reader.array()
        storage = try reader.array(verifying: false)
        checks = try LazyChecks(from: &reader, count: keys.count)
        try reader.require(offsets.count == keys.count + 1 && offsets.areOffsets(into: storage.count))
    }

    func write(to writer: inout IndexWriter) {
        // New checksums must not vouch for damage in the file that these postings came from.
        _ = checks?.pass(allSets, isSound: isSound)
        writer.write(rowCount)
        keys.write(to: &writer)
        writer.write(offsets)
        writer.write(storage)
        writer.write(MappableArray(allSets.map { withEntries(of: $0, LazyChecks.checksum) }))
    }

    private func isSound(_ set: Int, checksum: UInt32?) -> Bool {
        withEntries(of: set) { entries in
            if let checksum, LazyChecks.checksum(entries) != checksum { return false }
            return rows(in: entries).isBelow(rowCount)
        }
    }
}
