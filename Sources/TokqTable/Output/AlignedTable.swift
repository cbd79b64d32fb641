/// Rows in aligned columns for people to read. Control characters are always made visible.
struct AlignedTable {
    /// The widths come from this many rows, so that a long result starts to print at once.
    private static let sampleSize = 1000
    private static let gap = "  "
    private static let narrowest = 8
    private static let widestPadding = 80

    private let columns: [Column]
    private let cutsText: Bool
    private let widths: [Int]

    /// - Parameter width: The width to fit by cutting long text, or `nil` to cut nothing.
    init(columns: [Column], width: Int?, count: Int, row: (Int) -> Row) {
        var natural = columns.map(\.name.displayWidth)
        for index in 0..<min(count, Self.sampleSize) {
            let row = row(index)
            natural = zip(columns, natural).map { max($1, row.text(in: $0).displayWidth) }
        }
        self.columns = columns
        cutsText = width != nil
        widths = Self.fit(natural, of: columns, into: width)
    }

    var header: String { line(columns.map(\.name.visible)) }

    func line(for row: Row) -> String { line(columns.map { row.text(in: $0).visible }) }

    private static func fit(_ natural: [Int], of columns: [Column], into width: Int?) -> [Int] {
        func widths(cappedAt cap: Int) -> [Int] {
            zip(columns, natural).map { min($1, $0.kind.isTextual ? cap : Self.widestPadding) }
        }
        guard let width else { return widths(cappedAt: Self.widestPadding) }
        let room = width - Self.gap.count * (columns.count - 1)
        var cap = max(width, Self.narrowest)
        while cap > Self.narrowest, widths(cappedAt: cap).reduce(0, +) > room { cap -= 1 }
        return widths(cappedAt: cap)
    }

    private func line(_ cells: [String]) -> String {
        var line = ""
        var owedSpaces = 0
        for (index, column) in columns.enumerated() {
            // A cut number or date would be a wrong one.
            let isCut = cutsText && column.kind.isTextual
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
