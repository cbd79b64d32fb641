/// Distinct words in byte order, laid out to be walked like a trie.
///
/// Each word keeps only the letters that it does not share with the one before (front coding).
struct SortedWords: Sendable {
    private var suffixes = ByteStrings()
    /// The number of letters that each word shares with the one before.
    private var shared = MappableArray<UInt8>()
    /// For each word, the next one that shares fewer letters. Following these skips a branch of the trie.
    private var skips = MappableArray<UInt32>()

    var count: Int { shared.count }
    var byteCount: Int { suffixes.byteCount + shared.byteCount + skips.byteCount }

    /// The words must be distinct.
    init(_ words: ByteStrings) {
        var shared: [UInt8] = []
        shared.reserveCapacity(words.count)
        words.withValues { words in
            var previous = Bytes(start: nil, count: 0)
            for index in Self.order(of: words) {
                let word = words[index]
                var length = zip(word, previous).prefix { $0 == $1 }.count
                while length > 0, length < word.count, word[length] & 0xC0 == 0x80 { length -= 1 }
                shared.append(UInt8(word[..<length].count { $0 & 0xC0 != 0x80 }))
                suffixes.append(word.part(length..<word.count))
                previous = word
            }
        }
        suffixes.shrinkToFit()
        var skips = [UInt32](repeating: 0, count: shared.count)
        for index in shared.indices.reversed() {
            var next = index + 1
            while next < shared.count, shared[next] >= shared[index] { next = Int(skips[next]) }
            skips[index] = UInt32(next)
        }
        self.shared = MappableArray(shared)
        self.skips = MappableArray(skips)
    }

    /// Comparing the first eight bytes as a number settles nearly every pair.
    private static func order(of words: ByteStrings.View) -> [Int] {
        var keyed = (0..<words.count).map { index in
            let head = words[index].prefix(8)
            return (key: head.reduce(0) { $0 << 8 | UInt64($1) } << (64 - 8 * head.count), index: index)
        }
        keyed.sort {
            $0.key != $1.key ? $0.key < $1.key : words[$0.index].lexicographicallyPrecedes(words[$1.index])
        }
        return keyed.map(\.index)
    }

    /// Calls `body` with each word, in order.
    func visit(_ body: (Bytes) -> Void) {
        var word: [UInt8] = []
        suffixes.withValues { suffixes in
            for index in 0..<count {
                let starts = word.indices.lazy.filter { [word] in word[$0] & 0xC0 != 0x80 }
                word.removeSubrange((starts.dropFirst(Int(shared[index])).first ?? word.count)...)
                word += suffixes[index]
                word.withUnsafeBufferPointer(body)
            }
        }
    }

    /// Reads the words of one alphabet into `table`, and leaves out the branches that it rules out.
    ///
    /// `found` gets the depth of each start of a word that was read, and whether that is the whole word.
    @inline(__always)
    func walk(_ table: SlipTable, alphabet: UInt32?, found: (_ depth: Int, _ isWord: Bool) -> Void) {
        suffixes.withValues { suffixes in
            shared.withUnsafeBufferPointer { shared in
                skips.withUnsafeBufferPointer { skips in
                    var index = 0
                    var depth = 0
                    while index < shared.count {
                        let suffix = suffixes[index]
                        var position = 0
                        var isAlive = true
                        // A damaged file must not make the table read a row that was never written.
                        depth = min(Int(shared[index]), depth)
                        while isAlive, position < suffix.count, depth < SlipTable.longestWord {
                            let letter = suffix.scalar(at: &position)
                            depth &+= 1
                            isAlive =
                                (depth > 1 || SlipCosts.alphabet(of: letter) == alphabet)
                                && table.read(letter, at: depth)
                            if isAlive { found(depth, position == suffix.count) }
                        }
                        index &+= 1
                        while !isAlive, index < shared.count, shared[index] >= depth {
                            index = max(Int(skips[index]), index &+ 1)
                        }
                    }
                }
            }
        }
    }
}

extension SortedWords {
    init(from reader: inout IndexReader) throws {
        suffixes = try ByteStrings(from: &reader)
        shared = try reader.array()
        skips = try reader.array()
        try reader.require(suffixes.count == shared.count && skips.count == shared.count)
    }

    func write(to writer: inout IndexWriter) {
        suffixes.write(to: &writer)
        writer.write(shared)
        writer.write(skips)
    }
}
