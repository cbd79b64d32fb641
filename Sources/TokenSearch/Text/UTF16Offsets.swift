// The lexer and the editor count in UTF-16, as the system's text fields do.

extension String {
    var length: Int { utf16.count }

    subscript(offsets range: Range<Int>) -> String {
        String(decoding: utf16.dropFirst(range.lowerBound).prefix(range.count), as: UTF16.self)
    }

    func replacing(offsets range: Range<Int>, with text: String) -> String {
        self[offsets: 0..<range.lowerBound] + text + self[offsets: range.upperBound..<length]
    }

    /// Drops the spaces at `offset`, where something was taken out, unless they are needed to part two words.
    func closingGap(at offset: Int) -> String {
        let (before, after) = (self[offsets: 0..<offset], self[offsets: offset..<length].unicodeScalars)
        guard before.unicodeScalars.last.map(\.isSpace) ?? true else { return self }
        let closed = before + String(after.drop(while: \.isSpace))
        return closed.unicodeScalars.allSatisfy(\.isSpace) ? "" : closed
    }

    /// The offsets between characters, both ends included.
    var characterBoundaries: [Int] {
        reduce(into: [0]) { $0.append($0[$0.count - 1] + $1.utf16.count) }
    }

    /// The nearest offset at or before `offset` that is within the text and splits no scalar.
    func validOffset(_ offset: Int) -> Int {
        guard offset < length else { return length }
        guard offset > 0 else { return 0 }
        return UTF16.isTrailSurrogate(utf16[utf16.index(startIndex, offsetBy: offset)]) ? offset - 1 : offset
    }
}

extension Unicode.Scalar {
    /// Whether the scalar parts the words of a query.
    var isSpace: Bool { isASCII ? value <= 0x20 : properties.isWhitespace }
}
