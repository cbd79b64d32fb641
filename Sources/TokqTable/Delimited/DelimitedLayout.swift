/// The delimiter, the header and the start of the data, judged from the top of a file.
struct DelimitedLayout {
    private(set) var dialect: Dialect
    /// The column names, blank where the file gives none.
    private(set) var names: [String]
    private(set) var dataStart: Int
    private(set) var warnings: [String] = []

    init(_ bytes: Bytes, from contentStart: Int, options: ReadOptions) throws(Fault) {
        var start = contentStart
        var delimiter = options.delimiter ?? (options.format == .tsv ? .tab : nil)
        let hint = bytes[start] == .quote ? start + 1 : start
        if bytes.has("sep=", at: hint), bytes[hint + 4] < 0x80, bytes.lineEnd(from: hint) > hint + 4 {
            delimiter = delimiter ?? bytes[hint + 4]
            start = bytes.nextLine(from: start)
        }
        if let firstLine = options.firstLine {
            var line = 1
            var offset = 0
            while line < firstLine, offset < bytes.count {
                line += 1
                offset = bytes.nextLine(from: offset)
            }
            start = max(start, offset)
        }

        let seeksHeader = options.hasHeader && options.firstLine == nil
        func sample(_ delimiter: UInt8) -> Sample {
            Sample(bytes, from: start, delimiter: delimiter, seeksHeader: seeksHeader)
        }
        let best =
            delimiter.map(sample)
            ?? [.tab, .semicolon, .comma, .bar].map(sample).filter { $0.score > 0 }.max {
                $0.score < $1.score
            }
            ?? sample(Dialect.noDelimiter)
        guard let header = best.header else { throw Fault(cause: "there are no rows", offset: start) }

        dialect = Dialect(delimiter: best.delimiter, isPadded: header.isPadded)
        guard header.width <= Limits.columns else { throw .tooManyColumns(at: header.range.lowerBound) }
        guard header.range.count <= Limits.recordBytes else {
            throw .recordTooLarge(at: header.range.lowerBound)
        }
        guard options.hasHeader else {
            names = Array(repeating: "", count: header.width)
            dataStart = header.range.lowerBound
            dialect.rowWidth = rowWidth(in: bytes)
            return
        }
        var scanner = DelimitedScanner(bytes, dialect: dialect, at: header.range.lowerBound)
        names = scanner.nextRecord().map { $0.withBytes(\.trimmed.unwrapped.string) }
        dataStart = scanner.position
        dialect.rowWidth = rowWidth(in: bytes)
        if let fault = scanner.fault { throw fault }

        let line = bytes.line(at: header.range.lowerBound)
        if best.headerIndex > 0 {
            warnings.append("the text above the header on line \(line) was left out; --first-line 1 keeps it")
        } else if header.holdsValues, options.firstLine == nil {
            warnings.append("line \(line) was taken as the header but looks like data; see --no-header")
        }
    }

    /// The header's width, if this is TSV and nine in ten of its first lines are whole rows, quotes aside.
    private func rowWidth(in bytes: Bytes) -> Int? {
        guard dialect.delimiter == .tab else { return nil }
        let lines = bytes.part(from: dataStart, to: bytes.nextLine(from: dataStart + (1 << 16))).split(
            whereSeparator: \.isLineEnd)
        let whole = lines.count { $0.count { $0 == .tab } + 1 == names.count }
        return whole * 10 >= lines.count * 9 ? names.count : nil
    }
}

/// The first rows of a file under one delimiter.
private struct Sample {
    struct Line {
        var range: Range<Int>
        var width = 0
        /// The cells that hold something, and the place after the last of them.
        var filled = 0
        var extent = 0
        /// A cell is a date, or a number other than a year, which names seldom are.
        var holdsValues = false
        var isPadded = true
        var isComment = false
        var followsBlank = false
        /// Every delimiter is a comma between two digits, as a decimal comma is.
        var splitsOnlyNumbers = true
    }

    let delimiter: UInt8
    private(set) var lines: [Line] = []
    private(set) var headerIndex = 0
    /// How well the delimiter explains the rows. Zero or less if it does not.
    private(set) var score = 0.0

    var header: Line? { lines.isEmpty ? nil : lines[headerIndex] }

