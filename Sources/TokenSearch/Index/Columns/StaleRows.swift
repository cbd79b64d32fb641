/// The rows of a text column that were written since its postings were built.
///
/// Every search has to check them itself, so each has a signature of its letters that rules out most patterns.
struct StaleRows: Sendable {
    /// A bitset, which is the quickest to take off other rows.
    private(set) var rows = RowSet()
    /// In the order of the rows.
    private var positions: [UInt16] = []
    private var signatures: [UInt64] = []

    init() {}

    init(_ rows: RowSet, of values: ByteStrings) {
        values.withValues { values in rows.visit { insert($0, value: values[$0]) } }
    }

    var count: Int { rows.count }
    var isEmpty: Bool { rows.isEmpty }
    var byteCount: Int { rows.byteCount + positions.capacity * 2 + signatures.capacity * 8 }

    mutating func insert(_ row: Int, value: Bytes) {
        let index = positions.firstPosition(atLeast: UInt16(row))
        if rows.contains(row) {
            signatures[index] = Self.signature(of: value)
            return
        }
        positions.insert(UInt16(row), at: index)
        signatures.insert(Self.signature(of: value), at: index)
        rows.insert(row)
        if !rows.isBitset { rows = rows.asBitset }
    }

    /// Those of these rows that are among `candidates` and have all the letters of a pattern.
    func rows(thatMayMatch pattern: TextPattern, among candidates: RowSet) -> RowSet {
        let wanted = pattern.bytes.withUnsafeBufferPointer(Self.signature)
        var found: [UInt16] = []
        for index in signatures.indices where signatures[index] & wanted == wanted {
            if candidates.contains(Int(positions[index])) { found.append(positions[index]) }
        }
        return RowSet(sorted: found)
    }

    /// A bit for each byte. Many bytes share one, so a signature can only tell what a value lacks.
    private static func signature(of text: Bytes) -> UInt64 {
        text.reduce(0) { $0 | 1 &<< UInt64($1 &+ $1 >> 6) }
    }
}
