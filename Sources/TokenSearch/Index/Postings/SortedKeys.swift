/// Distinct numbers in order, with a directory by their top bits.
///
/// A search of all the keys would miss the processor's cache at most of its steps.
struct SortedKeys: Sendable {
    let keys: MappableArray<UInt32>
    /// For each value of the top bits and one past the last, the position of the first key that has it or a greater one.
    private let starts: MappableArray<UInt32>
    /// The number of bits below the top ones.
    private let shift: Int

    init(_ keys: [UInt32]) {
        let greatest = keys.last ?? 0
        // That leaves about a cache line of keys to each entry.
        let shift = max(UInt32(keys.count / 16 + 1).leadingZeroBitCount - greatest.leadingZeroBitCount, 0)
        var starts = [UInt32](repeating: 0, count: Int(greatest >> shift) + 2)
        keys.indices.visit { starts[Int(keys[$0] &>> UInt32(shift)) + 1] += 1 }
        (1..<starts.count).visit { starts[$0] += starts[$0 - 1] }
        self.keys = MappableArray(keys)
        self.starts = MappableArray(starts)
        self.shift = shift
    }

    var count: Int { keys.count }
    var byteCount: Int { keys.byteCount + starts.byteCount }

    @inline(__always)
    func positions(in range: ClosedRange<UInt32>) -> Range<Int> {
        keys.withUnsafeBufferPointer { keys in
            starts.withUnsafeBufferPointer { starts in
                @inline(__always)
                func position(atLeast key: UInt32) -> Int {
                    guard key &>> shift < starts.count - 1 else { return keys.count }
                    let top = Int(key &>> shift)
                    let near = UnsafeBufferPointer(rebasing: keys[Int(starts[top])..<Int(starts[top + 1])])
                    return Int(starts[top]) + near.firstPosition(atLeast: key)
                }
                let end = range.upperBound == .max ? keys.count : position(atLeast: range.upperBound + 1)
                return position(atLeast: range.lowerBound)..<end
            }
        }
    }
}

extension SortedKeys {
    init(from reader: inout IndexReader, below limit: Int) throws {
        keys = try reader.array()
        starts = try reader.array()
        shift = try reader.int(in: 0...31)
        try reader.require(keys.isAscending && (keys.isEmpty || keys[keys.count - 1] < limit))
        try reader.require(starts.areOffsets(into: keys.count))
    }

    func write(to writer: inout IndexWriter) {
        writer.write(keys)
        writer.write(starts)
        writer.write(shift)
    }
}
