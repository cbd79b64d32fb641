/// Writes rows as an aligned table, CSV, TSV, JSON or JSON Lines, with their values as they went in.
package struct RowWriter {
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

    /// Hands the text to `output` in pieces, so that memory does not grow with the number of rows.
    package func write(_ rows: some Sequence<Row>, to output: (String) throws -> Void) rethrows {
        switch format {
        case .table:
            try AlignedTable(columns: columns, width: terminalWidth).write(rows, to: output)
        case .csv, .tsv:
            if !columns.isEmpty { try output(delimitedLine { (text: $0.name, isText: true) }) }
            for row in rows {
                try output(
                    delimitedLine { column in
                        let text = row.text(in: column, separator: "|")
                        return (text, escapesFormulas && !Self.isNumber(text, in: column))
                    })
            }
        case .json:
            var opening = "[\n"
            for row in rows {
                try output(opening + object(for: row))
                opening = ",\n"
            }
            try output(opening == "[\n" ? "[]\n" : "\n]\n")
        case .jsonl:
            for row in rows { try output(object(for: row) + "\n") }
        }
    }

    private func delimitedLine(_ cell: (Column) -> (text: String, isText: Bool)) -> String {
        let delimiter: UInt8 = format == .tsv ? .tab : .comma
        var line = ""
        for (index, column) in columns.enumerated() {
            var (text, isText) = cell(column)
            if escapesFormulas, isText, text.withBytes(Self.startsFormula) { text = "'" + text }
            if terminalWidth != nil { text = text.visible }
            if index > 0 { line.unicodeScalars.append(Unicode.Scalar(delimiter)) }
            // A lone empty cell is quoted, since readers skip an empty line.
            let needsQuotes = text.withBytes { text in
                text.offset(ofAny: delimiter, .lineFeed, .carriageReturn, from: 0) < text.count
                    || (format == .tsv ? text.trimmed[0] == .quote : text.contains(.quote))
                    || (text.isEmpty && columns.count == 1)
            }
            guard needsQuotes else {
                line += text
                continue
            }
            line += "\""
            for scalar in text.unicodeScalars {
                if scalar == "\"" { line += "\"" }
                line.unicodeScalars.append(scalar)
            }
            line += "\""
        }
        return line + "\n"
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
