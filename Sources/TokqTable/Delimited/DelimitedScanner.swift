/// How the cells of a delimited file are set apart.
struct Dialect: Equatable, Sendable {
    /// A byte that UTF-8 never holds, for files of one column.
    static let noDelimiter: UInt8 = 0xFF

    var delimiter: UInt8
    /// The writer put a space after each delimiter, which is no part of the cell.
    var isPadded = false
    /// In TSV whose lines are rows, the number of cells in a row. Quotes that would join rows are then text.
    var rowWidth: Int?
}

/// Reads CSV or TSV one cell at a time.
///
/// A quote opens a quoted cell only if its partner stands right before a delimiter or a line end. Any other
/// quote is text, so `"Weird Al" Yankovic` and `12" pizza` survive writers that never learned to escape.
/// Most writers of TSV quote nothing, so there a pair of quotes is also text if it would join whole rows.
struct DelimitedScanner {
    struct Cell {
        /// The content, without the quotes around it.
        let source: Bytes
        var hasDoubledQuotes = false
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
    private var recordStart: Int
    /// Whether the record's quotes are text, once a quoted tab has raised the question.
    private var hasStrayQuotes: Bool?

    init(_ bytes: Bytes, dialect: Dialect, at position: Int) {
        self.bytes = bytes
        self.dialect = dialect
        self.position = position
        recordStart = position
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
        return Cell(source: source, endsRecord: passSeparator(at: end))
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
        let source = bytes.part(from: open + 1, to: close)
        if dialect.rowWidth != nil, source.offset(ofAny: .tab, .tab, .tab, from: 0) < source.count {
            hasStrayQuotes = hasStrayQuotes ?? joinsWholeRows(upTo: close)
            if hasStrayQuotes == true { return nil }
        }
        return Cell(source: source, hasDoubledQuotes: hasDoubledQuotes, endsRecord: passSeparator(at: end))
    }

    /// Whether the lines that a quoted cell spans would be whole rows if its quotes were text.
    ///
    /// That is so if its first and last line have the header's width, or most lines between them do.
    private func joinsWholeRows(upTo close: Int) -> Bool {
        var isWhole: [Bool] = []
        var start = recordStart
        while start <= close {
            let line = bytes.part(from: start, to: bytes.lineEnd(from: start))
            if !line.isEmpty {
                isWhole.append(line.count { $0 == dialect.delimiter } + 1 == dialect.rowWidth)
            }
            start = bytes.nextLine(from: start)
        }
        let between = isWhole.dropFirst().dropLast()
        return (isWhole.first == true && isWhole.last == true) || between.count { $0 } * 2 > between.count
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
        let endsRecord = separator != dialect.delimiter || end == bytes.count
        if endsRecord {
            recordStart = position
            hasStrayQuotes = nil
        }
        return endsRecord
    }
}
