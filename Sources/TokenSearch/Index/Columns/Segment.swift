/// The columns of a run of rows. Its size bounds the cost of an edit, and keeps a row set in the L1 cache.
struct Segment: Sendable {
    /// One field's values. Only the members for the field's kind are in use.
    ///
    /// A class, so that reading a column retains one object instead of each of its arrays.
    final class Column: @unchecked Sendable {
        @Indirect var text = TextColumn()
        @Indirect var codes: CodedColumn
        /// For the rows that spell a value otherwise than the dictionary does: the numbers of their variants.
        /// It ends at the last such row.
        @exclusivity(unchecked) var variants = CodedColumn(holdsSeveral: true)
        @exclusivity(unchecked) var numbers = NumberColumn()
        /// For a column that few rows have: those rows. Its values then go by their position in this list.
        @exclusivity(unchecked) var sparseRows: [UInt16]?

        init(kind: SearchFieldKind) { codes = CodedColumn(holdsSeveral: kind == .tags) }

        fileprivate init(copying other: Column) {
            _text = other._text
            _codes = other._codes
            variants = other.variants
            numbers = other.numbers
            sparseRows = other.sparseRows
        }

        var byteCount: Int {
            let values = text.byteCount + codes.byteCount + variants.byteCount + numbers.byteCount
            return values + (sparseRows?.count ?? 0) * 2
        }

        func positions(matching pattern: TextPattern, among positions: RowSet) -> RowSet {
            _text.read { $0.rows(matching: pattern, among: positions) }
        }

        func positions(withAnyOf codes: CodeSet, among positions: RowSet) -> RowSet {
            _codes.read { $0.rows(withAnyOf: codes, among: positions) }
        }

        /// Where the values of `rows` are.
        func positions(of rows: RowSet) -> RowSet {
            guard let sparseRows else { return rows }
            return RowSet(allBelow: sparseRows.count).filter { rows.contains(Int(sparseRows[$0])) }
        }

        @inline(__always)
        func row(at position: Int) -> Int { sparseRows.map { Int($0[position]) } ?? position }

        /// Runs `select`, which knows only positions, on rows.
        @inline(__always)
        func rows(among rows: RowSet, _ select: (RowSet) -> RowSet) -> RowSet {
            guard let sparseRows else { return select(rows) }
            var found: [UInt16] = []
            select(positions(of: rows)).visit { found.append(sparseRows[$0]) }
            return RowSet(sorted: found)
        }

        func refresh(_ tuning: Tuning) {
            text.refresh(tuning)
            codes.refresh(tuning)
        }
    }

    /// One column for each field. A column of a saved index is read and checked when it is first used.
    struct Columns: RandomAccessCollection, Sendable {
        fileprivate var slots: [Deferred<Column>]

        var startIndex: Int { 0 }
        var endIndex: Int { slots.count }

        @inline(__always)
        subscript(field: Int) -> Column { slots[field].value }
    }

    private(set) var columns: Columns
    /// Removed rows count too.
    var rowCount: Int
    var live: RowSet

    init(columns: [Column], rowCount: Int) {
        self.columns = Columns(slots: columns.map { Deferred($0) })
        self.rowCount = rowCount
        live = RowSet(allBelow: rowCount)
    }

    /// A column that no other copy of the index shares. Once a segment is built, only this may be written to.
    mutating func columnToEdit(_ field: Int) -> Column {
        columns.slots[field].edit { column in
            if !isKnownUniquelyReferenced(&column) { column = Column(copying: column) }
            return column
        }
    }
}

// MARK: Saving

extension Segment {
    init(
        from reader: inout IndexReader, rowCount: Int, fields: [FieldInfo], dictionaries: [ValueDictionary]
    ) throws {
        self.rowCount = rowCount
        live = try RowSet(from: &reader, below: rowCount)
        let slots = try zip(fields, dictionaries).map { field, dictionary in
            let shape = Column.Shape(
                kind: field.kind, rowCount: rowCount, codeCount: dictionary.count,
                variantCount: dictionary.variants.count)
            return try reader.section(
                fallback: { Column(emptyOf: shape) }, read: { try Column(from: &$0, shape: shape) })
        }
        columns = Columns(slots: slots)
    }

    func write(to writer: inout IndexWriter, fields: [FieldInfo]) {
        live.write(to: &writer)
        for (field, column) in zip(fields, columns) {
            writer.writeSection { column.write(to: &$0, kind: field.kind) }
        }
    }
}

extension Segment.Column {
    /// What the rest of the index expects of a saved column.
    fileprivate struct Shape {
        var kind: SearchFieldKind
        var rowCount: Int
        var codeCount: Int
        var variantCount: Int
    }

    fileprivate convenience init(from reader: inout IndexReader, shape: Shape) throws {
        self.init(kind: shape.kind)
        switch shape.kind {
        case .text:
            text = try TextColumn(from: &reader)
            try reader.require(text.values.count == shape.rowCount)
        case .category, .tags:
            codes = try CodedColumn(from: &reader, holdsSeveral: shape.kind == .tags, below: shape.codeCount)
            variants = try CodedColumn(from: &reader, holdsSeveral: true, below: shape.variantCount)
            try reader.require(codes.rowCount == shape.rowCount && variants.rowCount <= shape.rowCount)
        case .number, .date, .flag:
            numbers = try NumberColumn(from: &reader)
            try reader.require(numbers.values.count == shape.rowCount)
        }
    }

    fileprivate convenience init(emptyOf shape: Shape) {
        self.init(kind: shape.kind)
        switch shape.kind {
        case .text: text.set([], at: shape.rowCount - 1)
        case .category, .tags: codes.set([], at: shape.rowCount - 1)
        case .number, .date, .flag: numbers = NumberColumn(Array(repeating: .nan, count: shape.rowCount))
        }
    }

    fileprivate func write(to writer: inout IndexWriter, kind: SearchFieldKind) {
        precondition(sparseRows == nil, "An index with sparse columns is never saved.")
        switch kind {
        case .text: text.write(to: &writer)
        case .category, .tags:
            codes.write(to: &writer)
            variants.write(to: &writer)
        case .number, .date, .flag: numbers.write(to: &writer)
        }
    }
}
