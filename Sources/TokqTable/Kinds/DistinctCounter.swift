/// Counts different values by their hashes, and gives up when there are too many for a category.
struct DistinctCounter: Sendable {
    static let limit = 50_000
    static let saturated = DistinctCounter(count: nil)

    /// `nil` past the limit.
    private(set) var count: Int? = 0
    /// Open addressing. Zero is a free slot.
    private var slots: [UInt32] = []

    /// Returns whether the value was counted as a new one.
    @inline(__always)
    mutating func add(_ value: Bytes) -> Bool {
        guard let before = count else { return false }
        var hash = UInt64(truncatingIfNeeded: value.count)
        var index = 0
        repeat {
            // The last word overlaps the one before it, which is cheaper than assembling a partial one.
            // Setting one bit in each byte ignores ASCII case.
            let word = value.word(at: max(0, min(index, value.count &- 8))) | 0x2020_2020_2020_2020
            hash = (hash ^ hash &>> 29 ^ word) &* 0x9E37_79B9_7F4A_7C15
            index &+= 8
        } while index < value.count
        insert(max(1, UInt32(truncatingIfNeeded: hash ^ hash &>> 32)))
        return count != before
    }

    mutating func merge(_ other: DistinctCounter) {
        if other.count == nil { self = .saturated }
        for hash in other.slots where hash != 0 { insert(hash) }
    }

    @inline(__always)
    private mutating func insert(_ hash: UInt32) {
        guard let known = count else { return }
        if known &* 2 >= slots.count { grow() }
        guard place(hash) else { return }
        if known < Self.limit { count = known &+ 1 } else { self = .saturated }
    }

    /// Returns whether the hash is new. Probing is bounded, so that crafted values cannot make it slow.
    @inline(__always)
    private mutating func place(_ hash: UInt32) -> Bool {
        let mask = slots.count &- 1
        for step in 0..<64 {
            let index = (Int(truncatingIfNeeded: hash) &+ step) & mask
            if slots[index] == hash { return false }
            if slots[index] == 0 {
                slots[index] = hash
                break
            }
        }
        return true
    }

    private mutating func grow() {
        let old = slots
        slots = Array(repeating: 0, count: max(8, old.count * 2))
        for hash in old where hash != 0 { _ = place(hash) }
    }
}
