/// The columns of a run of rows. Its size bounds the cost of an edit, and keeps a row set in the L1 cache.
struct Segment: Sendable {
    /// One field's values. Only the member for the field's kind is in use.
    ///
    /// A class, so that reading a column retains one object instead of each of its arrays.
    final class Column: @unchecked Sendable {
        @exclusivity(unchecked) var text = TextColumn()
        @exclusivity(unchecked) var codes: CodedColumn
        @exclusivity(unchecked) var numbers = NumberColumn()
        /// For a column that few rows have: those rows. Its values then go by their position in this list.
        @exclusivity(unchecked) var sparseRows: [UInt16]?

        init(kind: SearchFieldKind) { codes = CodedColumn(holdsSeveral: kind == .tags) }

        fileprivate init(copying other: Column) {
            (text, codes, numbers, sparseRows) = (other.text, other.codes, other.numbers, other.sparseRows)
        }

        var byteCount: Int {
            text.byteCount + codes.byteCount + numbers.byteCount + (sparseRows?.count ?? 0) * 2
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

    private(set) var columns: [Column]
    /// Removed rows count too.
    var rowCount: Int
    var live: RowSet

    init(columns: [Column], rowCount: Int) {
        (self.columns, self.rowCount, live) = (columns, rowCount, RowSet(allBelow: rowCount))
    }

    /// A column that no other copy of the index shares. Once a segment is built, only this may be written to.
    mutating func columnToEdit(_ field: Int) -> Column {
        if !isKnownUniquelyReferenced(&columns[field]) { columns[field] = Column(copying: columns[field]) }
        return columns[field]
    }
}
