import Dispatch

/// The words of an index's text, among which typos are looked up.
///
/// It only grows. A word that no record has any more does no harm, since each near word is tried on the rows.
struct WordDictionary: Sendable {
    /// A word that is near a typed one, or the start of a word that is.
    struct Near: Hashable {
        var letters: [UInt32]
        var distance: Int
        var isPrefix: Bool
    }

    /// So few words are sorted anew for each look-up.
    private static let mostRecent = 128

    /// The words as of the last build.
    private var built: Deferred<WordTrie>
    /// The words of later edits. Each run is under half as long as the one before, as in a log-structured tree.
    private var runs: [WordTrie] = []
    private var recent = Interner()

    /// `fill` adds the folded values whose words are wanted.
    init(fill: (inout Collector) -> Void) {
        var collector = Collector()
        fill(&collector)
        built = Deferred(WordTrie(collector.words.strings))
    }

    /// Gathers the words on another thread. The first look-up waits for that.
    init(inBackground fill: @escaping @Sendable (inout Collector) -> Void) {
        built = Deferred(read: { WordDictionary(fill: fill).built.value })
        DispatchQueue.global(qos: .userInitiated).async { [built] in _ = built.value }
    }

    var byteCount: Int { runs.reduce(built.value.byteCount + recent.byteCount) { $0 + $1.byteCount } }

    /// The number of words that edits have brought, some of which may have been there before.
    var addedCount: Int { runs.reduce(0) { $0 + $1.count } }
    var count: Int { built.value.count + addedCount }

    mutating func add(wordsOf folded: [UInt8]) {
        var collector = Collector()
        swap(&collector.words, &recent)
        folded.withUnsafeBufferPointer { collector.add($0) }
        guard collector.words.count > Self.mostRecent else { return swap(&collector.words, &recent) }
        while let last = runs.last, last.count <= 2 * collector.words.count {
            runs.removeLast().visit { _ = collector.words.number(of: $0) }
        }
        runs.append(WordTrie(collector.words.strings))
    }

    /// The words within `limit` of `typed`, and the starts of words within `prefixLimit`.
    func words(near typed: [UInt32], limit: Int, prefixLimit: Int, tuning: Tuning) -> Set<Near> {
        let tries = [built.value] + runs + (recent.count > 0 ? [WordTrie(recent.strings)] : [])
        // Among many words this can take milliseconds, so all cores may share the first letters.
        let shares: UInt32 = tries[0].count > tuning.parallelThreshold ? 8 : 1
        return (0..<Int(shares)).map(inParallelFrom: tuning.parallelNanoseconds) { share in
            Self.words(in: tries, near: typed, limit: limit, prefixLimit: prefixLimit) {
                $0 % shares == share
            }
        }.reduce(into: []) { $0.formUnion($1) }
    }

    private static func words(
        in tries: [WordTrie], near typed: [UInt32], limit: Int, prefixLimit: Int,
        isWanted: (_ firstLetter: UInt32) -> Bool
    ) -> Set<Near> {
        let table = TypoTable(typed: typed, limit: limit)
        let alphabet = typed.first.flatMap(TypoCosts.alphabet)
        var near: Set<Near> = []
        for words in tries {
            words.walk(table) {
                TypoCosts.alphabet(of: $0) == alphabet && isWanted($0)
            } found: { depth, isWord in
                let distance = table.cost(at: depth)
                guard distance <= limit, distance > 0, isWord || distance <= prefixLimit else { return }
                let letters = table.word(upTo: depth)
                if isWord { near.insert(Near(letters: letters, distance: distance, isPrefix: false)) }
                if distance <= prefixLimit {
                    near.insert(Near(letters: letters, distance: distance, isPrefix: true))
                }
            }
        }
        return near
    }

    /// Gathers the distinct words of folded values.
    struct Collector {
        fileprivate var words = Interner()

        /// Adds each word, and each run of words with only punctuation between them: O'Connor as `oconnor` too.
        mutating func add(_ value: Bytes) {
            var position = Words.skippingSeparators(from: 0, to: value.count, in: value)
            while position < value.count {
                let start = position
                let isWhole = Self.readWord(in: value, from: &position)
                if position > start { _ = words.number(of: value.part(start..<position)) }
                var next = position
                // The rest of a word with a digit or an ideograph in it can have no typo.
                while position < value.count, !Words.isSeparator(value.scalar(at: &next)) { position = next }
                let end = position
                position = Words.skippingSeparators(from: end, to: value.count, in: value)
                if isWhole, position < value.count, !value.part(end..<position).hasByte(where: { $0 == 0x20 })
                {
                    addRuns(in: value, from: start)
                }
            }
        }

        /// Moves past the letters that can have a typo, and returns whether the word ends there.
        @inline(__always)
        private static func readWord(in value: Bytes, from position: inout Int) -> Bool {
            var length = 0
            var next = position
            while position < value.count {
                let scalar = value.scalar(at: &next)
                if Words.isSeparator(scalar) { break }
                guard length < TypoTable.longestWord, TypoCosts.alphabet(of: scalar) != nil else {
                    return false
                }
                length &+= 1
                position = next
            }
            return true
        }

        @inline(never)
        private mutating func addRuns(in value: Bytes, from start: Int) {
            var letters: [UInt8] = []
            var position = start
            while letters.count < TypoTable.longestWord {
                let word = position
                let isWhole = Self.readWord(in: value, from: &position)
                letters += value[word..<position]
                letters.withUnsafeBufferPointer { _ = words.number(of: $0) }
                let next = Words.skippingSeparators(from: position, to: value.count, in: value)
                guard isWhole, next < value.count, !value.part(position..<next).contains(0x20) else { return }
                position = next
            }
        }
    }
}

extension WordDictionary {
    init(from reader: inout IndexReader) throws {
        built = try reader.section(
            fallback: { WordTrie(ByteStrings()) }, read: { try WordTrie(from: &$0) })
        runs = try (0..<reader.int(in: 0...64)).map { _ in try WordTrie(from: &reader) }
    }

    func write(to writer: inout IndexWriter) {
        writer.writeSection { built.value.write(to: &$0) }
        let runs = runs + (recent.count > 0 ? [WordTrie(recent.strings)] : [])
        writer.write(runs.count)
        for run in runs { run.write(to: &writer) }
    }
}
