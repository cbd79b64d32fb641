extension JSONScanner {
    /// Hands over the text of each string, number and Boolean in a value, and whether it was a string.
    ///
    /// - Returns: Whether the value is a scalar or a list of scalars.
    @discardableResult
    static func forEachLeaf(in source: Bytes, scratch: inout [UInt8], _ body: (Bytes, Bool) -> Void) -> Bool {
        var scanner = JSONScanner(source)
        var isFlat = true
        while true {
            let byte = scanner.peek()
            let start = scanner.position
            switch byte {
            case .openBrace, .openBracket:
                isFlat = isFlat && start == 0 && byte == .openBracket
                scanner.position += 1
            case .closeBrace, .closeBracket, .comma, .colon:
                scanner.position += 1
            default:
                guard start < source.count, (try? scanner.skipValue(depth: 0)) != nil else { return isFlat }
                let leaf = source.part(from: start, to: scanner.position)
                if byte != .quote {
                    if byte != UInt8(ascii: "n") { body(leaf, false) }
                } else if scanner.peek() != .colon {
                    leaf.withUnescapedText(scratch: &scratch) { body($0, true) }
                }
            }
        }
    }
}

extension Bytes {
    /// The UTF-16 unit that the escape at `index` stands for, and the escape's length.
    func jsonEscape(at index: Int) -> (unit: UInt32, length: Int)? {
        guard self[index] == .backslash else { return nil }
        switch Unicode.Scalar(self[index + 1]) {
        case "\"", "\\", "/": return (UInt32(self[index + 1]), 2)
        case "b": return (0x08, 2)
        case "t": return (0x09, 2)
        case "n": return (0x0A, 2)
        case "f": return (0x0C, 2)
        case "r": return (0x0D, 2)
        case "u":
            var unit: UInt32 = 0
            for offset in index + 2..<index + 6 {
                let digit = self[offset].lowercased
                guard digit.isDigit || (0x61...0x66).contains(digit) else { return nil }
                unit = unit << 4 | UInt32(digit.isDigit ? digit - .digitZero : digit - 0x57)
            }
            return (unit, 6)
        default: return nil
        }
    }

    /// Lends the text of the JSON string that these bytes spell, quotes included.
    @inline(__always)
    func withUnescapedText(scratch: inout [UInt8], _ body: (Bytes) -> Void) {
        let inner = part(from: 1, to: count - 1)
        guard inner.offset(ofAny: .backslash, .backslash, .backslash, from: 0) < inner.count else {
            return body(inner)
        }
        scratch.removeAll(keepingCapacity: true)
        inner.appendUnescaped(to: &scratch)
        scratch.withBytes(body)
    }

    /// Half a surrogate pair becomes U+FFFD, so that the result is always valid UTF-8.
    private func appendUnescaped(to text: inout [UInt8]) {
        var index = 0
        while index < count {
            guard var (value, length) = jsonEscape(at: index) else {
                text.append(self[index])
                index += 1
                continue
            }
            if value & 0xFC00 == 0xD800, let low = jsonEscape(at: index + 6), low.unit & 0xFC00 == 0xDC00 {
                value = 0x10000 + (value & 0x3FF) << 10 + low.unit & 0x3FF
                length = 12
            }
            UTF8.encode(Unicode.Scalar(value) ?? "\u{FFFD}") { text.append($0) }
            index += length
        }
    }

    /// This JSON without the white space between its tokens.
    var compactJSON: String {
        var compact: [UInt8] = []
        compact.reserveCapacity(count)
        var scanner = JSONScanner(self)
        while true {
            let isString = scanner.peek() == .quote
            let start = scanner.position
            guard start < count else { return String(decoding: compact, as: UTF8.self) }
            if !isString || (try? scanner.skipString()) == nil { scanner.position = start + 1 }
            compact += part(from: start, to: scanner.position).buffer
        }
    }
}
