import Foundation

/// Turns frames into the text that draws them, leaving out the lines that are on the screen already.
struct Painter {
    private var shown: Frame?

    mutating func forgetScreen() { shown = nil }

    mutating func paint(_ frame: Frame) -> String {
        guard frame != shown else { return "" }
        // Terminals that know mode 2026 show the frame at once.
        var output = "\u{1B}[?2026h\u{1B}[?25l"
        for (row, line) in frame.lines.enumerated() where shown?.lines.dropFirst(row).first != line {
            output += "\u{1B}[\(row + 1);1H\u{1B}[2K" + Self.text(of: line)
        }
        if let column = frame.caret { output += "\u{1B}[1;\(column + 1)H\u{1B}[?25h" }
        shown = frame
        return output + "\u{1B}[?2026l"
    }

    /// Asks the terminal to put text on the system's clipboard.
    static func copying(_ text: String) -> String {
        "\u{1B}]52;c;\(Data(text.utf8).base64EncodedString())\u{07}"
    }

    private static func text(of line: Line) -> String {
        var output = ""
        var column = 0
        var style = Style()
        for span in line.spans {
            if span.style != style { output += span.style.escapeSequence }
            output += span.text
            column = column + span.width
            style = span.style
            // Terminals disagree about the width of emoji. This keeps the rest of the line in place.
            if span.text.utf8.count != span.width { output += "\u{1B}[\(column + 1)G" }
        }
        return output + "\u{1B}[0m"
    }
}

extension Style {
    fileprivate var escapeSequence: String {
        let attributes = [(isBold, "1"), (isFaint, "2"), (isUnderlined, "4"), (isReversed, "7")]
        let colors = [foreground.map { "38;5;\($0)" }, background.map { "48;5;\($0)" }]
        let codes = ["0"] + attributes.filter(\.0).map(\.1) + colors.compactMap(\.self)
        return "\u{1B}[\(codes.joined(separator: ";"))m"
    }
}
