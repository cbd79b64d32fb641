/// Takes the values of a run of rows, with no `String` for any of them.
///
/// Rows are counted from the start of the run. Within a field they must come in order, and only a tags
/// field takes several values for one row.
package struct SegmentBuilder {
    /// A field's values, with the row of each.
    private final class Values {
        let kind: SearchFieldKind
        let info: FieldInfo
        @exclusivity(unchecked) var rows: [UInt16] = []
        @exclusivity(unchecked) var text = ByteStrings()
        /// These two are in step with `text`, up to the last value that has any.
        @exclusivity(unchecked) var alternatives = ByteStrings()
        @exclusivity(unchecked) var accented = ByteStrings()
        @exclusivity(unchecked) var numbers: [Double] = []
        /// Spellings are numbered as they are, so that each is folded once and not once for each row.
        @exclusivity(unchecked) var spellings = Interner()
        @exclusivity(unchecked) var codes: [UInt32] = []

        init(_ info: FieldInfo) {
            kind = info.kind
            self.info = info
        }
    }

    /// Where a spelling is in the field's dictionary.
    struct Entry {
        var code: UInt32
        var variant: UInt32
    }

    private let fields: [Values]
    var rowCount: Int
    private var normalizer = TextNormalizer()

    init(fields: [FieldInfo], rowCount: Int) {
        self.fields = fields.map(Values.init)
        self.rowCount = rowCount
    }

    var textLength: Int { fields.reduce(0) { $0 + $1.text.totalLength } }

    /// Adds the UTF-8 of a text, category or tags value.
    package mutating func add(_ value: Bytes, field: Int, row: Int) {
        let values = fields[field]
        values.rows.append(UInt16(row))
        if values.kind == .text {
            values.text.append(folding: value, with: &normalizer)
            if case let accented = AlternativeSpellings.accented(value), !accented.isEmpty {
                values.accented.pad(to: values.text.count - 1)
                accented.withUnsafeBufferPointer { values.accented.append($0) }
            }
            guard values.info.isForgiving, case let spellings = values.info.alternatives(of: value),
                !spellings.isEmpty
            else { return }
            values.alternatives.pad(to: values.text.count - 1)
            spellings.withUnsafeBufferPointer { values.alternatives.append($0) }
        } else {
            values.codes.append(UInt32(truncatingIfNeeded: values.spellings.number(of: value)))
        }
    }

    /// Adds the value that a text column has at `position`, which is folded already.
    mutating func add(_ column: TextColumn, at position: Int, field: Int, row: Int) {
        let values = fields[field]
        values.rows.append(UInt16(row))
        column.values.withValues { values.text.append($0[position]) }
        if position < column.accented.count, !column.accented[position].isEmpty {
            values.accented.pad(to: values.text.count - 1)
            column.accented.withValues { values.accented.append($0[position]) }
        }
        guard let alternatives = column.alternatives.first?.values, !alternatives[position].isEmpty else {
            return
        }
        values.alternatives.pad(to: values.text.count - 1)
        alternatives.withValues { values.alternatives.append($0[position]) }
    }

    /// Adds a finite number, a date as seconds since 1970, or a flag as 0 or 1.
    package mutating func add(_ value: Double, field: Int, row: Int) {
        let values = fields[field]
        values.rows.append(UInt16(row))
        values.numbers.append(value.isFinite ? value + 0 : .nan)
    }

    /// Turns this run's own numbers for a field's spellings into the codes that all segments share.
    func entries(ofField field: Int, in dictionary: inout ValueDictionary) -> [Entry] {
        var normalizer = TextNormalizer()
        var folded: [UInt8] = []
        return fields[field].spellings.strings.withValues { spellings in
            (0..<spellings.count).map { number in
                folded.removeAll(keepingCapacity: true)
                normalizer.append(spellings[number], to: &folded)
                let code = folded.withUnsafeBufferPointer {
                    dictionary.code(forFolded: $0, spelling: spellings[number], of: fields[field].info)
                }
                return Entry(code: code, variant: dictionary.variant(of: code, spelling: spellings[number]))
            }
        }
    }

    /// Makes the columns. It can be called only once.
    ///
    /// - Parameters:
    ///   - entries: For each field, what ``entries(ofField:in:)`` gave.
    ///   - allowsSparseColumns: Whether to save memory with columns that cannot be edited.
    func segment(entries: [[Entry]], allowsSparseColumns: Bool) -> Segment {
        let columns = zip(fields, entries).map { values, entries in
            let column = Segment.Column(kind: values.kind)
            var positions = values.rows
            var size = rowCount
            if allowsSparseColumns, positions.count * 8 < rowCount {
                var rows: [UInt16] = []
                positions = positions.map { row in
                    if rows.last != row { rows.append(row) }
                    return UInt16(rows.count - 1)
                }
                column.sparseRows = rows
                size = rows.count
            }
            fill(column, from: values, at: positions, size: size, entries: entries)
            return column
        }
        return Segment(columns: columns, rowCount: rowCount)
    }

    private func fill(
        _ column: Segment.Column, from values: Values, at positions: [UInt16], size: Int, entries: [Entry]
    ) {
        switch values.kind {
        case .text:
            var text = positions.count < size ? values.text.spread(to: positions) : values.text
            // The postings are built next, and the text should not be in memory twice meanwhile.
            values.text = ByteStrings()
            text.pad(to: size)
            text.shrinkToFit()
            column.text = TextColumn(text)
            column.text.accented =
                positions.count < size ? values.accented.spread(to: positions) : values.accented
            column.text.accented.shrinkToFit()
            column.text.setAlternatives(
                positions.count < size ? values.alternatives.spread(to: positions) : values.alternatives)
        case .category, .tags:
            var codes = values.codes
            codes.indices.visit { codes[$0] = entries[Int(codes[$0])].code }
            column.codes = CodedColumn(
                holdsSeveral: values.kind == .tags, rowCount: size, codes: codes, rows: positions)
            if entries.contains(where: { $0.variant != 0 }) {
                column.variants = variants(of: values.codes, entries: entries, at: positions)
            }
        case .number, .date, .flag:
            var numbers = [Double](repeating: .nan, count: size)
            positions.indices.visit { numbers[Int(positions[$0])] = values.numbers[$0] }
            column.numbers = NumberColumn(numbers)
        }
    }

    /// A row that has a value twice counts for its first spelling only.
    private func variants(of codes: [UInt32], entries: [Entry], at positions: [UInt16]) -> CodedColumn {
        var lastPositions = [Int](repeating: -1, count: Int(entries.lazy.map { $0.code }.max() ?? 0) + 1)
        var variants: [UInt32] = []
        var rows: [UInt16] = []
        codes.indices.visit { index in
            let (entry, position) = (entries[Int(codes[index])], positions[index])
            guard lastPositions[Int(entry.code)] != Int(position) else { return }
            lastPositions[Int(entry.code)] = Int(position)
            guard entry.variant != 0 else { return }
            variants.append(entry.variant)
            rows.append(position)
        }
        let rowCount = rows.last.map { Int($0) + 1 } ?? 0
        return CodedColumn(holdsSeveral: true, rowCount: rowCount, codes: variants, rows: rows)
    }
}

extension ByteStrings {
    /// The strings, each at its position, with empty ones between.
    fileprivate func spread(to positions: [UInt16]) -> ByteStrings {
        var spread = ByteStrings()
        withValues { dense in
            for index in 0..<dense.count {
                spread.pad(to: Int(positions[index]))
                spread.append(dense[index])
            }
        }
        return spread
    }
}
