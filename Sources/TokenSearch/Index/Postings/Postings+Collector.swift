extension Postings {
    /// A hash table from key to the size of its set, and then to the place where that set is written.
    ///
    /// It is called for every byte of text, so it keeps its memory by hand.
    struct Collector {
        private struct Slot {
            static var noKey: UInt32 { 0xFFFF_FFFF }

            var key = Slot.noKey
            /// The number of rows while counting; where to write while filling.
            var cursor: UInt32 = 0
            var lastRow: UInt16 = 0
            var hasRow = false
            var isBitset = false
        }

        /// Nil while counting.
        var storage: UnsafeMutablePointer<UInt16>?
        private var slots = Self.emptySlots(64)
        /// The number of slots, less one.
        private var mask = 63
        private var keyCount = 0

        func deallocate() { slots.deallocate() }

        /// Rows must come in order.
        @inline(__always)
        mutating func add(_ key: UInt32, row: Int) {
            var slot = slot(for: key)
            if slot.pointee.key != key { slot = insert(key) }
            let row = UInt16(truncatingIfNeeded: row)
            if slot.pointee.lastRow == row, slot.pointee.hasRow { return }
            slot.pointee.lastRow = row
            slot.pointee.hasRow = true
            if let place = storage?.advanced(by: Int(slot.pointee.cursor)) {
                if slot.pointee.isBitset {
                    place[Int(row &>> 4)] |= 1 &<< row
                    return
                }
                place.pointee = row
            }
            slot.pointee.cursor &+= 1
        }

        mutating func layOut(bitsetLength: Int) -> (keys: [UInt32], offsets: [UInt32]) {
            var pairs: [UInt64] = []
            pairs.reserveCapacity(keyCount)
            (0..<mask + 1).visit {
                if slots[$0].key != Slot.noKey { pairs.append(UInt64(slots[$0].key) << 16) }
            }
            Postings.sortByKey(&pairs)
            var keys = [UInt32](repeating: 0, count: pairs.count)
            var offsets = [UInt32](repeating: 0, count: keys.count + 1)
            keys.indices.visit { position in
                let key = UInt32(truncatingIfNeeded: pairs[position] &>> 16)
                keys[position] = key
                let slot = slot(for: key)
                let length = min(slot.pointee.cursor, UInt32(bitsetLength))
                slot.pointee = Slot(key: key, cursor: offsets[position], isBitset: length == bitsetLength)
                offsets[position + 1] = offsets[position] + length
            }
            return (keys, offsets)
        }

        @inline(__always)
        private func slot(for key: UInt32) -> UnsafeMutablePointer<Slot> {
            var index = Int(truncatingIfNeeded: (UInt64(key) &* 0x9E37_79B9_7F4A_7C15) &>> 36) & mask
            while case let found = slots[index].key, found != key, found != Slot.noKey {
                index = (index &+ 1) & mask
            }
            return slots + index
        }

        @inline(never)
        private mutating func insert(_ key: UInt32) -> UnsafeMutablePointer<Slot> {
            keyCount += 1
            if keyCount * 2 > mask {
                let (old, count) = (slots, mask + 1)
                (slots, mask) = (Self.emptySlots(count * 2), count * 2 - 1)
                (0..<count).visit {
                    if old[$0].key != Slot.noKey { self.slot(for: old[$0].key).pointee = old[$0] }
                }
                old.deallocate()
            }
            let slot = slot(for: key)
            slot.pointee.key = key
            return slot
        }

        private static func emptySlots(_ count: Int) -> UnsafeMutablePointer<Slot> {
            let slots = UnsafeMutablePointer<Slot>.allocate(capacity: count)
            slots.initialize(repeating: Slot(), count: count)
            return slots
        }
    }
}
