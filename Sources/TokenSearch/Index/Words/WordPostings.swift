/// The rows of a text column that hold each word, by a hash of the word and the two letters after it.
///
/// Keys are sorted, so a range of them gives a word's rows, and a narrower range the rows where typed letters
/// run on into the next word. Hashes collide, so the rows are only candidates.
struct WordPostings: Sendable {
    /// From the top, a key has 19 bits of the word, 5 of each of the next letters, 2 for the length of the next word
    /// up to three letters, and 1 for a space between.
    private enum Key {
        static let seed: UInt32 = 0x811C_9DC5

        @inline(__always)
        static func hash(_ hash: UInt32, adding letter: UInt32) -> UInt32 { (hash ^ letter) &* 0x0100_0193 }

        static func hash(of word: Bytes) -> UInt32 {
            var (hash, position) = (seed, 0)
            while position < word.count { hash = Self.hash(hash, adding: word.scalar(at: &position)) }
            return hash
        }

        /// The first key of a word with two given letters after it.
        @inline(__always)
        static func key(_ hash: UInt32, before first: UInt32, _ second: UInt32) -> UInt32 {
            (hash &* 0x9E37_79B1) & 0xFFFF_E000 | (first & 31) << 8 | (second & 31) << 3
        }

        /// All the keys of a word.
        @inline(__always)
        static func all(_ hash: UInt32) -> ClosedRange<UInt32> {
            let word = key(hash, before: 0, 0)
            return word...word | 0x1FFF
        }

        /// Those with one or two given letters after the word.
        @inline(__always)
        static func all(_ hash: UInt32, before first: UInt32, _ second: UInt32?) -> ClosedRange<UInt32> {
            let key = key(hash, before: first, second ?? 0)
            return key...key | (second == nil ? 0xFF : 7)
        }

        static func nextLength(_ key: UInt32) -> Int { Int(key >> 1 & 3) }
        static func hasSpace(_ key: UInt32) -> Bool { key & 1 == 1 }
    }

    private let postings: Postings

    init(_ values: ByteStrings) {
        var pairs: [UInt64] = []
        // Growing would hold the old pairs and twice as many new ones at once.
        pairs.reserveCapacity(values.count + values.totalLength / 5)
        values.withValues { values in
            for row in 0..<values.count { Self.add(values[row], row: row, to: &pairs) }
        }
        postings = Postings(rowCount: values.count, pairs: &pairs)
    }

    @inline(__always)
    private static func add(_ value: Bytes, row: Int, to pairs: inout [UInt64]) {
        var position = Words.skippingSeparators(from: 0, to: value.count, in: value)
        while position < value.count {
            var hash = Key.seed
            var next = position
            while position < value.count, case let letter = value.scalar(at: &next),
                !Words.isSeparator(letter)
            {
                hash = Key.hash(hash, adding: letter)
                position = next
            }
            let end = position
            position = Words.skippingSeparators(from: end, to: value.count, in: value)
            var (first, second, length): (UInt32, UInt32, UInt32) = (0, 0, 0)
            if position < value.count {
                next = position
                first = value.scalar(at: &next)
                let after = next
                next = Words.skippingSeparators(from: after, to: value.count, in: value)
                let goesOn = next == after && next < value.count
                if next < value.count { second = value.scalar(at: &next) }
                length =
                    !goesOn ? 1 : next < value.count && !Words.isSeparator(value.scalar(at: &next)) ? 3 : 2
            }
            let hasSpace = value.part(end..<position).hasByte { $0 == 0x20 }
            let key = Key.key(hash, before: first, second) | length << 1 | (hasSpace ? 1 : 0)
            pairs.append(UInt64(key) << 16 | UInt64(row))
        }
    }

    var byteCount: Int { postings.byteCount }

    /// The rows that may have one of the whole words that a pattern stands for.
    func rows(withWordsOf pattern: TextPattern) -> RowSet {
        var sets: [Int] = []
        pattern.visitWords { sets += postings.sets(withKeys: Key.all(Key.hash(of: $0))) }
        return postings.rows(inAnyOf: sets)
    }

