extension Term: CustomStringConvertible {
    /// Text that parses back to this term. It quotes whatever could be syntax under any schema.
    package var description: String {
        switch self {
        case .text(let text): Self.word(text)
        case .field(let name, let values): name + ":" + values.map(\.description).joined(separator: ",")
        case .has(let name): "has:" + Self.word(name)
        case .lacks(let name): "no:" + Self.word(name)
        case .preset(let name): "is:" + Self.word(name)
        case .marker(let name): "#" + Self.word(name)
        case .not(.text(let text)) where text.unicodeScalars.first?.properties.isAlphabetic != true:
            "-" + Self.quoted(text)
        case .not(let term): "-" + term.description(within: self)
        case .group(let terms): terms.map { $0.description(within: self) }.joined(separator: " ")
        case .and(let terms): terms.map { $0.description(within: self) }.joined(separator: " AND ")
        case .or(let terms): terms.map { $0.description(within: self) }.joined(separator: " OR ")
        }
    }

    /// The text of a term that is to stand beside others.
    var descriptionAsPart: String { description(within: .everything) }

    /// How tightly the term holds together.
    private var precedence: Int {
        switch self {
        case .or: 0
        case .and: 1
        case .group: 2
        case .not: 3
        default: 4
        }
    }

    private func description(within parent: Term) -> String {
        precedence > parent.precedence ? description : "(\(description))"
    }

    private static func word(_ text: String) -> String {
        let isSyntax =
            ["OR", "AND", "NOT"].contains(text) || text.unicodeScalars.first == "-"
            || text.unicodeScalars.first == "#" || text.unicodeScalars.contains { $0 == ":" || $0 == "：" }
        return isSyntax || breaksWord(text) ? quoted(text) : text
    }

    fileprivate static func breaksWord(_ text: String) -> Bool {
        text.unicodeScalars.contains { $0.isSpace || Lexer.isQuote($0) || $0 == "(" || $0 == ")" }
    }

    fileprivate static func quoted(_ text: String) -> String {
        let escaped = text.utf8.flatMap { #""\"#.utf8.contains($0) ? [UInt8(ascii: "\\"), $0] : [$0] }
        return "\"" + String(utf8: escaped) + "\""
    }
}

extension Term.Value: CustomStringConvertible {
    package var description: String {
        switch self {
        case .plain(let text): Self.word(text)
        case .prefix(let text): Self.word(text) + "*"
        case .whole(let text): "=" + Self.word(text)
        case .compared(let comparison, let text): comparison.rawValue + Self.word(text)
        case .range(let lower, let upper): lower + ".." + upper
        }
    }

    private static func word(_ text: String) -> String {
        let bytes = text.utf8
        let isSyntax =
            bytes.first.map("<>=".utf8.contains) == true || bytes.last == UInt8(ascii: "*")
            || bytes.contains(UInt8(ascii: ","))
            || zip(bytes, bytes.dropFirst()).contains { $0 == UInt8(ascii: ".") && $1 == $0 }
        return isSyntax || Term.breaksWord(text) ? Term.quoted(text) : text
    }
}
