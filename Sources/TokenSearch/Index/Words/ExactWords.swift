/// Every word of a column of long values, with exactly the rows that have it, and how often.
///
/// Other postings only give candidates, and reading thousands of long values to check them takes milliseconds.
final class ExactWords: Sendable {
    /// More mentions than this hardly change a score.
    static let mostMentions = 255

    private let words: Interner
    /// Each word's set has the word's number.
    private let postings: Postings
    /// Most rows have a word once. For the others: the row above the number of further mentions, word by word.
    private let repeats: MappableArray<UInt32>
    private let repeatOffsets: MappableArray<UInt32>
    /// A keystroke looks for the same letters in several ways, and the next one adds a letter.
    private let holders = Cache<[UInt8], [Int]>()
    /// Each keystroke scores the words before the last again.
    private let knownMentions = Cache<TextPattern, [UInt8]>()

    init(_ values: ByteStrings) {
        var words = Interner()
        // Each row's distinct words, and for each word its mentions in the present row and its rows with several.
        var numbers: [UInt32] = []
        var rowEnds: [Int] = []
        var mentions: [UInt32] = []
        var offsets: [UInt32] = [0]
        var found: [(word: UInt32, entry: UInt32)] = []
        values.withValues { values in
            for row in 0..<values.count {
                let value = values[row]
                var position = 0
                while let word = Words.next(in: value, from: &position) {
                    let number = words.number(of: value.part(word))
                    if number == mentions.count {
                        mentions.append(0)
                        offsets.append(0)
                    }
                    if mentions[number] == 0 { numbers.append(UInt32(number)) }
                    mentions[number] += 1
                }
                for number in numbers[(rowEnds.last ?? 0)...] {
                    let count = min(mentions[Int(number)], UInt32(Self.mostMentions))
                    mentions[Int(number)] = 0
                    guard count > 1 else { continue }
                    found.append((number, UInt32(row) << 8 | (count - 1)))
                    offsets[Int(number) + 1] += 1
                }
                rowEnds.append(numbers.count)
            }
        }
        for index in offsets.indices.dropFirst() { offsets[index] += offsets[index - 1] }
        var repeats = [UInt32](repeating: 0, count: found.count)
        for (word, entry) in found {
            repeats[Int(offsets[Int(word)] + mentions[Int(word)])] = entry
            mentions[Int(word)] += 1
        }
        self.words = words
        self.repeats = MappableArray(repeats)
        repeatOffsets = MappableArray(offsets)
        postings = Postings(rowCount: values.count) { collector in
            for (row, (start, end)) in zip([0] + rowEnds, rowEnds).enumerated() {
                for index in start..<end { collector.add(numbers[index], row: row) }
            }
        }
    }

    var byteCount: Int { words.byteCount + postings.byteCount + repeats.byteCount + repeatOffsets.byteCount }

    /// The numbers of the words that a pattern stands for; nil unless it is for whole words, wherever they stand.
    func words(thatAre pattern: TextPattern) -> [Int]? {
        guard pattern.place == .wordStart, pattern.endsWord else { return nil }
        guard
            pattern.kind == .forms
                || (pattern.kind == .literal && Words.letters(of: pattern.bytes) == pattern.bytes)
        else { return nil }
        var numbers: [Int] = []
        pattern.visitWords { if let number = words.existingNumber(of: $0) { numbers.append(number) } }
        return numbers
    }

    func rows(withAnyOf words: [Int]) -> RowSet { postings.rows(inAnyOf: words) }

    /// For each row, how often it has the words that a pattern stands for. Empty unless that is for whole words.
    func mentions(of pattern: TextPattern) -> [UInt8] {
        knownMentions.value(for: pattern) {
            guard let words = words(thatAre: pattern) else { return [] }
            var counts = [UInt8](repeating: 0, count: postings.rowCount)
            counts.withUnsafeMutableBufferPointer { counts in
                func add(_ count: Int, to row: Int) {
                    if row < counts.count { counts[row] = UInt8(clamping: Int(counts[row]) &+ count) }
                }
                for word in words {
                    postings.rows(inSet: word).visit { add(1, to: $0) }
                    (Int(repeatOffsets[word])..<Int(repeatOffsets[word + 1])).visit {
                        add(Int(repeats[$0] & 0xFF), to: Int(repeats[$0] >> 8))
                    }
                }
            }
            return counts
        }
    }

    /// The rows that match within one word. Nil if the words cannot tell, or reading `bytes` of text is quicker.
    func rows(matching pattern: TextPattern, insteadOfReading bytes: Int) -> RowSet? {
        guard pattern.place >= .wordStart, pattern.kind != .split, pattern.kind != .forms,
            Words.letters(of: pattern.bytes) == pattern.bytes
        else { return nil }
        if pattern.place == .wordStart, pattern.endsWord {
            return pattern.bytes.withUnsafeBufferPointer(words.existingNumber).map(postings.rows(inSet:))
                ?? RowSet()
        }
        guard
            bytes > words.count * 4 || holders[pattern.bytes] != nil
                || holders[pattern.bytes.dropLast()] != nil
        else { return nil }
        let candidates = words(holding: pattern.bytes)
        return postings.rows(
            inAnyOf: pattern.withMatcher { matcher in
                words.strings.withValues { words in
                    candidates.filter { matcher.find(in: words.bytes, words.range($0)) != nil }
                }
            })
    }

    /// The words that may have some letters in them.
    private func words(holding letters: [UInt8]) -> [Int] {
        holders.value(for: letters) {
            if let earlier = holders[letters.dropLast()], earlier.count < 256 { return earlier }
            var found: [Int] = []
            letters.withUnsafeBufferPointer { needle in
                words.strings.withValues { words in
                    var position = 0
                    while let hit = words.bytes.find(needle, from: position, to: words.bytes.count) {
                        found.append(words.offsets.firstPosition(atLeast: UInt32(hit + 1)) - 1)
                        position = words.range(found[found.count - 1]).upperBound
                    }
                }
            }
            return found
        }
    }

    // MARK: Saving

    init(from reader: inout IndexReader, maximumRowCount: Int) throws {
        words = try Interner(from: &reader)
        postings = try Postings(from: &reader, maximumRowCount: maximumRowCount, keysBelow: words.count)
        repeats = try reader.array()
        repeatOffsets = try reader.array()
        try reader.require(postings.allSets.count == words.count)
        try reader.require(
            repeatOffsets.count == words.count + 1 && repeatOffsets.areOffsets(into: repeats.count))
    }

    func write(to writer: inout IndexWriter) {
        words.write(to: &writer)
        postings.write(to: &writer)
        writer.write(repeats)
        writer.write(repeatOffsets)
    }
}
