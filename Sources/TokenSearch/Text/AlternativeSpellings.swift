import Foundation

/// Other ways to type a value, which its folded text no longer shows: Müller as `mueller`, Korean key by key
/// or by its initial consonants, another script in Latin letters, and the humps of `parseHttp` as words.
package enum AlternativeSpellings {
    /// The folded spellings with spaces between them. Most values have none.
    package static func of(_ value: String, transliterating: Bool) -> [UInt8] {
        value.withBytes { of($0, transliterating: transliterating) }
    }

    static func of(_ value: Bytes, transliterating: Bool) -> [UInt8] {
        var spellings = humps(in: value).map { [$0] } ?? []
        guard value.hasByte(where: { $0 >= 0x80 }) else { return spellings.first ?? [] }
        var hasLooseLetter = false
        var hasUmlaut = false
        var hasHangul = false
        var hasOtherScript = false
        var position = 0
        while position < value.count {
            let scalar = value.scalar(at: &position)
            hasUmlaut = hasUmlaut || secondLetter(of: scalar) != nil
            hasLooseLetter = hasLooseLetter || isLoose(scalar)
            hasHangul = hasHangul || Hangul.isLetter(scalar)
            hasOtherScript = hasOtherScript || (scalar >= 0x370 && !Words.isSeparator(scalar))
        }
        guard hasLooseLetter || hasUmlaut || hasHangul || (transliterating && hasOtherScript) else {
            return spellings.first ?? []
        }
        let text = wordsToRespell(in: value)
        if hasLooseLetter { spellings.append(loosened(TextNormalizer.fold(text))) }
        if hasUmlaut { spellings.append(TextNormalizer.fold(withoutUmlauts(text))) }
        if hasHangul {
            let folded = TextNormalizer.fold(text)
            spellings += [Hangul.keystrokes(of: folded), Hangul.initials(of: folded)]
        }
        if transliterating, hasOtherScript,
            let latin = text.applyingTransform(.toLatin, reverse: false)
        {
            // Chinese comes out a syllable at a time, as "bei jing", and Russian with marks for soft signs.
            let folded = TextNormalizer.fold(
                String(latin.unicodeScalars.filter { !(0x2B9...0x2BF).contains($0.value) }))
            spellings += [folded, Words.letters(of: folded)]
        }
        return Array(spellings.joined(separator: [0x20]))
    }

    /// A short value, or the words of a long one that are not ASCII: one umlaut must not store a note twice.
    ///
    /// The first word always stays, so that no other is taken for the value's start.
    private static func wordsToRespell(in value: Bytes) -> String {
        guard value.count > 256 else { return String(utf8: value) }
        let words = value.split { $0 <= 0x20 }
        let kept = words.prefix(1) + words.dropFirst().filter { $0.contains { $0 >= 0x80 } }
        return String(utf8: Array(kept.joined(separator: [0x20])))
    }

    /// What to look for among the spellings when `folded` is typed; nil if it cannot be in any.
    static func key(for folded: [UInt8], transliterating: Bool) -> [UInt8]? {
        if folded.contains(where: { $0 >= 0x80 }) {
            let scalars = Words.scalars(of: folded)
            if scalars.contains(where: Hangul.isLetter) { return Hangul.keystrokes(of: folded) }
            if scalars.contains(where: { $0 == 0x647 || (0x915...0x939).contains($0) }) {
                return loosened(folded)
            }
        }
        let hasDigraph = zip(folded, folded.dropFirst()).contains { first, second in
            second == UInt8(ascii: "e")
                ? first == UInt8(ascii: "a") || first == UInt8(ascii: "o") || first == UInt8(ascii: "u")
                : second == UInt8(ascii: "a") && first == second
        }
        return transliterating || hasDigraph ? folded : nil
    }

    /// A short value in lower case with its accents, if it has any. Folding drops them, but they matter to the order.
    package static func accented(_ value: Bytes) -> [UInt8] {
        // These are the first bytes of accented Latin letters and of combining accents.
        guard value.count <= 256, value.hasByte(where: { $0 &- 0xC3 <= 5 || $0 == 0xCC }) else {
            return []
        }
        let text = String(utf8: value).lowercased()
        return Array(
            (value.contains(0xCC) || value.contains(0xC4) ? text.precomposedStringWithCanonicalMapping : text)
                .utf8)
    }

    /// Text with teh marbuta as heh and without the Devanagari nukta, as people often type it.
    static func loosened(_ folded: [UInt8]) -> [UInt8] {
        let scalars = String(utf8: folded).unicodeScalars.flatMap { scalar in
            isLoose(scalar.value)
                ? String(scalar).decomposedStringWithCanonicalMapping.unicodeScalars.map(\.value)
                : [scalar.value]
        }
        return Words.text(of: scalars.filter { $0 != 0x93C }.map { $0 == 0x629 ? 0x647 : $0 })
    }

    @inline(__always)
    static func isLoose(_ scalar: UInt32) -> Bool {
        scalar >= 0x629
            && (scalar == 0x629 || scalar == 0x93C || scalar == 0x929 || scalar == 0x931 || scalar == 0x934
                || (0x958...0x95F).contains(scalar))
    }

    /// A short value with a space before each capital that follows a small letter; nil if it has none.
    private static func humps(in value: Bytes) -> [UInt8]? {
        func isHump(_ index: Int) -> Bool {
            index > 0 && value[index] &- 0x41 < 26 && value[index - 1] &- 0x61 < 26
        }
        var index = value.count <= 96 ? 1 : value.count
        while index < value.count, !isHump(index) { index += 1 }
        guard index < value.count else { return nil }
        return TextNormalizer.fold(
            String(utf8: value.indices.flatMap { isHump($0) ? [0x20, value[$0]] : [value[$0]] }))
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
