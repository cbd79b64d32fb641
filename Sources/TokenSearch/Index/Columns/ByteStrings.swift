/// Strings of bytes, end to end in one array of up to 4 GiB.
struct ByteStrings: Sendable {
    /// The strings, borrowed without bounds checks.
    struct View {
        let bytes: Bytes
        let offsets: UnsafeBufferPointer<UInt32>

        var count: Int { offsets.count &- 1 }

        @inline(__always)
        func range(_ index: Int) -> Range<Int> {
            Range(uncheckedBounds: (Int(offsets[index]), Int(offsets[index &+ 1])))
        }

        @inline(__always)
        subscript(index: Int) -> Bytes { bytes.part(range(index)) }
    }

    private var bytes = MappableArray<UInt8>()
    private var offsets = MappableArray<UInt32>([0])

    var count: Int { offsets.count - 1 }
    var byteCount: Int { bytes.byteCount + offsets.byteCount }
    var totalLength: Int { bytes.count }
    var meanLength: Int { bytes.count / max(count, 1) }

    /// One string. For many, ``withValues(_:)`` is faster.
    subscript(index: Int) -> Slice<MappableArray<UInt8>> {
        bytes[Int(offsets[index])..<Int(offsets[index + 1])]
    }

    @inline(__always)
    func withValues<Result>(_ body: (View) -> Result) -> Result {
        bytes.withUnsafeBufferPointer { bytes in
            offsets.withUnsafeBufferPointer { body(View(bytes: bytes, offsets: $0)) }
        }
    }

    mutating func append(_ value: Bytes) {
        bytes.edit { $0.append(contentsOf: value) }
        offsets.append(UInt32(bytes.count))
    }

    mutating func append(folding value: Bytes, with normalizer: inout TextNormalizer) {
        bytes.edit { normalizer.append(value, to: &$0) }
        offsets.append(UInt32(bytes.count))
    }

    /// Adds empty strings until there are `count`.
    mutating func pad(to count: Int) {
        guard count > self.count else { return }
        let padding = [UInt32](repeating: UInt32(bytes.count), count: count - self.count)
        offsets.edit { $0 += padding }
    }

    mutating func replace(at index: Int, with value: [UInt8]) {
        let old = Int(offsets[index])..<Int(offsets[index + 1])
        bytes.edit { $0.replaceSubrange(old, with: value) }
        offsets.shift(from: index + 1, by: value.count - old.count)
    }

    mutating func shrinkToFit() {
        bytes.edit { $0.shrinkToFit() }
        offsets.edit { $0.shrinkToFit() }
    }
}

extension ByteStrings {
    init(from reader: inout IndexReader) throws {
        bytes = try reader.array()
        offsets = try reader.array()
        try reader.require(offsets.areOffsets(into: bytes.count))
    }

    func write(to writer: inout IndexWriter) {
        writer.write(bytes)
        writer.write(offsets)
    }
}

extension MappableArray<UInt32> {
    /// Adds `change` to the elements from `start` on.
    mutating func shift(from start: Int, by change: Int) {
        guard change != 0 else { return }
        let change = UInt32(truncatingIfNeeded: change)
        edit { elements in
            elements.withUnsafeMutableBufferPointer { for index in start..<$0.count { $0[index] &+= change } }
        }
    }
}

extension Bytes {
    /// The first eight bytes, as a number that sorts as they do.
    var head: UInt64 {
        var head: UInt64 = 0
        (0..<8).visit { head = head &<< 8 | UInt64($0 < count ? self[$0] : 0) }
        return head
    }
}

extension Collection<UInt8> {
    /// Negative, zero or positive, by byte order.
    func compare(_ other: Self) -> Int {
        for (left, right) in zip(self, other) where left != right { return Int(left) - Int(right) }
        return count - other.count
    }
}

extension Array {
    mutating func shrinkToFit() {
        if capacity > count + count / 16 + 16 { self = withUnsafeBufferPointer { Array($0) } }
    }
}
