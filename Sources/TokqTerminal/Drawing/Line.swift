import TokqTable

/// The screen's size in cells.
struct Size: Equatable, Sendable {
    static let standard = Size(width: 80, height: 24)

    var width: Int
    var height: Int
}

/// All that is on the screen.
struct Frame: Equatable {
    var lines: [Line]
    /// The caret's column in the first line, or nil to hide it.
    var caret: Int?
}

/// Styled text for one row of the screen. No control character can get into it.
struct Line: Equatable {
    struct Span: Equatable {
        let text: String
        let width: Int
        var style: Style
    }

    private(set) var spans: [Span] = []

    init() {}

    init(_ text: some StringProtocol, _ style: Style = Style()) {
        let text = text.visible
        if !text.isEmpty { spans = [Span(text: text, width: text.displayWidth, style: style)] }
    }

    init(spaces count: Int) { self.init(String(repeating: " ", count: max(count, 0))) }

    init(joining lines: some Sequence<Line>, gap: Int) {
        for line in lines where !line.isEmpty { self += isEmpty ? line : Line(spaces: gap) + line }
    }

    var isEmpty: Bool { spans.isEmpty }
    var width: Int { spans.reduce(0) { $0 + $1.width } }
    var text: String { spans.map(\.text).joined() }

    static func += (left: inout Line, right: Line) { left.spans += right.spans }

    static func + (left: Line, right: Line) -> Line {
        var line = left
        line += right
        return line
    }

    /// The cells in a range of columns. What is left of a wide character that was cut is a space.
    subscript(columns: Range<Int>) -> Line {
        var line = Line()
        var column = 0
        for span in spans where column < columns.upperBound {
            if column >= columns.lowerBound, column + span.width <= columns.upperBound {
                line.spans.append(span)
                column += span.width
                continue
            }
            var kept = ""
            for character in span.text where column < columns.upperBound {
                let cells = column..<column + character.displayWidth
                let inside = cells.clamped(to: columns)
                kept += inside == cells ? String(character) : String(repeating: " ", count: inside.count)
                column = cells.upperBound
            }
            line += Line(kept, span.style)
        }
        return line
    }

    /// At most `limit` cells, with an ellipsis for what was cut from the end.
    func truncated(to limit: Int) -> Line {
        guard width > limit else { return self }
        guard limit > 0 else { return Line() }
        let kept = self[0..<limit - 1]
        return kept + Line("…", kept.spans.last?.style ?? Style())
    }

    /// Exactly `limit` cells.
    func fitted(to limit: Int, alignsRight: Bool = false) -> Line {
        let line = truncated(to: limit)
        let padding = Line(spaces: limit - line.width)
        return alignsRight ? padding + line : line + padding
    }

    /// The line with an ellipsis in place of its first `count` cells.
    func scrolled(by count: Int) -> Line {
        count > 0 ? Line("…") + self[min(count + 1, width)..<width] : self
    }

    /// The line with `base` wherever its own styles say nothing.
    func over(_ base: Style) -> Line {
        var line = self
        for index in spans.indices { line.spans[index].style = spans[index].style.over(base) }
        return line
    }
}

extension StringProtocol {
    /// More than any line can show. A value may be megabytes long, or one letter with a million accents.
    var head: String { String(String.UnicodeScalarView(unicodeScalars.prefix(1000))) }
}

extension String {
    /// Digits with a comma between each three.
    var grouped: String {
        count > 3 ? String(dropLast(3)).grouped + "," + suffix(3) : self
    }
}

extension Int {
    var grouped: String { String(self).grouped }
}
