/// How the cells of a delimited file are set apart.
struct Dialect: Equatable, Sendable {
    /// A byte that UTF-8 never holds, for files of one column.
    static let noDelimiter: UInt8 = 0xFF

    var delimiter: UInt8
    /// The writer put a space after each delimiter, which is no part of the cell.
    var isPadded = false
}

/// Reads CSV or TSV one cell at a time.
///
/// A quote opens a quoted cell only if its partner stands right before a delimiter or a line end. Any other
/// quote is text, so `"Weird Al" Yankovic` and `12" pizza` survive writers that never learned to escape.
struct DelimitedScanner {
    struct Cell {
        /// The content, without the quotes around it.
        let source: Bytes
        let hasDoubledQuotes: Bool
        let endsRecord: Bool

        @inline(__always)
        func withText<Result>(scratch: inout [UInt8], _ body: (Bytes) -> Result) -> Result {
            guard hasDoubledQuotes else { return body(source) }
            scratch.removeAll(keepingCapacity: true)
            var index = 0
            while index < source.count {
                scratch.append(source[index])
                index += source[index] == .quote ? 2 : 1
            }
            return scratch.withBytes(body)
        }
    }

    let bytes: Bytes
    let dialect: Dialect
    var position: Int
    /// The first opening quote that no other follows.
    private(set) var unclosedQuote: Int?
    /// The first quote taken as text although, as an opening quote, it would have spanned cells.
    private(set) var doubtfulQuote: Int?

    init(_ bytes: Bytes, dialect: Dialect, at position: Int) {
        self.bytes = bytes
        self.dialect = dialect
        self.position = position
    }

    mutating func nextRecord() -> [String] {
        var cells: [String] = []
        cells.reserveCapacity(8)
        var scratch: [UInt8] = []
        while true {
            let cell = nextCell()
            cells.append(cell.withText(scratch: &scratch, \.string))
            if cell.endsRecord || cells.count > Limits.columns { return cells }
        }
    }

    @inline(__always)
    mutating func nextCell() -> Cell {
        let first = skippingSpaces(from: position)
        if bytes[first] == .quote, let cell = quotedCell(openingAt: first) { return cell }
        let end = cellEnd(from: first)
        let source = bytes.part(from: dialect.isPadded ? first : position, to: end)
        return Cell(source: source, hasDoubledQuotes: false, endsRecord: passSeparator(at: end))
    }

    private mutating func quotedCell(openingAt open: Int) -> Cell? {
        var hasDoubledQuotes = false
        var close = bytes.offset(ofAny: .quote, .quote, .quote, from: open + 1)
        while bytes[close + 1] == .quote {
            hasDoubledQuotes = true
            close = bytes.offset(ofAny: .quote, .quote, .quote, from: close + 2)
        }
        guard close < bytes.count else {
            unclosedQuote = unclosedQuote ?? open
            return nil
        }
        let end = skippingSpaces(from: close + 1)
        guard end == bytes.count || bytes[end] == dialect.delimiter || bytes[end].isLineEnd else {
            if doubtfulQuote == nil, cellEnd(from: open) < close { doubtfulQuote = open }
            return nil
        }
        return Cell(
            source: bytes.part(from: open + 1, to: close), hasDoubledQuotes: hasDoubledQuotes,
            endsRecord: passSeparator(at: end))
    }

    @inline(__always)
    private func cellEnd(from start: Int) -> Int {
        bytes.offset(ofAny: dialect.delimiter, .lineFeed, .carriageReturn, from: start)
    }

    @inline(__always)
    private func skippingSpaces(from start: Int) -> Int {
        var index = start
        while bytes[index] == .space, dialect.delimiter != .space { index &+= 1 }
        return index
    }

    /// Moves past the delimiter or line end at `end`, and returns whether it ended the record.
    @inline(__always)
    private mutating func passSeparator(at end: Int) -> Bool {
        let separator = bytes[end]
        position = min(bytes.count, end &+ 1)
        if separator == .carriageReturn, bytes[position] == .lineFeed { position &+= 1 }
        return separator != dialect.delimiter || end == bytes.count
    }
}
