import Foundation

/// A CSV, TSV, JSON or JSON Lines file, kept as its own bytes and the offset of each record.
package struct Table: Sendable {
    /// How far reading has come.
    package enum Step: Equatable {
        /// So many bytes have arrived from a stream, whose end is not known yet.
        case received(Int)
        /// This share of the records has been examined, from 0 to 1.
        case examined(Double)
    }

    /// Called on the thread that reads.
    package typealias Progress = (Step) -> Void

    /// How the cells of one record are found.
    enum Syntax: Sendable {
        case delimited(Dialect)
        case json(KeyPaths)
    }

    /// What one pass over the records finds out.
    struct Survey {
        var format: FileFormat
        var syntax: Syntax
        var starts: [UInt32] = []
        var profiles: [(column: Column, profile: ColumnProfile)] = []
        var warnings: [String] = []
    }

    package let format: FileFormat
    package let columns: [Column]
    /// What was odd about the file. Each names a line.
    package let warnings: [String]
    private let storage: Storage
    private let end: Int
    private let syntax: Syntax
    private let starts: [UInt32]

    package var rowCount: Int { starts.count }

    package init(path: String, options: ReadOptions = .init(), progress: Progress = { _ in })
        throws(TableError)
    {
        let descriptor = open(path, O_RDONLY)
        guard descriptor >= 0 else { throw .system() }
        defer { close(descriptor) }
        let input = try Storage(descriptor: descriptor, mayMap: options.mapsFile, progress: progress)
        try self.init(input, named: FileFormat(fileName: path), options: options, progress: progress)
    }

    /// Reads to the end of a file descriptor, or returns `nil` if it holds no bytes at all.
    package init?(descriptor: Int32, options: ReadOptions = .init(), progress: Progress = { _ in })
        throws(TableError)
    {
        let input = try Storage(descriptor: descriptor, mayMap: options.mapsFile, progress: progress)
        if input.bytes.isEmpty { return nil }
        try self.init(input, named: nil, options: options, progress: progress)
    }

    package init(bytes: [UInt8], options: ReadOptions = .init()) throws(TableError) {
        let input = Storage()
        try bytes.withBytes { bytes in Result { () throws(TableError) in try input.append(bytes) } }.get()
        try self.init(input, named: nil, options: options) { _ in }
    }

    private init(_ input: Storage, named: FileFormat?, options: ReadOptions, progress: Progress)
        throws(TableError)
    {
        var warnings: [String] = []
        storage = try withExtendedLifetime(input) { () throws(TableError) in
            try input.asUTF8(from: options.encoding, warnings: &warnings)
        }
        let content = storage.bytes.contentRange
        let bytes = storage.bytes.part(to: content.upperBound)
        let start = content.lowerBound
        guard !bytes.part(from: start).trimmed.isEmpty else { throw TableError("the input is empty") }

        let survey: Survey
        do {
            if options.format?.isJSON ?? bytes.looksLikeJSON(from: start, named: named) {
                let isLines = (options.format ?? named) == .jsonl
                survey = try JSONReader.survey(bytes, from: start, isLines: isLines, options, progress)
            } else {
                let layout = try DelimitedLayout(bytes, from: start, options: options)
                survey = try DelimitedReader(bytes, layout: layout, options: options).survey(progress)
            }
        } catch {
            throw TableError(error.cause, line: bytes.line(at: error.offset))
        }

        var guesser = KindGuesser(survey, bytes: bytes, options: options)
        columns = survey.profiles.map { guesser.settle($0.column, from: $0.profile) }
        self.warnings = warnings + survey.warnings + guesser.warnings
        format = survey.format
        syntax = survey.syntax
        starts = survey.starts
        end = bytes.count
    }

    /// The record at `index`, with its cells as they went in.
    package func row(at index: Int) -> Row {
        defer { withExtendedLifetime(storage) {} }
        let bytes = storage.bytes.part(to: end)
        let start = Int(starts[index])
        switch syntax {
        case .delimited(let dialect):
            var scanner = DelimitedScanner(bytes, dialect: dialect, at: start)
            return Row(id: index, cells: scanner.nextRecord())
        case .json(let paths):
            var cells: [(position: Int, source: String)] = []
            var flattener = JSONFlattener(paths)
            let end = flattener.forEachKnownCell(in: bytes, at: start) { cells.append(($0, $1.string)) }
            cells.sort { $0.position < $1.position }
            return Row(
                id: index, cells: cells.map(\.source), positions: cells.map(\.position),
                json: bytes.part(from: start, to: end).string)
        }
    }

    /// Hands over what a search sees in some rows, in row order, without allocating for each cell.
    ///
    /// Cells with no value are left out. Several threads may visit at once.
    ///
    /// - Parameters:
    ///   - rows: The rows to read.
    ///   - columns: The columns to read, each once. The closures get an index into this array as `slot`.
    ///   - timeZone: The zone of dates that name none.
    ///   - text: Receives UTF-8 that is valid during the call: once for text and categories, and for each tag.
    ///   - number: Receives a number, a date as seconds since 1970, or a flag as 0 or 1.
    /// - Complexity: Linear in the bytes of the rows, plus the number of columns.
    package func visit(
        rows: Range<Int>, columns: [Column], timeZone: TimeZone,
        text: (_ row: Int, _ slot: Int, UnsafeBufferPointer<UInt8>) -> Void,
        number: (_ row: Int, _ slot: Int, Double) -> Void
    ) {
        visit(rows, at: starts, columns: columns, timeZone: timeZone, text: text, number: number)
    }

    /// Does the same for rows in any order. The closures get an index into `rows` as `place`.
    package func visit(
        rows: [Int], columns: [Column], timeZone: TimeZone,
        text: (_ place: Int, _ slot: Int, UnsafeBufferPointer<UInt8>) -> Void,
        number: (_ place: Int, _ slot: Int, Double) -> Void
    ) {
        visit(
            rows.indices, at: rows.map { starts[$0] }, columns: columns, timeZone: timeZone, text: text,
            number: number)
    }

    private func visit(
        _ rows: Range<Int>, at starts: [UInt32], columns: [Column], timeZone: TimeZone,
        text: (Int, Int, UnsafeBufferPointer<UInt8>) -> Void, number: (Int, Int, Double) -> Void
    ) {
        defer { withExtendedLifetime(storage) {} }
        guard let last = columns.map(\.position).max() else { return }
        var wanted = [(slot: Int, spelling: Spelling)?](repeating: nil, count: last + 1)
        for (slot, column) in columns.enumerated() { wanted[column.position] = (slot, column.spelling) }
        let bytes = storage.bytes.part(to: end)
        var reader = ValueReader(timeZone: timeZone)

        switch syntax {
        case .delimited(let dialect):
            var scratch: [UInt8] = []
            for row in rows {
                var scanner = DelimitedScanner(bytes, dialect: dialect, at: Int(starts[row]))
                for choice in wanted {
                    let cell = scanner.nextCell()
                    if let (slot, spelling) = choice {
                        cell.withText(scratch: &scratch) {
                            reader.read(
                                $0, as: spelling, text: { text(row, slot, $0.buffer) },
                                number: { number(row, slot, $0) })
                        }
                    }
                    if cell.endsRecord { break }
                }
            }
        case .json(let paths):
            var flattener = JSONFlattener(paths)
            for row in rows {
                flattener.forEachKnownCell(in: bytes, at: Int(starts[row])) { position, source in
                    guard position <= last, let (slot, spelling) = wanted[position] else { return }
                    reader.read(
                        json: source, as: spelling, text: { text(row, slot, $0.buffer) },
                        number: { number(row, slot, $0) })
                }
            }
        }
    }
}
