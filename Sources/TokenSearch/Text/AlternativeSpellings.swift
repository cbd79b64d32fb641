import Foundation

/// Other ways to type a value, which its folded text no longer shows: Müller as `mueller`, Korean key by key
/// or by its initial consonants, and another script in Latin letters.
package enum AlternativeSpellings {
    /// The folded spellings with spaces between them. Most values have none.
    package static func of(_ value: String, transliterating: Bool) -> [UInt8] {
        value.withBytes { of($0, transliterating: transliterating) }
    }

    static func of(_ value: Bytes, transliterating: Bool) -> [UInt8] {
        guard value.contains(where: { $0 >= 0x80 }) else { return [] }
        var hasUmlaut = false
        var hasHangul = false
        var hasOtherScript = false
        var position = 0
        while position < value.count {
            let scalar = value.scalar(at: &position)
            hasUmlaut = hasUmlaut || secondLetter(of: scalar) != nil
            hasHangul = hasHangul || Hangul.isLetter(scalar)
            hasOtherScript = hasOtherScript || (scalar >= 0x370 && !Words.isSeparator(scalar))
        }
        var spellings: [[UInt8]] = []
        if hasUmlaut { spellings.append(TextNormalizer.fold(withoutUmlauts(String(utf8: value)))) }
        if hasHangul {
            let folded = TextNormalizer.fold(String(utf8: value))
            spellings += [Hangul.keystrokes(of: folded), Hangul.initials(of: folded)]
        }
        if transliterating, hasOtherScript,
            let latin = String(utf8: value).applyingTransform(.toLatin, reverse: false)
        {
            // Chinese comes out a syllable at a time, as "bei jing", and Russian with marks for soft signs.
            let folded = TextNormalizer.fold(
                String(latin.unicodeScalars.filter { !(0x2B9...0x2BF).contains($0.value) }))
            spellings += [folded, Words.letters(of: folded)]
        }
        return Array(spellings.joined(separator: [0x20]))
    }

    /// What to look for among the spellings when `folded` is typed; nil if it cannot be in any.
    static func key(for folded: [UInt8], transliterating: Bool) -> [UInt8]? {
        if Words.scalars(of: folded).contains(where: Hangul.isLetter) { return Hangul.keystrokes(of: folded) }
        let hasDigraph = zip(folded, folded.dropFirst()).contains { first, second in
            second == UInt8(ascii: "e")
                ? "aou".utf8.contains(first) : second == UInt8(ascii: "a") && first == second
        }
        return transliterating || hasDigraph ? folded : nil
    }

    /// The letter that a keyboard without the accent adds to the bare one.
    @inline(__always)
    private static func secondLetter(of scalar: UInt32) -> Unicode.Scalar? {
        switch scalar {
        case 0xC4, 0xD6, 0xDC, 0xD8, 0xE4, 0xF6, 0xFC, 0xF8, 0x308: "e"
        case 0xC5, 0xE5, 0x30A: "a"
        default: nil
        }
    }

    private static func withoutUmlauts(_ value: String) -> String {
        var spelt = String.UnicodeScalarView()
        for scalar in value.unicodeScalars {
            spelt.append(scalar)
            if let letter = secondLetter(of: scalar.value) { spelt.append(letter) }
        }
        return String(spelt)
    }
}
