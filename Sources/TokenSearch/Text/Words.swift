/// Where the words of folded text begin and end.
package enum Words {
    /// The scalars that part words: ASCII but for letters and digits, and common punctuation.
    package static let separators: [ClosedRange<UInt32>] = [
        0x00...0x2F, 0x3A...0x40, 0x5B...0x60, 0x7B...0xBF, 0x2010...0x205E, 0x3001...0x3003,
        0x3008...0x3011, 0x30FB...0x30FB,
    ]

    /// The separators as the inside of a character class, for `GLOB` and for Lucene.
    ///
    /// Nothing is escaped, since Lucene lets no escaped character begin a range. Folded text holds
    /// nothing below a space.
    package static let separatorClass: String = separators.map { range in
        [max(range.lowerBound, 0x20), range.upperBound].compactMap(Unicode.Scalar.init).map(String.init)
            .joined(separator: "-")
    }.joined()

    @inline(__always)
    package static func isSeparator(_ scalar: UInt32) -> Bool {
        if scalar < 0xC0 { return (scalar | 0x20) &- 0x61 >= 26 && scalar &- 0x30 >= 10 }
        if scalar < 0x2010 || scalar > 0x30FB { return false }
        return separators.contains { $0.contains(scalar) }
    }

    /// Whether a word of the value `text[value]` starts at `position`: at its start, or after a separator.
    @inline(__always)
    static func isStart(_ position: Int, of value: Range<Int>, in text: Bytes) -> Bool {
        guard position > value.lowerBound else { return true }
        var start = position &- 1
        while start > 0, text[start] & 0xC0 == 0x80 { start &-= 1 }
        return isSeparator(text.scalar(at: &start))
    }

    /// Whether no word of the value `text[value]` goes on across `position`.
    @inline(__always)
    static func isEnd(_ position: Int, of value: Range<Int>, in text: Bytes) -> Bool {
        var next = position
        return position == value.upperBound || isSeparator(text.scalar(at: &next))
            || isStart(position, of: value, in: text)
    }

    /// Whether a point or a comma makes a fraction, as in 42.75. In 1,000 and 01.23.45 it only groups digits.
    static func isDecimalPoint(_ position: Int, of value: Range<Int>, in text: Bytes) -> Bool {
        func isDigit(_ offset: Int) -> Bool {
            value.contains(position + offset) && text[position + offset] &- 0x30 < 10
        }
        func isPoint(_ offset: Int) -> Bool {
            value.contains(position + offset) && text[position + offset] | 2 == 0x2E
        }
        guard isPoint(0), isDigit(-1), isDigit(1) else { return false }
        let end = isDigit(2) ? 3 : 2
        let followsGroup = isDigit(-2) && isPoint(-3) && isDigit(-4)
        return !isDigit(end) && !(isPoint(end) && isDigit(end + 1)) && !followsGroup
    }

    /// The position of the first letter from `start` on, or `end` if there is none before it.
    @inline(__always)
    static func skippingSeparators(from start: Int, to end: Int, in text: Bytes) -> Int {
        var position = start
        var next = start
        while position < end, isSeparator(text.scalar(at: &next)) { position = next }
        return min(position, end)
    }

    /// The next word of a value from `position` on, which moves past it.
    @inline(__always)
    static func next(in value: Bytes, from position: inout Int) -> Range<Int>? {
        let start = skippingSeparators(from: position, to: value.count, in: value)
        position = start
        var next = start
        while position < value.count, !isSeparator(value.scalar(at: &next)) { position = next }
        return start < position ? start..<position : nil
    }

    /// Folded text without its separators.
    package static func letters(of folded: [UInt8]) -> [UInt8] {
        if folded.allSatisfy({ $0 < 0x80 && !isSeparator(UInt32($0)) }) { return folded }
        return text(of: scalars(of: folded).filter { !isSeparator($0) })
    }

    /// Whether a value has more than `count` bytes that are no separators.
    @inline(__always)
    static func hasMoreLetters(_ value: Bytes, than count: Int) -> Bool {
        var position = 0
        var letters = 0
        while position < value.count, letters <= count {
            let start = position
            if !isSeparator(value.scalar(at: &position)) { letters &+= position &- start }
        }
        return letters > count
    }

    /// Whether text starts in a script that puts no spaces between words, as Chinese, Japanese and Thai do.
    static func isUnspaced(_ folded: [UInt8]) -> Bool {
        guard !folded.isEmpty else { return false }
        var position = 0
        let first = folded.withUnsafeBufferPointer { $0.scalar(at: &position) }
        return (0xE00...0x109F).contains(first) || (0x1780...0x17FF).contains(first) || first >= 0x2E80
    }

    static func isIdeograph(_ scalar: UInt32) -> Bool { (0x3400...0x9FFF).contains(scalar) }

    package static func scalars(of folded: [UInt8]) -> [UInt32] {
        folded.withUnsafeBufferPointer { text in
            var scalars: [UInt32] = []
            scalars.reserveCapacity(text.count)
            var position = 0
            while position < text.count { scalars.append(text.scalar(at: &position)) }
            return scalars
        }
    }

    package static func text(of scalars: [UInt32]) -> [UInt8] {
        var text: [UInt8] = []
        text.reserveCapacity(scalars.count)
        for scalar in scalars { UTF8.encode(Unicode.Scalar(scalar) ?? "\u{FFFD}") { text.append($0) } }
        return text
    }
}

extension String {
    /// Whether anything but separators is left after folding.
    var hasLetters: Bool { !Words.letters(of: TextNormalizer.fold(self)).isEmpty }
}
