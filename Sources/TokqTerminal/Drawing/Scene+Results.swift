import TokenSearch
import TokqTable

// The table of results, and what stands in its place when there are none.

extension Scene {
    /// A line of the results.
    private enum Entry {
        case heading(String, count: Int)
        case record(Record)
    }

    /// No screen fits more.
    private var columns: ArraySlice<ScreenColumn<Record>> { screen.columns.prefix(64) }

    /// The widths that the columns would like, now that these results have been seen as well.
    var widenedColumns: [Int] {
        let records = session.results.dropFirst(view.top).prefix(layout.bodyHeight)
        return columns.enumerated().map { index, column in
            let seen =
                records.map { column.cell(of: $0).displayWidth }
                + view.columnWidths.dropFirst(index).prefix(1)
            return max(seen.max() ?? 1, min(column.field.label.head.displayWidth, 20))
        }
    }

    private var widths: [Int] {
        ColumnFit.widths(
            wanted: view.columnWidths, mayShrink: columns.map(\.isText), room: layout.resultsWidth - 4)
    }

    /// The first line to show: the one before, moved just enough to have the highlighted record in view.
    var top: Int {
        let count = entryCount
        let line = highlightedLine
        let headingAbove = sections.isEmpty || layout.rowCount < 2 ? 0 : 1
        return max(min(view.top, line - headingAbove, count - layout.rowCount), line - layout.rowCount + 1, 0)
    }

    private var sections: [SearchSection<Record>] {
        session.configuration.sectionField == nil ? [] : session.sections
    }

    private var entryCount: Int { session.results.count + sections.count }

    private var highlightedLine: Int {
        let row = max(min(view.row, session.results.count - 1), 0)
        var records = 0
        var headings = 0
        for section in sections where records <= row {
            records = records + section.records.count
            headings = headings + 1
        }
        return row + headings
    }

    private var visibleEntries: [Entry] {
        guard !sections.isEmpty else {
            return session.results.dropFirst(view.top).prefix(layout.rowCount).map(Entry.record)
        }
        let entries = sections.flatMap {
            [.heading($0.title, count: $0.records.count)] + $0.records.map(Entry.record)
        }
        return Array(entries.dropFirst(view.top).prefix(layout.rowCount))
    }

    var resultLines: [Line] {
        guard !session.results.isEmpty else { return emptyLines }
        let widths = widths
        let room = layout.resultsWidth - 1
        let highlighted = highlightedLine - view.top
        func row(_ cell: (ScreenColumn<Record>, _ width: Int) -> Line) -> Line {
            let cells = zip(columns, widths).map {
                cell($0, $1).fitted(to: $1, alignsRight: $0.field.kind == .number)
            }
            return Line(joining: cells, gap: ColumnFit.gap)
        }
        let header = row { column, _ in Line(column.field.label.head, theme.strong.over(theme.quiet)) }
        // Rows that answer an older query fade.
        let isStale = session.failure != nil || session.awaitsSubmit || view.isSlow
        let rows = visibleEntries.enumerated().map { index, entry in
            switch entry {
            case .heading(let title, let count):
                // Later pages may add to a section.
                return Line(" " + title.head, theme.accent)
                    + Line(session.hasMore ? "" : " \(count.grouped)", theme.quiet)
            case .record(let record):
                let line = row { cell(of: record, in: $0, width: $1) }.over(isStale ? theme.quiet : Style())
                return theme.row(line, width: room, isHighlighted: index == highlighted && view.filter == nil)
            }
        }
        return (layout.hasHeader ? [theme.row(header, width: room, isHighlighted: false)] : []) + rows
    }

    /// The highlighted record's values in the columns that did not fit, those with a match first.
    var hiddenCells: Line {
        guard let record = session.listedRecords.nearest(view.row), layout.resultsWidth > 0 else {
            return Line()
        }
        let cells = columns.dropFirst(widths.count).compactMap { column in
            let cell = cell(of: record, in: column, width: width / 2)
            return cell.isEmpty ? nil : Line(column.field.label.head + " ", theme.quiet) + cell
        }
        let matching = cells.filter { $0.spans.contains { $0.style == theme.match } }
        return Line(spaces: 2) + Line(joining: matching + cells.filter { !matching.contains($0) }, gap: 2)
    }

    /// A value with its matches marked. If the first is past the width, the start of the value gives way.
    private func cell(of record: Record, in column: ScreenColumn<Record>, width: Int) -> Line {
        let text = column.cell(of: record)
        var line = Line()
        var position = text.startIndex
        var scroll = 0
        for range in session.results.highlights(in: text, field: column.field.name) {
            line += Line(text[position..<range.lowerBound])
            let match = Line(text[range], theme.match)
            if position == text.startIndex, line.width + match.width >= width {
                scroll = line.width - max((width - match.width) / 2, 1)
            }
            line += match
            position = range.upperBound
        }
        line += Line(text[position...])
        return line.scrolled(by: min(scroll, line.width - width)).truncated(to: width)
    }

    private var emptyLines: [Line] {
        guard hasAnswer else { return [] }
        let title =
            session.failure != nil ? "Search failed" : session.status == .idle ? "No records" : "No results"
        let waysOut = session.waysOut
        let highlighted = waysOut.map(Choice.wayOut).firstIndex { $0 == choice } ?? -1
        let labelWidth = min(waysOut.map(\.label.head.displayWidth).max() ?? 0, layout.resultsWidth - 22)
        let rows = waysOut.enumerated().map { index, wayOut in
            let label = Line(wayOut.label.head).fitted(to: max(labelWidth, 8))
            let line = Line(" ") + label + Line("  \(wayOut.count.grouped) ", theme.quiet)
            return Line(spaces: 2)
                + (index == highlighted ? line.over(theme.highlight) + Line(" ← Tab", theme.accent) : line)
        }
        let heading = [Line(), Line(spaces: 3) + Line(title, theme.strong), Line()].filter {
            layout.hasHeader || !$0.isEmpty
        }
        return heading + rows.dropFirst(max(heading.count + highlighted + 1 - layout.bodyHeight, 0))
    }
}

extension ScreenColumn {
    fileprivate var isText: Bool { [.text, .category, .tags].contains(field.kind) }

    /// Large whole amounts get separators.
    fileprivate func cell(of record: Record) -> String {
        let text = text(record).head
        let isWhole = text.first != "0" && text.allSatisfy { $0.isASCII && $0.isNumber }
        guard field.isAmount, isWhole, text.utf8.count > 4 else { return text }
        return text.grouped
    }
}
