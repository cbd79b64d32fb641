/// The exact rows of the words that many values of a column have.
///
/// Other postings only give candidates, and reading thousands of long values to check them takes milliseconds.
struct CommonWords: Sendable {
    private let words: Interner
    /// Each word's set has the word's number.
    private let postings: Postings

    init(_ values: ByteStrings) {
        var all = Interner()
        var numbers: [UInt32] = []
        var rowEnds: [Int] = []
        values.withValues { values in
            for row in 0..<values.count {
                let value = values[row]
                var position = 0
                while let word = Words.next(in: value, from: &position) {
                    numbers.append(UInt32(all.number(of: value.part(word))))
                }
                rowEnds.append(numbers.count)
            }
        }
        var counts = [Int](repeating: 0, count: all.count)
        for number in numbers { counts[Int(number)] += 1 }
        var common = Interner()
        let keys: [UInt32?] = all.strings.withValues { words in
            counts.indices.map {
                counts[$0] > max(values.count / 256, 1) ? UInt32(common.number(of: words[$0])) : nil
            }
        }
        words = common
        postings = Postings(rowCount: values.count) { collector in
            var index = 0
            for (row, end) in rowEnds.enumerated() {
                while index < end {
                    if let key = keys[Int(numbers[index])] { collector.add(key, row: row) }
                    index += 1
                }
            }
        }
    }

    var byteCount: Int { words.byteCount + postings.byteCount }

    /// Rows that are sure to match, since one of their words does. Nil if reading `bytes` of text is quicker.
    func rows(matching pattern: TextPattern, insteadOfReading bytes: Int) -> RowSet? {
        guard pattern.place >= .wordStart, pattern.kind != .split else { return nil }
        if pattern.place == .wordStart, pattern.endsWord {
            return pattern.bytes.withUnsafeBufferPointer(words.existingNumber).map(postings.rows(inSet:))
        }
        guard bytes > words.count * 64 else { return nil }
        let sets = pattern.withMatcher { matcher in
            words.strings.withValues { words in
                (0..<words.count).filter { matcher.find(in: words.bytes, words.range($0)) != nil }
            }
        }
        return postings.rows(inAnyOf: sets)
    }
}

extension CommonWords {
    init(from reader: inout IndexReader, maximumRowCount: Int) throws {
        words = try Interner(from: &reader)
        postings = try Postings(from: &reader, maximumRowCount: maximumRowCount, keysBelow: words.count)
        try reader.require(postings.allSets.count == words.count)
    }

    func write(to writer: inout IndexWriter) {
        words.write(to: &writer)
        postings.write(to: &writer)
    }
}
