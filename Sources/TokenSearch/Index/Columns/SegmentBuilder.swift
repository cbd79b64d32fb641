/// Takes the values of a run of rows, with no `String` for any of them.
///
/// Rows are counted from the start of the run. Within a field they must come in order, and only a tags
/// field takes several values for one row.
package struct SegmentBuilder {
    /// A field's values, with the row of each.
    private final class Values {
        let kind: SearchFieldKind
        @exclusivity(unchecked) var rows: [UInt16] = []
        @exclusivity(unchecked) var text = ByteStrings()
        @exclusivity(unchecked) var numbers: [Double] = []
        /// Spellings are numbered as they are, so that each is folded once and not once for each row.
        @exclusivity(unchecked) var spellings = Interner()
        @exclusivity(unchecked) var codes: [UInt32] = []

        init(kind: SearchFieldKind) { self.kind = kind }
    }

    private let fields: [Values]
    private let rowCount: Int
    private var normalizer = TextNormalizer()

    init(fields: [FieldInfo], rowCount: Int) {
        (self.fields, self.rowCount) = (fields.map { Values(kind: $0.kind) }, rowCount)
    }

    /// Adds the UTF-8 of a text, category or tags value.
    package mutating func add(_ value: Bytes, field: Int, row: Int) {
        let values = fields[field]
        values.rows.append(UInt16(row))
        if values.kind == .text {
            values.text.append(folding: value, with: &normalizer)
        } else {
            values.codes.append(UInt32(truncatingIfNeeded: values.spellings.number(of: value)))
        }
    }

    /// Adds a finite number, a date as seconds since 1970, or a flag as 0 or 1.
    package mutating func add(_ value: Double, field: Int, row: Int) {
        let values = fields[field]
        values.rows.append(UInt16(row))
        values.numbers.append(value.isFinite ? value + 0 : .nan)
    }

    /// Turns this run's own numbers for a field's spellings into the codes that all segments share.
    func codes(ofField field: Int, in dictionary: inout ValueDictionary) -> [UInt32] {
        var (normalizer, folded) = (TextNormalizer(), [UInt8]())
        return fields[field].spellings.strings.withValues { spellings in
            (0..<spellings.count).map { number in
                folded.removeAll(keepingCapacity: true)
                normalizer.append(spellings[number], to: &folded)
                return folded.withUnsafeBufferPointer {
                    dictionary.code(forFolded: $0, spelling: spellings[number])
                }
            }
        }
    }

    /// - Parameters:
    ///   - codes: For each field, what ``codes(ofField:in:)`` gave.
    ///   - allowsSparseColumns: Whether to save memory with columns that cannot be edited.
    func segment(codes: [[UInt32]], allowsSparseColumns: Bool) -> Segment {
        let columns = zip(fields, codes).map { values, codes in
            let column = Segment.Column(kind: values.kind)
            var (positions, size) = (values.rows, rowCount)
            if allowsSparseColumns, positions.count * 8 < rowCount {
                var rows: [UInt16] = []
                positions = positions.map { row in
                    if rows.last != row { rows.append(row) }
                    return UInt16(rows.count - 1)
                }
                (column.sparseRows, size) = (rows, rows.count)
            }
            fill(column, from: values, at: positions, size: size, codes: codes)
            return column
        }
        return Segment(columns: columns, rowCount: rowCount)
    }

    private func fill(
        _ column: Segment.Column, from values: Values, at positions: [UInt16], size: Int, codes: [UInt32]
    ) {
        switch values.kind {
        case .text:
            var text = values.text
            if positions.count < size {
                text = ByteStrings()
                values.text.withValues { dense in
                    for (index, position) in positions.enumerated() {
                        text.pad(to: Int(position))
                        text.append(dense[index])
                    }
                }
                text.pad(to: size)
            }
            text.shrinkToFit()
            column.text = TextColumn(text)
        case .category, .tags:
            column.codes = CodedColumn(
                holdsSeveral: values.kind == .tags, rowCount: size,
                codes: values.codes.map { codes[Int($0)] },
                rows: positions)
        case .number, .date, .flag:
            var numbers = [Double](repeating: .nan, count: size)
            for (position, number) in zip(positions, values.numbers) { numbers[Int(position)] = number }
            column.numbers = NumberColumn(numbers)
        }
    }
}
