/// Finds a record's row by the hash of its id, without keeping the ids.
///
/// Each segment has a hash table of its own, so the tables are built on all cores, and an edit to a copy of
/// the index copies one of them. A removed row keeps its slot until the index is compacted.
struct RowFinder: Sendable {
    /// Open addressing. A slot is zero, or holds sixteen bits of a hash above a position in the segment.
    private struct Table: Sendable {
        var slots: [UInt32]

        init(hashes: [Int]) {
            var capacity = 16
            while capacity < hashes.count * 2 { capacity *= 2 }
            slots = Array(repeating: 0, count: capacity)
            for (position, hash) in hashes.enumerated() { insert(position, hash: hash) }
        }

        /// Never zero, and made of other bits than those that choose the slot.
        private static func tag(_ hash: Int) -> UInt32 {
            UInt32(truncatingIfNeeded: UInt(bitPattern: hash) >> 17) << 16 | 1 << 31
        }

        mutating func insert(_ position: Int, hash: Int) {
            var slot = hash & (slots.count - 1)
            while slots[slot] != 0 { slot = (slot + 1) & (slots.count - 1) }
            slots[slot] = Self.tag(hash) | UInt32(position)
        }

        func lastPosition(hash: Int, where isMatch: (Int) -> Bool) -> Int? {
            var found: Int?
            var slot = hash & (slots.count - 1)
            while slots[slot] != 0 {
                let position = Int(slots[slot] & 0xFFFF)
                if slots[slot] & 0xFFFF_0000 == Self.tag(hash), isMatch(position) { found = position }
                slot = (slot + 1) & (slots.count - 1)
            }
            return found
        }
    }

    private var tables: [Table]

    /// `hashes` gives the hash of the id in each row of a segment.
    init(_ store: ColumnStore, hashes: (_ segment: Int) -> [Int]) {
        let isLarge = store.rowCount >= store.tuning.parallelThreshold
        tables = store.segments.indices.map(inParallel: isLarge) { Table(hashes: hashes($0)) }
    }

    /// The last live row with this hash that `isMatch` accepts.
    func row(hash: Int, in store: ColumnStore, where isMatch: (_ row: Int) -> Bool) -> Int? {
        for segment in tables.indices.reversed() {
            let firstRow = segment * store.tuning.segmentSize
            let position = tables[segment].lastPosition(hash: hash) {
                store.segments[segment].live.contains($0) && isMatch(firstRow + $0)
            }
            if let position { return firstRow + position }
        }
        return nil
    }

    /// Enters the row that was just added to the store.
    mutating func addLastRow(of store: ColumnStore, hash: Int, hashes: (_ segment: Int) -> [Int]) {
        let (segment, position) = (store.rowCount - 1).quotientAndRemainder(
            dividingBy: store.tuning.segmentSize)
        if segment == tables.count {
            tables.append(Table(hashes: [hash]))
        } else if position * 2 < tables[segment].slots.count {
            tables[segment].insert(position, hash: hash)
        } else {
            tables[segment] = Table(hashes: hashes(segment))
        }
    }
}