    init(_ bytes: Bytes, from start: Int, delimiter: UInt8, seeksHeader: Bool) {
        self.delimiter = delimiter
        var scanner = DelimitedScanner(bytes, dialect: Dialect(delimiter: delimiter), at: start)
        var followsBlank = false
        while scanner.position < bytes.count, lines.count < 100,
            lines.count < 2 || scanner.position - start < 1 << 20
        {
            var line = Self.nextLine(&scanner)
            line.followsBlank = followsBlank
            followsBlank = line.filled == 0
            if line.filled > 0 { lines.append(line) }
        }
        if seeksHeader { headerIndex = findHeader() }
        if rate() == 0 { headerIndex = 0 }
        score = rate()
    }

    private static func nextLine(_ scanner: inout DelimitedScanner) -> Line {
        let start = scanner.position
        var line = Line(range: start..<start, isComment: scanner.bytes.has("# ", at: start))
        while true {
            if line.width > 0, scanner.bytes[scanner.position] != .space { line.isPadded = false }
            let cell = scanner.nextCell()
            let text = cell.source.trimmed
            line.width += 1
            if !text.isEmpty {
                line.filled += 1
                line.extent = line.width
                let isYear = text.count == 4 && (text.has("19") || text.has("20"))
                if !isYear, Shape(of: text).isNumberOrDate { line.holdsValues = true }
            }
            if cell.endsRecord { break }
            let isInNumber =
                scanner.bytes[scanner.position - 2].isDigit && scanner.bytes[scanner.position].isDigit
            if !isInNumber || scanner.dialect.delimiter != .comma { line.splitsOnlyNumbers = false }
        }
        line.range = start..<scanner.position
        line.isPadded = line.isPadded && line.width > 1
        return line
    }

    /// The line that names the usual row's cells, provided that all above it is a title or notes.
    private func findHeader() -> Int {
        let extents = Dictionary(lines.map { ($0.extent, 1) }, uniquingKeysWith: +)
        guard let usual = extents.max(by: { ($0.value, $0.key) < ($1.value, $1.key) })?.key else { return 0 }
        func couldBeHeader(_ line: Line) -> Bool {
            // Data frames leave the first name blank.
            let isFull = line.filled * 2 > usual || (line.extent == 2 && usual == 2)
            return line.width >= usual && isFull && !line.holdsValues
                && !(line.isComment && line.filled < usual)
        }
        /// Names over numbers or dates are strong evidence.
        func standsOverValues(_ index: Int) -> Bool { lines.dropFirst(index + 1).first?.holdsValues == true }

        let first = lines.firstIndex(where: couldBeHeader)
        if let index = lines.prefix(20).indices.dropFirst().first(where: { lines[$0].followsBlank }),
            couldBeHeader(lines[index]), standsOverValues(index),
            !lines[..<index].contains(where: { couldBeHeader($0) && $0.extent == usual })
        {
            return index
        }
        guard let first else { return 0 }
        let isPreamble = lines[..<first].allSatisfy { line in
            line.isComment || line.filled * 2 <= lines[first].filled
                || (line.extent < usual && (lines[first].followsBlank || standsOverValues(first)))
        }
        return isPreamble ? first : 0
    }

    private func rate() -> Double {
        guard let header, header.width > 1 else { return 0 }
        let rows = lines[headerIndex...]
        let fit = rows.map { $0.width == header.width ? 1 : $0.width > 1 ? 0.5 : 0.1 }.reduce(0, +)
        let share = fit / Double(rows.count)
        // Leaving lines out needs better evidence: they may be a single column with a stray comma below.
        if headerIndex > 0, share < 0.75 || (rows.count < 2 && !header.followsBlank) { return 0 }
        let penalty = (headerIndex > 0 ? 0.9 : 1) * (header.splitsOnlyNumbers ? 0.7 : 1)
        return share * penalty * (1 - 0.25 / Double(header.width))
    }
}

extension DelimitedScanner {
    /// An unclosed quote is an error, except in TSV, whose writers often quote nothing.
    var fault: Fault? {
        guard let unclosedQuote, dialect.delimiter != .tab else { return nil }
        return Fault(cause: "a quote opens here and never closes", offset: unclosedQuote)
    }
}
