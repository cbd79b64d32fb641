/// A ``TextPattern`` with its bytes borrowed, to be tried on many values without reference counting.
struct TextMatcher {
    /// Short runs of letters turn up across spaces by chance, as `ast` does in "a star". So a match that
    /// passes over a space needs this many bytes if it ends with a word, and more if it does not. A number
    /// with its unit, as `9v` is, may be shorter.
    static let shortestAcrossSpace = (endingWord: 3, endingMidWord: 5)

    let needle: Bytes
    var place: TextPattern.Place
    let kind: TextPattern.Kind
    let endsWord: Bool
    let endings: Bytes

    /// The first match, from `from` on, in the value `text[value]`.
    @inline(__always)
    func find(in text: Bytes, _ value: Range<Int>, from: Int? = nil) -> Range<Int>? {
        var position = from ?? value.lowerBound
        if kind == .joined || kind == .split || kind == .punctuated {
            return findJoined(in: text, value, from: position)
        }
        if kind == .forms { return findForm(in: text, value, from: position) }
        while let hit = place.find(needle, in: text, value, from: position) {
            let end = hit &+ needle.count
            if !endsWord || Words.isEnd(end, of: value, in: text) {
                return Range(uncheckedBounds: (hit, end))
            }
            position = hit &+ 1
        }
        return nil
    }

    @inline(never)
    private func findForm(in text: Bytes, _ value: Range<Int>, from: Int) -> Range<Int>? {
        var position = from
        while let hit = max(place, .start).find(needle, in: text, value, from: position) {
            let root = hit &+ needle.count
            position = root
            var next = position
            while position < value.upperBound, !Words.isSeparator(text.scalar(at: &next)) { position = next }
            guard place > .whole || position == value.upperBound else { return nil }
            var start = 0
            for end in 0..<endings.count where endings[end] == 0 {
                if end &- start == position &- root, text.holds(endings.part(start..<end), at: root) {
                    return hit..<position
                }
                start = end &+ 1
            }
        }
        return nil
    }

    @inline(never)
    private func findJoined(in text: Bytes, _ value: Range<Int>, from: Int) -> Range<Int>? {
        guard place > .start else {
            let start = Words.skippingSeparators(from: value.lowerBound, to: value.upperBound, in: text)
            guard start >= from, let end = endOfJoined(at: start, in: text, value) else { return nil }
            let isWhole =
                Words.skippingSeparators(from: end, to: value.upperBound, in: text) == value.upperBound
            return place == .start || isWhole ? start..<end : nil
        }
        var position = from
        while position < value.upperBound {
            if text[position] == needle[0], Words.isStart(position, of: value, in: text),
                let end = endOfJoined(at: position, in: text, value)
            {
                return position..<end
            }
            position = skippingToCandidate(from: position &+ 1, to: value.upperBound, in: text)
        }
        return nil
    }

    /// Passes over text sixteen bytes at a time, to where the needle's first byte follows none of a to z, and the next
    /// two bytes are the needle's or none of a to z. `start` must be above zero.
    @inline(__always)
    private func skippingToCandidate(from start: Int, to end: Int, in text: Bytes) -> Int {
        typealias Lanes = SIMD16<UInt8>
        guard needle.count > 1 else { return start }
        func lanes(at position: Int) -> Lanes {
            UnsafeRawBufferPointer(text).loadUnaligned(fromByteOffset: position, as: Lanes.self)
        }
        func noLetters(at position: Int) -> SIMD2<UInt64> {
            (lanes(at: position) &- Lanes(repeating: 0x61) .> Lanes(repeating: 25)).bits
        }
        let first = Lanes(repeating: needle[0])
        let second = Lanes(repeating: needle[1])
        let third = Lanes(repeating: needle[min(2, needle.count - 1)])
        let isShort = SIMD2<UInt64>(repeating: needle.count == 2 ? .max : 0)
        var position = start
        while position < min(end, text.count &- 17) {
            let (next, after) = (lanes(at: position &+ 1), lanes(at: position &+ 2))
            let follows =
                (next .== second).bits & ((after .== third).bits | isShort)
                | ((next .== second).bits | noLetters(at: position &+ 1)) & noLetters(at: position &+ 2)
                | noLetters(at: position &+ 1) & (after .== second).bits
            let hits = (lanes(at: position) .== first).bits & noLetters(at: position &- 1) & follows
            if hits[0] != 0 { return position &+ hits[0].trailingZeroBitCount &>> 3 }
            if hits[1] != 0 { return position &+ 8 &+ hits[1].trailingZeroBitCount &>> 3 }
            position &+= 16
        }
        return position
    }

    /// Where the needle ends if its letters stand from `start` on, with or without separators between them.
    @inline(__always)
    private func endOfJoined(at start: Int, in text: Bytes, _ value: Range<Int>) -> Int? {
        var position = start
        var matched = 0
        var passedSpace = false
        while matched < needle.count {
            guard position < value.upperBound else { return nil }
            let letter = position
            let scalar = text.scalar(at: &position)
            if Words.isSeparator(scalar) {
                if Words.isDecimalPoint(letter, of: value, in: text) { return nil }
                passedSpace = passedSpace || scalar == 0x20
                continue
            }
            let width = position &- letter
            guard matched &+ width <= needle.count, needle.holds(text.part(letter..<position), at: matched)
            else {
                return nil
            }
            matched &+= width
        }
        let isEnd = Words.isEnd(position, of: value, in: text)
        let shortest = isEnd ? Self.shortestAcrossSpace.endingWord : Self.shortestAcrossSpace.endingMidWord
        let isAmount = isEnd && needle[0] &- 0x30 < 10 && needle[needle.count &- 1] >= 0x61
        if passedSpace, (needle.count < shortest && !isAmount) || kind == .punctuated { return nil }
        if kind == .split, position &- start == needle.count { return nil }
        return isEnd || !endsWord ? position : nil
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
                if self == .anywhere || Words.isStart(hit, of: value, in: text) { return hit }
                position = hit &+ 1
            }
            return nil
        }
    }
}
