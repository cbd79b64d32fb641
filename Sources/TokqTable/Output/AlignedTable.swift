/// Rows in aligned columns for people to read. Control characters are always made visible.
struct AlignedTable {
    /// The widths come from this many rows, so that a long result starts to print at once.
    private static let sampleSize = 1000
    private static let gap = "  "
    private static let narrowest = 8
    private static let widestPadding = 80

    let columns: [Column]
    /// The width to fit by cutting long text, or `nil` to cut nothing.
    let width: Int?

    func write(_ rows: some Sequence<Row>, to output: (String) throws -> Void) rethrows {
        var iterator = rows.makeIterator()
        var sample = [columns.map(\.name.visible)]
        while sample.count <= Self.sampleSize, let row = iterator.next() { sample.append(cells(of: row)) }
        let widths = widths(for: sample)
        for cells in sample { try output(line(cells, widths)) }
        while let row = iterator.next() { try output(line(cells(of: row), widths)) }
    }

    private func cells(of row: Row) -> [String] { columns.map { row.text(in: $0).visible } }

    private func widths(for sample: [[String]]) -> [Int] {
        let natural = columns.indices.map { index in sample.lazy.map(\.[index].displayWidth).max() ?? 0 }
        func widths(cappedAt cap: Int) -> [Int] {
            zip(columns, natural).map { min($1, $0.kind.isTextual ? cap : Self.widestPadding) }
        }
        guard let width else { return widths(cappedAt: Self.widestPadding) }
        let room = width - Self.gap.count * (columns.count - 1)
        var cap = max(width, Self.narrowest)
        while cap > Self.narrowest, widths(cappedAt: cap).reduce(0, +) > room { cap -= 1 }
        return widths(cappedAt: cap)
    }

    private func line(_ cells: [String], _ widths: [Int]) -> String {
        var line = ""
        var owedSpaces = 0
        for (index, column) in columns.enumerated() {
            // A cut number or date would be a wrong one.
            let isCut = width != nil && column.kind.isTextual
            let text = isCut ? cells[index].truncated(toWidth: widths[index]) : cells[index]
            let padding = max(0, widths[index] - text.displayWidth)
            if column.kind == .number { owedSpaces += padding }
            if !text.isEmpty {
                line += String(repeating: " ", count: owedSpaces) + text
                owedSpaces = 0
            }
            owedSpaces += Self.gap.count + (column.kind == .number ? 0 : padding)
        }
        return line + "\n"
    }
}
