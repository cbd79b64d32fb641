/// Moves through JSON and checks it, without building any value.
struct JSONScanner {
    let bytes: Bytes
    var position: Int

    init(_ bytes: Bytes, at position: Int = 0) {
        self.bytes = bytes
        self.position = position
    }

    /// Moves past white space and returns the byte there, or 0 at the end.
    @inline(__always)
    mutating func peek() -> UInt8 {
        while bytes[position].isWhiteSpace { position &+= 1 }
        return bytes[position]
    }

    /// Steps into the object or array that starts here, and returns whether it has a first member.
    mutating func enter(depth: Int) throws(Fault) -> Bool {
        guard depth <= Limits.nesting else {
            throw Fault(cause: "the JSON is nested deeper than the limit of 128 levels", offset: position)
        }
        let closer: UInt8 = bytes[position] == .openBrace ? .closeBrace : .closeBracket
        position += 1
        return !take(closer)
    }

    /// Moves past the comma after a member and returns true, or past `closer` and returns false.
    mutating func advance(until closer: UInt8) throws(Fault) -> Bool {
        if take(.comma) {
            guard peek() == closer else { return true }
            throw Fault(cause: "JSON allows no comma after the last item", offset: position)
        }
        guard take(closer) else { throw expected("',' or '\(Unicode.Scalar(closer))'") }
        return false
    }

    /// Reads a key and its colon, and returns the key's source with its quotes.
    mutating func key() throws(Fault) -> Bytes {
        guard peek() == .quote else { throw expected("a key in double quotes") }
        let start = position
        try skipString()
        let source = bytes.part(from: start, to: position)
        guard take(.colon) else { throw expected("':'") }
        return source
    }

    /// Moves past one value, which is at level `depth` if it is an object or an array.
    mutating func skipValue(depth: Int) throws(Fault) {
        switch peek() {
        case .quote: try skipString()
        case .openBrace:
            guard try enter(depth: depth) else { return }
            repeat {
                _ = try key()
                try skipValue(depth: depth + 1)
            } while try advance(until: .closeBrace)
        case .openBracket:
            guard try enter(depth: depth) else { return }
            repeat { try skipValue(depth: depth + 1) } while try advance(until: .closeBracket)
        case UInt8(ascii: "t"): try skip(word: 0x6575_7274, length: 4)
        case UInt8(ascii: "f"): try skip(word: 0x65_736C_6166, length: 5)
        case UInt8(ascii: "n"): try skip(word: 0x6C6C_756E, length: 4)
        default: guard skipNumber() else { throw expected("a value") }
        }
    }

    mutating func skipNumber() -> Bool {
        var index = position
        func skipDigits() -> Bool {
            let start = index
            while bytes[index].isDigit { index += 1 }
            return index > start
        }
        if bytes[index] == .minus { index += 1 }
        guard !(bytes[index] == .digitZero && bytes[index + 1].isDigit), skipDigits() else { return false }
        if bytes[index] == .point {
            index += 1
            guard skipDigits() else { return false }
        }
        if bytes.has("e", at: index) {
            index += bytes[index + 1] == .plus || bytes[index + 1] == .minus ? 2 : 1
            guard skipDigits() else { return false }
        }
        position = index
        return true
    }

    mutating func skipString() throws(Fault) {
        let start = position
        position += 1
        while true {
            position = bytes.offset(ofAny: .quote, .backslash, .lineFeed, from: position)
            guard bytes[position] == .backslash else { break }
            guard let escape = bytes.jsonEscape(at: position) else {
                throw Fault(cause: "a string has a backslash that starts no JSON escape", offset: position)
            }
            position += escape.length
        }
        guard bytes[position] == .quote else {
            throw Fault(cause: "a string does not end on the line where it starts", offset: start)
        }
        position += 1
    }

    func expected(_ what: String) -> Fault {
        guard position < bytes.count else {
            return Fault(cause: "the JSON ends where \(what) should follow", offset: bytes.count)
        }
        if bytes[position] == .slash { return Fault(cause: "JSON allows no comments", offset: position) }
        let rest = bytes.part(from: position, to: min(position + 48, bytes.lineEnd(from: position)))
        return Fault(
            cause: "expected \(what) in the JSON, found '\(rest.string.prefix(12))'", offset: position)
    }

    @inline(__always)
    private mutating func take(_ byte: UInt8) -> Bool {
        guard peek() == byte else { return false }
        position &+= 1
        return true
    }

    /// Moves past `true`, `false` or `null`, given as its bytes with the first lowest.
    private mutating func skip(word: UInt64, length: Int) throws(Fault) {
        guard bytes.word(at: position) & ((1 << (8 * length)) - 1) == word else { throw expected("a value") }
        position += length
    }
}
