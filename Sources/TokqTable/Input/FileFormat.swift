/// A way of writing records as text.
package enum FileFormat: String, CaseIterable, Codable, Sendable {
    case csv, tsv, json, jsonl

    var isJSON: Bool { self == .json || self == .jsonl }

    /// The format that a file's name suggests. Content decides; the name only settles doubts.
    init?(fileName: String) {
        guard let point = fileName.lastIndex(of: ".") else { return nil }
        let suffix = fileName[point...].dropFirst().lowercased()
        self.init(rawValue: suffix == "ndjson" ? "jsonl" : suffix)
    }
}

extension Bytes {
    /// Where the records are: past a byte-order mark, and inside a Markdown code fence if there is one.
    var contentRange: Range<Int> {
        let start = has("\u{FEFF}") ? 3 : 0
        // Old Windows programs end a file with Ctrl-Z.
        guard has("```", at: start) else { return start..<(last == 0x1A ? count - 1 : count) }
        let first = nextLine(from: start)
        var end = count
        while self[end - 1].isWhiteSpace { end -= 1 }
        return first..<(end - 3 >= first && has("```", at: end - 3) ? end - 3 : count)
    }

    /// Whether the text from `start` on is JSON. A CSV header can start with a bracket too: `[id],[name]`.
    func looksLikeJSON(from start: Int, named: FileFormat?) -> Bool {
        var scanner = JSONScanner(self, at: start)
        let first = scanner.peek()
        scanner.position += 1
        let second = scanner.peek()
        let opensValue = first == .openBrace || first == .openBracket
        if named?.isJSON == true { return opensValue || first == .slash }
        if first == .openBrace, second == .quote || second == .closeBrace { return true }
        if first == .openBracket, second == .openBrace || second == .closeBracket { return true }
        return opensValue && named == nil && !(first == .openBracket && second.isLetter)
    }
}
