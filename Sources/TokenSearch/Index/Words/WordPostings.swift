/// The rows of a text column that hold each word, by a hash of the word and the two letters after it.
///
/// Keys are sorted, so a range of them gives a word's rows, and a narrower range the rows where typed letters
/// run on into the next word. Hashes collide, so the rows are only candidates.
struct WordPostings: Sendable {
    /// From the top, a key has 19 bits of the word, 6 and 5 of the next letters, and 1 for a space between.
    private enum Key {
        static let seed: UInt32 = 0x811C_9DC5

        @inline(__always)
        static func hash(_ hash: UInt32, adding letter: UInt32) -> UInt32 { (hash ^ letter) &* 0x0100_0193 }

        @inline(__always)
        static func word(_ hash: UInt32) -> UInt32 { ((hash &* 0x9E37_79B1) >> 13) << 12 }

        @inline(__always)
        static func next(_ first: UInt32, _ second: UInt32) -> UInt32 {
            (first & 63) << 6 | (second & 31) << 1
        }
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
            var key = Key.word(hash) | (value.part(end..<position).hasByte { $0 == 0x20 } ? 1 : 0)
            if position < value.count {
                next = position
                let first = value.scalar(at: &next)
                next = Words.skippingSeparators(from: next, to: value.count, in: value)
                key |= Key.next(first, next < value.count ? value.scalar(at: &next) : 0)
            }
            pairs.append(UInt64(key) << 16 | UInt64(row))
        }
    }

    var byteCount: Int { postings.byteCount }

    /// The rows that may have one of the whole words that a pattern stands for.
    func rows(withWordsOf pattern: TextPattern) -> RowSet {
        var sets: [Int] = []
        pattern.visitWords { word in
            var (hash, position) = (Key.seed, 0)
            while position < word.count { hash = Key.hash(hash, adding: word.scalar(at: &position)) }
            sets += postings.sets(withKeys: Key.word(hash)...Key.word(hash) | 0xFFF)
        }
        return postings.rows(inAnyOf: sets)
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
                let hasSecond = next < letters.count
                let key = Key.word(hash) | Key.next(first, hasSecond ? letters.scalar(at: &next) : 0)
                for set in postings.sets(withKeys: key...key | (hasSecond ? 1 : 63))
                where allowsSpace || postings.key(ofSet: set) & 1 == 0 {
                    sets.append(set)
                }
            }
            if asOneWord { sets += postings.sets(withKeys: Key.word(hash)...Key.word(hash) | 0xFFF) }
        }
        return postings.rows(inAnyOf: sets)
    }

    /// The rows that may have a pattern's letters as several words. Unlike the above it tests each word, not only the
    /// first, which pays where values are long. `startingWord` gives the rows that may have a word that starts so.
    func rows(splitting pattern: TextPattern, startingWord: ([UInt8]) -> RowSet) -> RowSet {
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
        splitting letters: [UInt8], endsWord: Bool, acrossSpaces: Bool, _ startingWord: ([UInt8]) -> RowSet
    ) -> RowSet {
        let scalars = Words.scalars(of: letters)
        var known: [Int: RowSet] = [:]
        func rows(from start: Int) -> RowSet {
            if let rows = known[start] { return rows }
            var found = RowSet()
            var hash = Key.seed
            for end in start + 1...scalars.count {
                hash = Key.hash(hash, adding: scalars[end - 1])
                guard end < scalars.count else { break }
                let hasSecond = end + 1 < scalars.count
                let key = Key.word(hash) | Key.next(scalars[end], hasSecond ? scalars[end + 1] : 0)
                let sets = postings.sets(withKeys: key...key | (hasSecond ? 1 : 63)).filter {
                    acrossSpaces || postings.key(ofSet: $0) & 1 == 0
                }
                if !sets.isEmpty {
                    found = found.union(postings.rows(inAnyOf: sets).intersection(rows(from: end)))
                }
            }
            if start > 0 {
                let last = Words.text(of: Array(scalars[start...]))
                found = found.union(
                    endsWord
                        ? self.rows(withWordsOf: TextPattern(bytes: last, place: .wordStart))
                        : startingWord(last))
            }
            known[start] = found
            return found
        }
        return rows(from: 0)
    }
}

extension WordPostings {
    init(from reader: inout IndexReader, maximumRowCount: Int) throws {
        postings = try Postings(from: &reader, maximumRowCount: maximumRowCount, keysBelow: .max)
    }

    func write(to writer: inout IndexWriter) { postings.write(to: &writer) }
}
