/// Numbers distinct strings of bytes in the order they are first seen.
struct Interner: Sendable {
    private(set) var strings = ByteStrings()
    /// Open addressing. A slot holds a string's number plus one, or zero.
    private var slots = MappableArray<UInt32>([0])
    private var last = -1

    var count: Int { strings.count }
    var byteCount: Int { strings.byteCount + slots.byteCount }

    mutating func number(of value: Bytes) -> Int {
        let (slot, entry) = find(value)
        if entry == 0 {
            strings.append(value)
            slots[slot] = UInt32(count)
            if count * 2 >= slots.count { grow() }
        }
        last = entry == 0 ? count - 1 : entry &- 1
        return last
    }

    func existingNumber(of value: Bytes) -> Int? {
        let entry = find(value).entry
        return entry == 0 ? nil : entry - 1
    }

    /// The value's number plus one; or zero, with the slot that is free for it.
    @inline(__always)
    private func find(_ value: Bytes) -> (slot: Int, entry: Int) {
        strings.withValues { strings in
            // Neighbouring rows often repeat a value, and comparing is quicker than hashing.
            if last >= 0, Self.isEqual(strings[last], value) { return (0, last &+ 1) }
            let mask = slots.count &- 1
            var slot = Self.hash(value) & mask
            while true {
                let entry = Int(slots[slot])
                if entry == 0 || Self.isEqual(strings[entry &- 1], value) { return (slot, entry) }
                slot = (slot &+ 1) & mask
            }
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
    private static func isEqual(_ left: Bytes, _ right: Bytes) -> Bool {
        guard left.count == right.count else { return false }
        guard left.count >= 8 else { return left.holds(right, at: 0) }
        var position = 0
        while position &+ 8 < left.count, word(left, position) == word(right, position) { position &+= 8 }
        return position &+ 8 >= left.count && word(left, left.count &- 8) == word(right, left.count &- 8)
    }

    @inline(__always)
    private static func hash(_ value: Bytes) -> Int {
        var hash = UInt64(truncatingIfNeeded: value.count)
        func mix(_ word: UInt64) {
            hash = (hash ^ word) &* 0x9E37_79B9_7F4A_7C15
            hash = (hash ^ hash &>> 32) &* 0x9E37_79B9_7F4A_7C15
            hash ^= hash &>> 32
        }
        var position = 0
        while position &+ 8 < value.count {
            mix(word(value, position))
            position &+= 8
        }
        var short: UInt64 = 0
        if value.count < 8 { (0..<value.count).visit { short = (short | UInt64(value[$0])) &<< 8 } }
        mix(value.count >= 8 ? word(value, value.count &- 8) : short)
        return Int(truncatingIfNeeded: hash)
    }

    @inline(__always)
    private static func word(_ value: Bytes, _ position: Int) -> UInt64 {
        UnsafeRawBufferPointer(value).loadUnaligned(fromByteOffset: position, as: UInt64.self)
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
