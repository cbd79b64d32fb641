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

    private var bytes: [UInt8] = []
    private var offsets: [UInt32] = [0]

    var count: Int { offsets.count - 1 }
    var byteCount: Int { bytes.capacity + offsets.capacity * 4 }

    subscript(index: Int) -> ArraySlice<UInt8> { bytes[Int(offsets[index])..<Int(offsets[index + 1])] }

    @inline(__always)
    func withValues<Result>(_ body: (View) -> Result) -> Result {
        bytes.withUnsafeBufferPointer { bytes in
            offsets.withUnsafeBufferPointer { body(View(bytes: bytes, offsets: $0)) }
        }
    }

    mutating func append(_ value: Bytes) {
        bytes.append(contentsOf: value)
        offsets.append(UInt32(bytes.count))
    }

    mutating func append(folding value: Bytes, with normalizer: inout TextNormalizer) {
        normalizer.append(value, to: &bytes)
        offsets.append(UInt32(bytes.count))
    }

    /// Adds empty strings until there are `count`.
    mutating func pad(to count: Int) {
        if count > self.count { offsets += repeatElement(UInt32(bytes.count), count: count - self.count) }
    }

    mutating func replace(at index: Int, with value: [UInt8]) {
        let old = self[index].indices
        bytes.replaceSubrange(old, with: value)
        offsets.shift(from: index + 1, by: value.count - old.count)
    }

    mutating func shrinkToFit() {
        bytes.shrinkToFit()
        offsets.shrinkToFit()
    }
}

extension [UInt32] {
    mutating func shift(from start: Int, by change: Int) {
        guard change != 0 else { return }
        let change = UInt32(truncatingIfNeeded: change)
        withUnsafeMutableBufferPointer { for index in start..<$0.count { $0[index] &+= change } }
    }
}

extension Array {
    mutating func shrinkToFit() {
        if capacity > count + count / 16 + 16 { self = withUnsafeBufferPointer { Array($0) } }
    }
}
