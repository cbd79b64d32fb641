/// Folded text, and where in a value it has to stand.
package struct TextPattern: Hashable, Sendable {
    /// From the strictest to the loosest, which is also the order of relevance.
    package enum Place: Int, CaseIterable, Comparable, Sendable {
        case whole, start, wordStart, anywhere

        package static func < (left: Place, right: Place) -> Bool { left.rawValue < right.rawValue }
    }

    /// How the text is compared with a value. Only forgiving searches use more than `literal`.
    package enum Kind: UInt8, Sendable {
        /// Byte for byte.
        case literal
        /// The text has no separators, and those of the value are passed over: `xmen` finds X-Men.
        case joined
        /// As `joined`, but only where a separator is passed over, since the rest is found literally.
        case split
        /// As `joined`, but across punctuation alone and never across a space.
        case punctuated
        /// Literally, but in the value's ``AlternativeSpellings``.
        case alternative
        /// Literally, but in the value as it is with its accents.
        case accented
        /// A whole word that is the text and one of ``endings``.
        case forms
    }

    /// Never empty.
    package var bytes: [UInt8]
    package var place: Place
    package var kind: Kind
    /// Whether a word of the value has to end where the text does.
    package var endsWord: Bool

    /// Each ending with a zero after it.
    private(set) var endings: [UInt8] = []

    /// The pattern for any of some whole words, which must start with the same letter.
    init(anyOf words: [[UInt8]]) {
        var length = words[0].count
        for word in words {
            var shared = 0
            while shared < min(length, word.count), word[shared] == words[0][shared] { shared += 1 }
            while shared < word.count, word[shared] & 0xC0 == 0x80 { shared -= 1 }
            length = shared
        }
        self.init(bytes: Array(words[0][..<length]), place: .wordStart, kind: .forms, endsWord: true)
        endings.reserveCapacity(words.count * 8)
        for word in words {
            (length..<word.count).visit { endings.append(word[$0]) }
            endings.append(0)
        }
    }

    /// The words that a pattern of the kind `forms` stands for.
    package var words: [[UInt8]] {
        var words: [[UInt8]] = []
        visitWords { words.append(Array($0)) }
        return words
    }

    /// Calls `body` with the text, or for the kind `forms` with each word that it stands for.
    func visitWords(_ body: (Bytes) -> Void) {
        guard kind == .forms else { return bytes.withUnsafeBufferPointer(body) }
        withUnsafeTemporaryAllocation(of: UInt8.self, capacity: bytes.count + endings.count) { word in
            var length = word.initialize(fromContentsOf: bytes)
            for byte in endings {
                if byte == 0 { body(Bytes(word).part(0..<length)) } else { word[length] = byte }
                length = byte == 0 ? bytes.count : length + 1
            }
        }
    }

    /// Hashing all the bytes in one call is several times quicker than hashing an array.
    package func hash(into hasher: inout Hasher) {
        bytes.withUnsafeBytes { hasher.combine(bytes: $0) }
        hasher.combine(UInt8(place.rawValue) | kind.rawValue << 2 | (endsWord ? 0x80 : 0))
    }

    package init(bytes: [UInt8], place: Place, kind: Kind = .literal, endsWord: Bool = false) {
        self.bytes = bytes
        self.place = place
        self.kind = kind
        self.endsWord = endsWord
    }

    /// Fails when nothing of `text` is left after folding.
    package init?(_ text: String, _ place: Place) {
        self.init(bytes: TextNormalizer.fold(text), place: place)
        if bytes.isEmpty { return nil }
    }

    package var text: String { String(utf8: bytes) }

    /// Whether this is no more than text at a place, which every store can look for.
    package var isPlain: Bool { kind == .literal && !endsWord }

    package func at(_ place: Place) -> TextPattern {
        var pattern = self
        pattern.place = place
        return pattern
    }

    /// The best place in `folded` that holds the text, if it is one that this pattern allows.
    package func bestPlace(in folded: [UInt8]) -> Place? {
        withMatcher { matcher in
            folded.withUnsafeBufferPointer { value in
                guard matcher.find(in: value, 0..<value.count) != nil else { return nil }
                return Place.allCases.first { place in
                    var stricter = matcher
                    stricter.place = place
                    return stricter.find(in: value, 0..<value.count) != nil
                }
            }
        }
    }

    /// Whether a value, as it is spelt in a record, matches.
    package func matches(_ value: String, transliterating: Bool = false) -> Bool {
        switch kind {
        case .alternative:
            bestPlace(in: AlternativeSpellings.of(value, transliterating: transliterating)) != nil
        case .accented: bestPlace(in: value.withBytes(AlternativeSpellings.accented)) != nil
        default: bestPlace(in: TextNormalizer.fold(value)) != nil
        }
    }

    /// Whether every value that matches this pattern matches `other` too. It may miss such a case.
    func implies(_ other: TextPattern) -> Bool {
        let areLiteral = kind == other.kind && (kind == .literal || kind == .alternative)
        guard areLiteral, !other.endsWord else { return self == other }
        guard place <= other.place else { return false }
        return other.place == .whole ? bytes == other.bytes : bytes.starts(with: other.bytes)
    }

    /// The patterns that filtering looks for first, and of which every match of this one matches one.
    var looserPatterns: [TextPattern]? {
        let literal = TextPattern(bytes: bytes, place: .anywhere)
        switch kind {
        case .literal where self == literal:
            // The last keystroke looked for all but one letter.
            return bytes.count > 1 ? [TextPattern(bytes: bytes.dropLast(), place: .anywhere)] : nil
        case .literal: return [literal]
        case .joined, .split, .punctuated:
            return [literal, TextPattern(bytes: bytes, place: .wordStart, kind: .split)]
        case .alternative, .accented, .forms: return nil
        }
    }

    @inline(__always)
    func withMatcher<Result>(_ body: (TextMatcher) -> Result) -> Result {
        bytes.withUnsafeBufferPointer { needle in
            endings.withUnsafeBufferPointer {
                body(TextMatcher(needle: needle, place: place, kind: kind, endsWord: endsWord, endings: $0))
            }
        }
    }
}
