/// Writes rows as an aligned table, CSV, TSV, JSON or JSON Lines, with their values as they went in.
package struct RowWriter: Sendable {
    package enum Format: String, CaseIterable, Sendable {
        case table, csv, tsv, json, jsonl

        package init(_ format: FileFormat) { self = Format(rawValue: format.rawValue) ?? .csv }
    }

    package var format: Format
    package var columns: [Column]
    /// The columns were not chosen, so a JSON record is written whole, with its nesting.
    package var writesWholeRecords = true
    /// Puts an apostrophe before CSV and TSV text that a spreadsheet would run as a formula.
    package var escapesFormulas = false
    /// The width of the terminal that receives the output, or `nil` if it goes to a file or a pipe.
    package var terminalWidth: Int?

    package init(format: Format, columns: [Column]) {
        self.format = format
        self.columns = columns
    }

    /// Hands the text of `count` rows to `output` in pieces, so that memory does not grow with their number.
    package func write(count: Int, row: @Sendable (Int) -> Row, to output: (String) throws -> Void) rethrows {
        let table =
            format == .table
            ? AlignedTable(columns: columns, width: terminalWidth, count: count, row: row) : nil
        switch format {
        case .table: try output(table?.header ?? "")
        case .csv, .tsv: try output(columns.isEmpty ? "" : delimitedLine { (text: $0.name, isText: true) })
        case .json: try output(count == 0 ? "[" : "[\n")
        case .jsonl: break
        }
        let batchSize = max(1, 16_384 / max(1, columns.count))
        for start in stride(from: 0, to: count, by: 8 * batchSize) {
            let batches = Array(stride(from: start, to: min(count, start + 8 * batchSize), by: batchSize))
            let texts = batches.parallelMap { first in
                (first..<min(count, first + batchSize)).reduce(into: "") { text, index in
                    text += table?.line(for: row(index)) ?? line(for: row(index), isLast: index == count - 1)
                }
            }
            try texts.forEach(output)
        }
        if format == .json { try output("]\n") }
    }

    private func line(for row: Row, isLast: Bool) -> String {
        guard format == .csv || format == .tsv else {
            return object(for: row) + (format == .json && !isLast ? ",\n" : "\n")
        }
        return delimitedLine { column in
            let text = row.text(in: column, separator: "|")
            return (text, escapesFormulas && !Self.isNumber(text, in: column))
        }
    }

    private func delimitedLine(_ cell: (Column) -> (text: String, isText: Bool)) -> String {
        let delimiter: UInt8 = format == .tsv ? .tab : .comma
        var line: [UInt8] = []
        line.reserveCapacity(128)
        for index in columns.indices {
            var (text, isText) = cell(columns[index])
            if escapesFormulas, isText, text.withBytes(Self.startsFormula) { text = "'" + text }
            if terminalWidth != nil { text = text.visible }
            if index > 0 { line.append(delimiter) }
            text.withBytes { text in
                // A lone empty cell is quoted, since readers skip an empty line.
                let needsQuotes =
                    text.offset(ofAny: delimiter, .lineFeed, .carriageReturn, from: 0) < text.count
                    || (format == .tsv ? text.trimmed[0] == .quote : text.buffer.contains(.quote))
                    || (text.isEmpty && columns.count == 1)
                guard needsQuotes else {
                    line += text.buffer
                    return
                }
                line.append(.quote)
                for byte in text { line += repeatElement(byte, count: byte == .quote ? 2 : 1) }
                line.append(.quote)
            }
        }
        line.append(.lineFeed)
        return String(decoding: line, as: UTF8.self)
    }

    private static func startsFormula(_ text: Bytes) -> Bool {
        text[0] == .tab || text[0] == .carriageReturn || "=+-@".utf8.contains(text.trimmed[0])
    }

    private static func isNumber(_ text: String, in column: Column) -> Bool {
        column.kind == .number
            && text.withBytes { NumberSpelling.value(of: $0, mark: column.decimalMark) } != nil
    }

    private func object(for row: Row) -> String {
        if writesWholeRecords, let json = row.json { return json.withBytes(\.compactJSON).escapingControls }
        let members = columns.map { "\($0.name.jsonString):\(value(of: $0, in: row))" }
        return "{\(members.joined(separator: ","))}"
    }

    private func value(of column: Column, in row: Row) -> String {
        let cell = row.cell(in: column)
        if row.json != nil { return cell?.withBytes(\.compactJSON).escapingControls ?? "null" }
        guard let cell, !cell.isEmpty else { return column.kind.isTextual ? "\"\"" : "null" }
        let isJSONNumber = cell.withBytes { text in
            var scanner = JSONScanner(text)
            return column.kind == .number && scanner.skipNumber() && scanner.position == text.count
                && (column.decimalMark == .point || !text.contains(.point))
        }
        return isJSONNumber ? cell : cell.jsonString
    }
}

extension String {
    fileprivate var jsonString: String {
        var quoted = "\""
        for scalar in unicodeScalars {
            if scalar == "\"" || scalar == "\\" { quoted += "\\" }
            quoted.unicodeScalars.append(scalar)
        }
        return quoted.escapingControls + "\""
    }

    /// Compact JSON with each control scalar as an escape, which means the same and is safe on a terminal.
    fileprivate var escapingControls: String {
        guard unicodeScalars.contains(where: { $0.visibleStandIn != nil }) else { return self }
        var escaped = ""
        for scalar in unicodeScalars {
            switch scalar {
            case "\n": escaped += "\\n"
            case "\r": escaped += "\\r"
            case "\t": escaped += "\\t"
            case _ where scalar.visibleStandIn == nil: escaped.unicodeScalars.append(scalar)
            default: escaped += "\\u" + String(0x10000 + scalar.value, radix: 16).dropFirst()
            }
        }
        return escaped
    }
}
