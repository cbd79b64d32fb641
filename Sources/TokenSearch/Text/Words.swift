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

    /// Whether a separator ends just before `position`, which is past the start of a value.
    @inline(__always)
    static func followsSeparator(_ position: Int, in text: Bytes) -> Bool {
        var start = position &- 1
        while start > 0, text[start] & 0xC0 == 0x80 { start &-= 1 }
        return isSeparator(text.scalar(at: &start))
    }
}
