/// The distinct values of a category or tags field, for all segments. Code 0 is no value.
struct ValueDictionary: Sendable {
    private var folded = Interner()
    private var spellings = ByteStrings()
    /// The folded values again, as columns, so that they are searched as fast as any text.
    private var chunks: [TextColumn] = []
    /// The number of live records with each code.
    var counts: [Int32] = []

    init() { _ = "".withBytes { code(forFolded: $0, spelling: $0) } }

    var count: Int { counts.count }
    var foldedValues: ByteStrings { folded.strings }

    var byteCount: Int {
        chunks.reduce(folded.byteCount + spellings.byteCount + counts.capacity * 4) { $0 + $1.byteCount }
    }

    func spelling(of code: UInt32) -> String { String(utf8: spellings[Int(code)]) }

    mutating func code(forFolded value: Bytes, spelling: Bytes) -> UInt32 {
        let code = folded.number(of: value)
        if code == counts.count {
            spellings.append(spelling)
            counts.append(0)
            if code % RowSet.capacity == 0 { chunks.append(TextColumn()) }
            chunks[chunks.count - 1].set(Array(value), at: code % RowSet.capacity)
        }
        return UInt32(code)
    }

    mutating func refresh(_ tuning: Tuning) {
        for index in chunks.indices { chunks[index].refresh(tuning) }
    }

    /// The codes of the values that match, in order.
    func codes(matching pattern: TextPattern) -> [UInt32] {
        guard pattern.place != .whole else {
            return pattern.bytes.withUnsafeBufferPointer(folded.existingNumber).map { [UInt32($0)] } ?? []
        }
        return codes { $0.rows(matching: pattern, among: RowSet(allBelow: $0.values.count)) }
    }

    /// The codes that `select` picks from each column of values, in order.
    func codes(_ select: (TextColumn) -> RowSet) -> [UInt32] {
        var codes: [UInt32] = []
        for (index, chunk) in chunks.enumerated() {
            let rows = select(chunk)
            codes.reserveCapacity(codes.count + rows.count)
            rows.visit { codes.append(UInt32(truncatingIfNeeded: index &* RowSet.capacity &+ $0)) }
        }
        return codes
    }
}

/// Codes of one dictionary, ready to be walked or tested.
struct CodeSet: Sendable {
    let codes: [UInt32]
    private let bits: [UInt64]

    init(_ codes: [UInt32]) {
        var bits = [UInt64](repeating: 0, count: Int((codes.max() ?? 0) >> 6) + 1)
        for code in codes { bits[Int(code >> 6)] |= 1 &<< UInt64(code) }
        (self.codes, self.bits) = (codes, bits)
    }

    @inline(__always)
    func contains(_ code: UInt32) -> Bool {
        Int(code >> 6) < bits.count && bits[Int(code >> 6)] &>> UInt64(code) & 1 != 0
    }
}
