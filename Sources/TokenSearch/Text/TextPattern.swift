/// Folded text, and where in a value it has to stand.
package struct TextPattern: Hashable, Sendable {
    /// From the strictest to the loosest, which is also the order of relevance.
    package enum Place: Int, CaseIterable, Comparable, Sendable {
        case whole, start, wordStart, anywhere

        package static func < (left: Place, right: Place) -> Bool { left.rawValue < right.rawValue }
    }

    /// Never empty.
    package var bytes: [UInt8]
    package var place: Place

    package init(bytes: [UInt8], place: Place) { (self.bytes, self.place) = (bytes, place) }

    /// Fails when nothing of `text` is left after folding.
    package init?(_ text: String, _ place: Place) {
        self.init(bytes: TextNormalizer.fold(text), place: place)
        if bytes.isEmpty { return nil }
    }

    package var text: String { String(utf8: bytes) }

    package func at(_ place: Place) -> TextPattern { TextPattern(bytes: bytes, place: place) }

    /// The best place in `folded` that holds the text, if it is one that this pattern allows.
    package func bestPlace(in folded: [UInt8]) -> Place? {
        folded.withUnsafeBufferPointer { value in
            bytes.withUnsafeBufferPointer { needle in
                guard place.find(needle, in: value, 0..<value.count) != nil else { return nil }
                return Place.allCases.first { $0.find(needle, in: value, 0..<value.count) != nil }
            }
        }
    }

    /// Whether every value that matches this pattern matches `other` too.
    func implies(_ other: TextPattern) -> Bool {
        guard place <= other.place else { return false }
        return other.place == .whole ? bytes == other.bytes : bytes.starts(with: other.bytes)
    }
}

extension TextPattern.Place {
    /// The first position, from `from` on, where `needle` stands in this place of the value `text[value]`.
    @inline(__always)
    func find(_ needle: Bytes, in text: Bytes, _ value: Range<Int>, from: Int? = nil) -> Int? {
        var position = from ?? value.lowerBound
        switch self {
        case .whole, .start:
            let length = value.upperBound &- value.lowerBound
            let fits = self == .whole ? length == needle.count : length >= needle.count
            return fits && position == value.lowerBound && text.holds(needle, at: position) ? position : nil
        case .wordStart, .anywhere:
            while let hit = text.find(needle, from: position, to: value.upperBound) {
                if self == .anywhere || hit == value.lowerBound || Words.followsSeparator(hit, in: text) {
                    return hit
                }
                position = hit &+ 1
            }
            return nil
        }
    }
}