    /// Those of `rows` that may have a literal pattern: they have each of its whole words before the right letters.
    func narrow(_ rows: RowSet, toPhrase pattern: TextPattern) -> RowSet {
        pattern.bytes.withUnsafeBufferPointer { text in
            var (rows, position) = (rows, 0)
            while !rows.isEmpty, let word = Words.next(in: text, from: &position) {
                var next = Words.skippingSeparators(from: position, to: text.count, in: text)
                guard next < text.count, word.lowerBound > 0 || pattern.place <= .wordStart else { continue }
                let first = text.scalar(at: &next)
                next = Words.skippingSeparators(from: next, to: text.count, in: text)
                let keys = Key.all(
                    Key.hash(of: text.part(word)), before: first,
                    next < text.count ? text.scalar(at: &next) : nil)
                rows = rows.intersection(postings.rows(inAnyOf: postings.sets(withKeys: keys)))
            }
            return rows
        }
    }

    /// The rows that may have `letters` as one word, as the start of several, or either.
    func rows(spelling letters: [UInt8], asOneWord: Bool, asSeveral: Bool, acrossSpaces: Bool) -> RowSet {
        let allowsSpace =
            acrossSpaces
            && (letters.count >= TextMatcher.shortestAcrossSpace.endingWord || letters[0] &- 0x30 < 10)
        var sets: [Int] = []
        letters.withUnsafeBufferPointer { letters in
            var hash = Key.seed
            var position = 0
            while position < letters.count {
                hash = Key.hash(hash, adding: letters.scalar(at: &position))
                guard asSeveral, position < letters.count else { continue }
                var next = position
                let first = letters.scalar(at: &next)
                let second = next < letters.count ? letters.scalar(at: &next) : nil
                for set in postings.sets(withKeys: Key.all(hash, before: first, second))
                where allowsSpace || !Key.hasSpace(postings.key(ofSet: set)) {
                    sets.append(set)
                }
            }
            if asOneWord { sets += postings.sets(withKeys: Key.all(hash)) }
        }
        return postings.rows(inAnyOf: sets)
    }

    /// The rows that may have a pattern's letters as several words. Unlike the above it tests each word, not only the
    /// first, which pays where values are long. `startingWord` gives the rows that may have a word that starts so.
    func rows(splitting pattern: TextPattern, startingWord: (TextPattern) -> RowSet) -> RowSet {
        func rows(endsWord: Bool, acrossSpaces: Bool) -> RowSet {
            self.rows(splitting: pattern.bytes, endsWord: endsWord, acrossSpaces: acrossSpaces, startingWord)
        }
        let acrossSpaces = pattern.kind != .punctuated
        guard acrossSpaces, !pattern.endsWord,
            pattern.bytes.count < TextMatcher.shortestAcrossSpace.endingMidWord
        else { return rows(endsWord: pattern.endsWord, acrossSpaces: acrossSpaces) }
        return rows(endsWord: true, acrossSpaces: true).union(rows(endsWord: false, acrossSpaces: false))
    }

    private func rows(
        splitting letters: [UInt8], endsWord: Bool, acrossSpaces: Bool,
        _ startingWord: (TextPattern) -> RowSet
    ) -> RowSet {
        let scalars = Words.scalars(of: letters)
        var known: [Int: RowSet] = [:]
        // The rows that may have the letters from `start` on, the first in a word of a length as keys have it.
        func rows(from start: Int, length: Int?) -> RowSet {
            if let rows = known[start * 4 + (length ?? 0)] { return rows }
            var found = RowSet()
            var hash = Key.seed
            for end in start + 1..<scalars.count {
                hash = Key.hash(hash, adding: scalars[end - 1])
                guard length == nil || length == min(end - start, 3) else { continue }
                let keys = Key.all(
                    hash, before: scalars[end], end + 1 < scalars.count ? scalars[end + 1] : nil)
                for set in postings.sets(withKeys: keys) {
                    let key = postings.key(ofSet: set)
                    guard acrossSpaces || !Key.hasSpace(key) else { continue }
                    found = found.union(
                        postings.rows(inSet: set, among: rows(from: end, length: Key.nextLength(key))))
                }
            }
            let left = min(scalars.count - start, 3)
            if let length, endsWord ? left == length : left <= length {
                // The key of the word before has told all of one or two letters.
                let last = TextPattern(bytes: Words.text(of: Array(scalars[start...])), place: .wordStart)
                found = found.union(
                    left < 3
                        ? RowSet(allBelow: postings.rowCount)
                        : endsWord ? self.rows(withWordsOf: last) : startingWord(last))
            }
            known[start * 4 + (length ?? 0)] = found
            return found
        }
        return rows(from: 0, length: nil)
    }
}

extension WordPostings {
    init(from reader: inout IndexReader, maximumRowCount: Int) throws {
        postings = try Postings(from: &reader, maximumRowCount: maximumRowCount, keysBelow: .max)
    }

    func write(to writer: inout IndexWriter) { postings.write(to: &writer) }
}
