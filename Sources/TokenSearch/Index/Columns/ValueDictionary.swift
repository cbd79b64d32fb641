/// The distinct values of a category or tags field, for all segments. Code 0 is no value.
struct ValueDictionary: Sendable {
    private var folded = Interner()
    private(set) var spellings = ByteStrings()
    /// The folded values again, as columns, so that they are searched as fast as any text.
    private(set) var chunks: [TextColumn] = []
    /// The number of live records with each code.
    private(set) var counts: [Int32] = []
    @Indirect private(set) var variants = SpellingVariants()
    /// The number of codes and variants that some live record has.
    private(set) var usedCount = 0

    init() { _ = "".withBytes { code(forFolded: $0, spelling: $0) } }

    var count: Int { counts.count }
    var foldedValues: ByteStrings { folded.strings }

    var byteCount: Int {
        chunks.reduce(folded.byteCount + spellings.byteCount + variants.byteCount + counts.capacity * 4) {
            $0 + $1.byteCount
        }
    }

    /// The number of codes and variants that no live record has any more.
    var unusedCount: Int { (count - 1) + (variants.count - 1) - usedCount }

    func firstSpelling(of code: UInt32) -> String { spellings.withValues { String(utf8: $0[Int(code)]) } }

    /// The number of a spelling among the variants, or 0 if it is the value's first spelling.
    mutating func variant(of code: UInt32, spelling: Bytes) -> UInt32 {
        let isFirst = code == 0 || spellings.withValues { $0[Int(code)].equals(spelling) }
        return isFirst ? 0 : variants.variant(of: code, spelling: spelling)
    }

    /// Counts a row's values in, with a `change` of 1, or out, with -1.
    mutating func count(row: Int, of column: Segment.Column, by change: Int32) {
        var usedCount = usedCount
        func add(to count: inout Int32) {
            usedCount += (count + change > 0 ? 1 : 0) - (count > 0 ? 1 : 0)
            count += change
        }
        column.codes.visitCodes(of: row) { add(to: &counts[Int($0)]) }
        if row < column.variants.rowCount {
            column.variants.visitCodes(of: row) { add(to: &variants.counts[Int($0)]) }
        }
        self.usedCount = usedCount
    }

    /// Counts in all rows of columns that were just built.
    mutating func countAllRows(of columns: [Segment.Column]) {
        for column in columns {
            column.codes.tally(RowSet(allBelow: column.codes.rowCount), into: &counts)
            column.variants.tally(RowSet(allBelow: column.variants.rowCount), into: &variants.counts)
        }
        recountUsed()
    }

    private mutating func recountUsed() {
        usedCount = counts.dropFirst().count { $0 > 0 } + variants.counts.dropFirst().count { $0 > 0 }
    }

    mutating func code(forFolded value: Bytes, spelling: Bytes, of field: FieldInfo? = nil) -> UInt32 {
        let code = folded.number(of: value)
        if code == counts.count {
            spellings.append(spelling)
            counts.append(0)
            if code % RowSet.capacity == 0 { chunks.append(TextColumn()) }
            chunks[chunks.count - 1].append(value)
            if let alternatives = field?.alternatives(of: spelling), !alternatives.isEmpty {
                chunks[chunks.count - 1].setAlternatives(alternatives, at: code % RowSet.capacity)
            }
        }
        return UInt32(code)
    }

    mutating func refresh(_ tuning: Tuning) {
        for index in chunks.indices { chunks[index].refresh(tuning) }
    }

    /// The codes of the values that match, in order. If `candidates` are given, only those are tried.
    func codes(matching pattern: TextPattern, among candidates: [UInt32]? = nil) -> [UInt32] {
        if let candidates {
            return pattern.withMatcher { matcher in
                folded.strings.withValues { values in
                    candidates.filter { matcher.find(in: values.bytes, values.range(Int($0))) != nil }
                }
            }
        }
        guard pattern.place != .whole || pattern.kind != .literal else {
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

extension ValueDictionary {
    init(from reader: inout IndexReader) throws {
        folded = try Interner(from: &reader)
        spellings = try ByteStrings(from: &reader)
        counts = try reader.counts()
        variants = try SpellingVariants(from: &reader)
        try reader.require(count > 0 && folded.count == count && spellings.count == count)
        for first in stride(from: 0, to: count, by: RowSet.capacity) {
            let chunk = try TextColumn(from: &reader)
            try reader.require(chunk.values.count == min(count - first, RowSet.capacity))
            chunks.append(chunk)
        }
        recountUsed()
    }

    func write(to writer: inout IndexWriter) {
        folded.write(to: &writer)
        spellings.write(to: &writer)
        writer.write(MappableArray(counts))
        variants.write(to: &writer)
        for chunk in chunks { chunk.write(to: &writer) }
    }
}

/// Codes of one dictionary, ready to be walked or tested.
struct CodeSet: Sendable {
    let codes: [UInt32]
    private let bits: [UInt64]

    init(_ codes: [UInt32]) {
        var bits = [UInt64](repeating: 0, count: Int((codes.max() ?? 0) >> 6) + 1)
        for code in codes { bits[Int(code >> 6)] |= 1 &<< UInt64(code) }
        self.codes = codes
        self.bits = bits
    }

    @inline(__always)
    func contains(_ code: UInt32) -> Bool {
        Int(code >> 6) < bits.count && bits[Int(code >> 6)] &>> UInt64(code) & 1 != 0
    }
}
