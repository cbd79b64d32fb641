/// Finds the word nearest to a misspelt one among the values that it is shown.
package struct Spelling: Sendable {
    /// Letters are Unicode scalars of folded text.
    private let letters: [UInt32]
    private let letterMask: UInt64
    package let allowedEdits: Int
    /// Patterns of which every near word matches at least one, for a back end to narrow its values by.
    package private(set) var clues: [TextPattern] = []
    private var found: [[UInt8]: (edits: Int, count: Int)] = [:]
    private var candidate: [UInt32] = []

    /// Fails unless `word` is one word that is long enough to guess at.
    package init?(of word: String) {
        let letters = word.folded.unicodeScalars.map(\.value)
        guard (4...64).contains(letters.count), !letters.contains(where: Words.isSeparator) else {
            return nil
        }
        self.init(letters: letters, allowedEdits: letters.count < 8 ? 1 : 2)
    }

    private init(letters: [UInt32], allowedEdits: Int) {
        (self.letters, self.allowedEdits) = (letters, allowedEdits)
        letterMask = letters.reduce(0) { $0 | 1 &<< UInt64($1) }
        clues = makeClues()
    }

    /// The misspelt word, folded.
    package var word: String { piece(letters, .whole).text }

    /// The same search at each distance in turn. The first that finds a word has the answer.
    package var stages: [Spelling] { (1...allowedEdits).map { Spelling(letters: letters, allowedEdits: $0) } }

    private func makeClues() -> [TextPattern] {
        // Of n + 1 pieces, n edits leave one whole, unless a swap across a cut spoils two.
        let cuts = (0...allowedEdits + 1).map { $0 * letters.count / (allowedEdits + 1) }
        var clues = zip(cuts, cuts.dropFirst()).map {
            piece(letters[$0..<$1], $0 == 0 ? .wordStart : .anywhere)
        }
        for cut in cuts.dropFirst().dropLast() {
            var swapped = letters
            swapped.swapAt(cut - 1, cut)
            clues.append(
                cut == cuts[1] ? piece(swapped[...cut], .wordStart) : piece(swapped[(cut - 1)...], .anywhere))
        }
        return clues
    }

    /// Sets of patterns. Every near word matches all of at least one set.
    ///
    /// Half of a short word narrows too little, so there is a set for each place that the edit can have.
    var sharpClues: [[TextPattern]] {
        guard allowedEdits == 1, letters.count < 8 else { return clues.map { [$0] } }
        return letters.indices.flatMap { place in
            let around = [piece(letters[..<place], .wordStart), piece(letters[(place + 1)...], .anywhere)]
            var swapped = letters
            swapped.swapAt(place, max(place - 1, 0))
            return [around.filter { !$0.bytes.isEmpty }.sorted { $0.bytes.count > $1.bytes.count }]
                + (place > 0 ? [[piece(swapped, .wordStart)]] : [])
        }
    }

    private func piece(_ letters: some Sequence<UInt32>, _ place: TextPattern.Place) -> TextPattern {
        TextPattern(bytes: letters.compactMap(Unicode.Scalar.init).flatMap { $0.utf8 }, place: place)
    }

    /// The word's distinct letters. A near word lacks at most `allowedEdits` of them.
    var distinctLetters: [TextPattern] {
        Set(letters).map { piece([$0], .anywhere) }
    }

    /// The fewest edits away, then in the most values, then first in byte order.
    package var nearest: String? {
        found.min { left, right in
            let (first, second) = (
                (left.value.edits, -left.value.count), (right.value.edits, -right.value.count)
            )
            return first == second ? left.key.lexicographicallyPrecedes(right.key) : first < second
        }
        .map { String(utf8: $0.key) }
    }

    /// The nearest word in some folded values, each given with the number of records that hold it.
    package func nearest(among values: [(folded: [UInt8], count: Int)]) -> String? {
        var search = self
        for (folded, count) in values { folded.withUnsafeBufferPointer { search.consider($0, times: count) } }
        return search.nearest
    }

    /// Looks at one folded value. `times` gives the number of records that hold it.
    package mutating func consider(_ value: Bytes, times: @autoclosure () -> Int = 1) {
        var counted: [[UInt8]] = []
        guard value.count > 128 else { return considerWords(in: value, counted: &counted, times: times) }
        // In long text, finding the clues is much quicker than reading every word.
        for clue in clues {
            clue.bytes.withUnsafeBufferPointer { needle in
                var end = 0
                while let hit = clue.place.find(needle, in: value, 0..<value.count, from: end) {
                    let start = value[..<hit].lastIndex(of: 0x20) ?? 0
                    end = value[hit...].firstIndex(of: 0x20) ?? value.count
                    considerWords(in: value.part(start..<end), counted: &counted, times: times)
                }
            }
        }
    }

    /// False if a word's length, or the letters in it that the misspelt word lacks, take too many edits.
    @inline(__always)
    func mayBeNear(word: Bytes) -> Bool {
        guard word.count >= letters.count - allowedEdits else { return false }
        var position = 0
        var length = 0
        var strangers = 0
        while position < word.count {
            strangers &+= Int(truncatingIfNeeded: ~letterMask &>> UInt64(word.scalar(at: &position)) & 1)
            length &+= 1
        }
        return strangers <= allowedEdits && abs(length - letters.count) <= allowedEdits
    }

    private mutating func considerWords(in value: Bytes, counted: inout [[UInt8]], times: () -> Int) {
        var position = 0
        while let range = Words.next(in: value, from: &position) {
            guard mayBeNear(word: value.part(range)) else { continue }
            let edits = edits(to: value.part(range))
            guard edits > 0, edits <= allowedEdits else { continue }
            let (word, count) = (Array(value[range]), times())
            guard count > 0, !counted.contains(word) else { continue }
            counted.append(word)
            found[word, default: (edits, 0)].count += count
        }
    }

    /// Adds what a copy of this search found elsewhere.
    mutating func merge(_ other: Spelling) {
        found.merge(other.found) { ($0.edits, $0.count + $1.count) }
    }

    private mutating func edits(to word: Bytes) -> Int {
        candidate.removeAll(keepingCapacity: true)
        var position = 0
        while position < word.count { candidate.append(word.scalar(at: &position)) }
        return Self.edits(between: letters[...], candidate[...], limit: allowedEdits)
    }

    /// Insertions, deletions, changes and swaps of neighbours; `limit + 1` stands for anything more.
    static func edits(between left: ArraySlice<UInt32>, _ right: ArraySlice<UInt32>, limit: Int) -> Int {
        left.withUnsafeBufferPointer { left in
            right.withUnsafeBufferPointer { right in
                func edits(_ i: Int, _ j: Int, limit: Int) -> Int {
                    var (i, j) = (i, j)
                    while i < left.count, j < right.count, left[i] == right[j] { (i, j) = (i + 1, j + 1) }
                    let (leftRest, rightRest) = (left.count - i, right.count - j)
                    if leftRest == 0 || rightRest == 0 { return min(leftRest + rightRest, limit + 1) }
                    if limit == 0 || abs(leftRest - rightRest) > limit { return limit + 1 }
                    let next = limit - 1
                    var best = min(
                        edits(i + 1, j + 1, limit: next), edits(i + 1, j, limit: next),
                        edits(i, j + 1, limit: next))
                    if leftRest > 1, rightRest > 1, left[i] == right[j + 1], left[i + 1] == right[j] {
                        best = min(best, edits(i + 2, j + 2, limit: next))
                    }
                    return best + 1
                }
                return edits(0, 0, limit: limit)
            }
        }
    }
}
