/// A 64-bit checksum that runs at about the speed of memory. It detects accidents, not forgeries.
enum Checksum {
    static func of(_ bytes: UnsafeRawBufferPointer) -> UInt64 {
        // Four independent lanes keep the multiplier busy.
        var first = UInt64(bytes.count)
        var second: UInt64 = 1
        var third: UInt64 = 2
        var fourth: UInt64 = 3
        var position = 0
        while position &+ 32 <= bytes.count {
            first = mix(first, bytes.loadUnaligned(fromByteOffset: position, as: UInt64.self))
            second = mix(second, bytes.loadUnaligned(fromByteOffset: position &+ 8, as: UInt64.self))
            third = mix(third, bytes.loadUnaligned(fromByteOffset: position &+ 16, as: UInt64.self))
            fourth = mix(fourth, bytes.loadUnaligned(fromByteOffset: position &+ 24, as: UInt64.self))
            position &+= 32
        }
        var sum = mix(mix(mix(mix(0, first), second), third), fourth)
        for byte in bytes[position...] { sum = mix(sum, UInt64(byte)) }
        return sum
    }

    /// One-to-one in each argument, so a change within a single word always changes the checksum.
    @inline(__always)
    private static func mix(_ sum: UInt64, _ word: UInt64) -> UInt64 {
        let product = (sum ^ word) &* 0x9E37_79B9_7F4A_7C15
        return product &<< 29 | product &>> 35
    }
}
