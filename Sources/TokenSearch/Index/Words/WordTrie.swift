/// Distinct words as a radix trie, laid out level by level so that the children of a node lie side by side.
///
/// Node 0 is the root. Every other node has a first letter and a tail of the letters that follow it without
/// a branch. Letters that can have a typo all fit in sixteen bits.
struct WordTrie: Sendable {
    private var letters = MappableArray<UInt16>()
    private var tails = ByteStrings()
    /// For each node and one past the last: twice the number of its first child, plus 1 if no word ends there.
    private var links = MappableArray<UInt32>()
    /// The number of words.
    let count: Int

    var byteCount: Int { letters.byteCount + tails.byteCount + links.byteCount }

    /// The words must be distinct.
    init(_ words: ByteStrings) {
        count = words.count
        var letters: [UInt16] = [0]
        var links: [UInt32] = []
        // For each node, the words below it and the number of bytes that they share.
        var nodes = [(words: 0..<UInt32(count), length: UInt32(0))]
        tails.pad(to: 1)
        Self.sorted(words).withValues { words in
            while links.count < nodes.count {
                let length = Int(nodes[links.count].length)
                let end = Int(nodes[links.count].words.upperBound)
                var first = Int(nodes[links.count].words.lowerBound)
                let isWord = first < end && words[first].count == length
                links.append(UInt32(nodes.count * 2 + (isWord ? 0 : 1)))
                if isWord { first += 1 }
                while first < end {
                    let word = words[first]
                    var tail = length
                    letters.append(UInt16(truncatingIfNeeded: word.scalar(at: &tail)))
                    var next = first + 1
                    while next < end, words[next].count >= tail,
                        words[next].holds(word.part(length..<tail), at: length)
                    { next += 1 }
                    let shared = Self.sharedLength(word, words[next - 1])
                    tails.append(word.part(tail..<shared))
                    nodes.append((UInt32(first)..<UInt32(next), UInt32(shared)))
                    first = next
                }
            }
        }
        links.append(UInt32(nodes.count * 2 + 1))
        letters.shrinkToFit()
        links.shrinkToFit()
        tails.shrinkToFit()
        self.letters = MappableArray(letters)
        self.links = MappableArray(links)
    }

    private static func sorted(_ words: ByteStrings) -> ByteStrings {
        words.withValues { words in
            // Comparing the first eight bytes as a number settles nearly every pair.
            var keyed = (0..<words.count).map { (key: words[$0].head, index: $0) }
            keyed.sort {
                $0.key != $1.key
                    ? $0.key < $1.key : words[$0.index].lexicographicallyPrecedes(words[$1.index])
            }
            var sorted = ByteStrings()
            keyed.indices.visit { sorted.append(words[keyed[$0].index]) }
            return sorted
        }
    }

    /// The bytes of the whole letters that two words start with.
    private static func sharedLength(_ first: Bytes, _ second: Bytes) -> Int {
        var length = 0
        while length < min(first.count, second.count), first[length] == second[length] { length += 1 }
        while length < first.count, first[length] & 0xC0 == 0x80 { length -= 1 }
        return length
    }

    /// Calls `body` with each word, in order.
    func visit(_ body: (Bytes) -> Void) {
        func visit(childrenOf node: Int, start: [UInt8]) {
            // No word is so long, but a damaged file could lead in a circle.
            guard start.count < TypoTable.longestWord * 4 else { return }
            for child in Int(links[node] / 2)..<Int(links[node + 1] / 2) {
                let word = start + Words.text(of: [UInt32(letters[child])]) + tails[child]
                if links[child] & 1 == 0 { word.withUnsafeBufferPointer(body) }
                visit(childrenOf: child, start: word)
            }
        }
        visit(childrenOf: 0, start: [])
    }

    /// Reads the words whose first letter is wanted into `table`, and leaves out the branches that it rules out.
    ///
    /// `found` gets the depth of each start of a word that was read, and whether that is the whole word.
    @inline(__always)
    func walk(
        _ table: TypoTable, isWanted: (_ firstLetter: UInt32) -> Bool,
        found: (_ depth: Int, _ isWord: Bool) -> Void
    ) {
        tails.withValues { tails in
            letters.withUnsafeBufferPointer { letters in
                links.withUnsafeBufferPointer { links in
                    var path = [(children: Int(links[0] / 2)..<Int(links[1] / 2), depth: 0)]
                    while let (children, start) = path.popLast() {
                        for node in children {
                            let letter = UInt32(letters[node])
                            guard start > 0 || isWanted(letter),
                                table.read(letter, at: start &+ 1)
                            else { continue }
                            let tail = tails[node]
                            var depth = start &+ 1
                            var position = 0
                            var isAlive = true
                            while isAlive {
                                found(depth, position == tail.count && links[node] & 1 == 0)
                                guard position < tail.count else { break }
                                depth &+= 1
                                isAlive = table.read(tail.scalar(at: &position), at: depth)
                            }
                            guard isAlive, links[node] / 2 < links[node + 1] / 2 else { continue }
                            path.append((node + 1..<children.upperBound, start))
                            path.append((Int(links[node] / 2)..<Int(links[node + 1] / 2), depth))
                            break
                        }
                    }
                }
            }
        }
    }
}

extension WordTrie {
    init(from reader: inout IndexReader) throws {
        letters = try reader.array()
        tails = try ByteStrings(from: &reader)
        links = try reader.array()
        count = try reader.int(in: 0...letters.count)
        try reader.require(
            !letters.isEmpty && tails.count == letters.count && links.count == letters.count + 1)
        try reader.require(links.isAscending && links[letters.count] / 2 == letters.count)
    }

    func write(to writer: inout IndexWriter) {
        writer.write(letters)
        tails.write(to: &writer)
        writer.write(links)
        writer.write(count)
    }
}
