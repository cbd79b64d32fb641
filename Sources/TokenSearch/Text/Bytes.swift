/// UTF-8 that is borrowed for the length of a call.
package typealias Bytes = UnsafeBufferPointer<UInt8>

extension String {
    package func withBytes<Result>(_ body: (Bytes) throws -> Result) rethrows -> Result {
        var copy = self
        return try copy.withUTF8(body)
    }

    package init(utf8 bytes: some Collection<UInt8>) { self.init(decoding: bytes, as: UTF8.self) }
}

extension Bytes {
    @inline(__always)
    func part(_ range: Range<Int>) -> Bytes {
        assert(range.lowerBound >= 0 && range.upperBound <= count)
        return Bytes(
            start: baseAddress?.advanced(by: range.lowerBound), count: range.upperBound &- range.lowerBound)
    }

    /// The scalar at `position`, which moves past it. A broken sequence gives U+FFFD.
    @inline(__always)
    func scalar(at position: inout Int) -> UInt32 {
        let lead = self[position]
        position += 1
        if lead < 0x80 { return UInt32(lead) }
        let length = (~lead).leadingZeroBitCount
        guard length >= 2, length <= 4, position + length - 1 <= count else { return 0xFFFD }
        var value = UInt32(lead & (0x7F &>> UInt8(truncatingIfNeeded: length)))
        for _ in 1..<length {
            guard self[position] & 0xC0 == 0x80 else { return 0xFFFD }
            value = value << 6 | UInt32(self[position] & 0x3F)
            position += 1
        }
        return value <= 0x10FFFF ? value : 0xFFFD
    }

    @inline(__always)
    func holds(_ needle: Bytes, at position: Int) -> Bool {
        var offset = 0
        while offset < needle.count, self[position &+ offset] == needle[offset] { offset &+= 1 }
        return offset == needle.count
    }

    /// Eight bytes as one number, the first in its lowest byte.
    @inline(__always)
    func eight(at position: Int) -> UInt64 {
        UnsafeRawBufferPointer(self).loadUnaligned(fromByteOffset: position, as: UInt64.self).littleEndian
    }

    @inline(__always)
    func equals(_ other: Bytes) -> Bool {
        guard count == other.count else { return false }
        guard count >= 8 else { return holds(other, at: 0) }
        var position = 0
        while position &+ 8 < count, eight(at: position) == other.eight(at: position) { position &+= 8 }
        return position &+ 8 >= count && eight(at: count &- 8) == other.eight(at: count &- 8)
    }

    /// Where `needle`, which is not empty, first lies wholly within `start..<end`.
    ///
    /// Compares the needle's first and last byte at sixteen places at once. It may read past `end`,
    /// though never past the buffer, so that a short value in a column takes a single step.
    @inline(__always)
    func find(_ needle: Bytes, from start: Int, to end: Int) -> Int? {
        typealias Lanes = SIMD16<UInt8>
        let reach = needle.count &- 1
        let limit = end &- reach
        // Comparing with a vector, not a scalar, is what makes the compiler emit vector instructions.
        let (first, last) = (Lanes(repeating: needle[0]), Lanes(repeating: needle[reach]))
        let raw = UnsafeRawBufferPointer(self)
        let vectorLimit = Swift.min(limit, count &- reach &- 15)
        var position = start
        while position < vectorLimit {
            let heads = raw.loadUnaligned(fromByteOffset: position, as: Lanes.self) .== first
            let tails = raw.loadUnaligned(fromByteOffset: position &+ reach, as: Lanes.self) .== last
            let halves = heads.bits & tails.bits
            if halves[0] | halves[1] != 0 {
                for half in 0..<2 {
                    var hits = halves[half] & 0x0101_0101_0101_0101
                    while hits != 0 {
                        let hit = position &+ half &* 8 &+ hits.trailingZeroBitCount &>> 3
                        if hit >= limit { return nil }
                        if holds(needle, at: hit) { return hit }
                        hits &= hits &- 1
                    }
                }
            }
            position &+= 16
        }
        while position < limit {
            if holds(needle, at: position) { return position }
            position &+= 1
        }
        return nil
    }
}

extension SIMDMask<SIMD16<Int8>> {
    /// The mask as two numbers, with a byte of ones for each lane that is set.
    @inline(__always)
    var bits: SIMD2<UInt64> { unsafeBitCast(self, to: SIMD2.self) }
}
