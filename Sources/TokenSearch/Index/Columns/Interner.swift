/// Numbers distinct strings of bytes in the order they are first seen.
struct Interner: Sendable {
    private(set) var strings = ByteStrings()
    /// Open addressing. A slot holds a string's number plus one, or zero.
    private var slots = MappableArray<UInt32>([0])
    private var last = -1

    var count: Int { strings.count }
    var byteCount: Int { strings.byteCount + slots.byteCount }

    mutating func number(of value: Bytes) -> Int {
        let (slot, entry) = strings.withValues { Self.find(value, in: $0, slots: slots, last: last) }
        guard entry == 0 else {
            last = entry &- 1
            return last
        }
        last = strings.count
        strings.append(value)
        slots[slot] = UInt32(last + 1)
        if (last + 1) * 2 >= slots.count { grow() }
        return last
    }

    func existingNumber(of value: Bytes) -> Int? {
        let entry = strings.withValues { Self.find(value, in: $0, slots: slots, last: last).entry }
        return entry == 0 ? nil : entry - 1
    }

    /// The value's number plus one; or zero, with the slot that is free for it.
    @inline(__always)
    private static func find(
        _ value: Bytes, in strings: ByteStrings.View, slots: MappableArray<UInt32>, last: Int
    ) -> (slot: Int, entry: Int) {
        // Neighbouring rows often repeat a value, and comparing is quicker than hashing.
        if last >= 0, strings[last].equals(value) { return (0, last &+ 1) }
        let mask = slots.count &- 1
        var slot = hash(value) & mask
        while true {
            let entry = Int(slots[slot])
            if entry == 0 || strings[entry &- 1].equals(value) { return (slot, entry) }
            slot = (slot &+ 1) & mask
        }
    }

    @inline(never)
    private mutating func grow() {
        var grown = [UInt32](repeating: 0, count: max(slots.count * 2, 16))
        strings.withValues { strings in
            (0..<strings.count).visit {
                var slot = Self.hash(strings[$0]) & (grown.count &- 1)
                while grown[slot] != 0 { slot = (slot &+ 1) & (grown.count &- 1) }
                grown[slot] = UInt32($0 + 1)
            }
        }
        slots = MappableArray(grown)
    }

    @inline(__always)
    private static func hash(_ value: Bytes) -> Int {
        func mixed(_ number: UInt64) -> UInt64 {
            let product = number &* 0x9E37_79B9_7F4A_7C15
            return product ^ product &>> 32
        }
        var hash = UInt64(truncatingIfNeeded: value.count)
        var position = 0
        while position &+ 8 < value.count {
            hash = mixed(hash ^ value.eight(at: position))
            position &+= 8
        }
        var end = value.count >= 8 ? value.eight(at: value.count &- 8) : 0
        while value.count < 8, position < value.count {
            end = (end | UInt64(value[position])) &<< 8
            position &+= 1
        }
        return Int(truncatingIfNeeded: mixed(mixed(hash ^ end)))
    }

}

extension Interner {
    init(from reader: inout IndexReader) throws {
        strings = try ByteStrings(from: &reader)
        slots = try reader.array()
        // A probe ends at an empty slot, and the table grows before half of its slots are taken.
        let taken = slots.withUnsafeBufferPointer { $0.reduce(0) { $0 &+ ($1 == 0 ? 0 : 1) } }
        try reader.require(taken == count && count * 2 < slots.count && slots.count.nonzeroBitCount == 1)
        try reader.require(slots.greatest <= count)
    }

    func write(to writer: inout IndexWriter) {
        strings.write(to: &writer)
        writer.write(slots)
    }
}
