/// All that narrows the rows of a text column, as of when it was built.
///
/// A class, so that copying a column retains one object instead of each of these arrays.
final class TextPostings: Sendable {
    private static let shortLengths = [3, 5, 8]

    let trigrams: Trigrams
    /// For each of the short lengths, the rows whose values have at most so many bytes.
    private let shortRows: [RowSet]
    /// Under a forgiving schema only.
    let words: WordPostings?
    /// Nil unless the values are long.
    let exactWords: ExactWords?
    /// For each row, the first eight bytes of its sort key. They are worked out by the first sort of many rows.
    let sortKeys = Cache<Collation, [UInt64]>(capacity: 1)
    /// For long values, which are slow to read: the rows that a pattern has been tried on, and those that matched.
    private let tried = Cache<TextPattern, (rows: RowSet, matches: RowSet)>(capacity: 128)
    /// The rows whose values do not start with a letter. Empty without ``words``.
    private let punctuatedRows: RowSet

    init(_ values: ByteStrings, tuning: Tuning) {
        trigrams = Trigrams(values)
        words = tuning.indexesWords ? WordPostings(values) : nil
        exactWords = values.meanLength >= tuning.longValueLength ? ExactWords(values) : nil
        let all = RowSet(allBelow: values.count)
        shortRows = values.withValues { values in
            Self.shortLengths.map { length in all.filter { values[$0].count <= length }.asBitset }
        }
        punctuatedRows = values.withValues { values in
            (tuning.indexesWords ? all : RowSet()).filter {
                Words.skippingSeparators(from: 0, to: values[$0].count, in: values[$0]) > 0
            }
        }
    }

    var byteCount: Int {
        let ofWords = (words?.byteCount ?? 0) + (exactWords?.byteCount ?? 0) + punctuatedRows.byteCount
        return shortRows.reduce(trigrams.byteCount + ofWords) { $0 + $1.byteCount }
    }

    /// A superset of the rows whose values have at most `length` bytes; nil if none is kept for that length.
    func rows(thatMayFit length: UInt64) -> RowSet? {
        Self.shortLengths.firstIndex { $0 >= length }.map { shortRows[$0] }
    }

    /// The matches among rows that have not been edited. `find` gets only those that no earlier call had.
    func remembered(_ pattern: TextPattern, among rows: RowSet, find: (RowSet) -> RowSet) -> RowSet {
        let known = tried[pattern] ?? (RowSet(), RowSet())
        let open = rows.subtracting(known.rows)
        guard !open.isEmpty else { return known.matches.intersection(rows) }
        let found = find(open)
        tried.set((known.rows.union(open), known.matches.union(found)), for: pattern)
        return known.matches.intersection(rows).union(found)
    }

    /// A superset of those of `rows` whose first letter starts with `byte`.
    func rows(thatMayStartWith byte: UInt8, among rows: RowSet) -> RowSet {
        trigrams.narrow(rows, to: [byte], at: .start, isAllRows: false).rows
            .union(punctuatedRows.intersection(rows))
    }

    init(from reader: inout IndexReader, rowCount: Int) throws {
        trigrams = try Trigrams(from: &reader, maximumRowCount: rowCount)
        shortRows = try Self.shortLengths.map { _ in try RowSet(from: &reader, below: rowCount) }
        words = try reader.bool() ? WordPostings(from: &reader, maximumRowCount: rowCount) : nil
        exactWords = try reader.bool() ? ExactWords(from: &reader, maximumRowCount: rowCount) : nil
        punctuatedRows = try RowSet(from: &reader, below: rowCount)
    }

    func write(to writer: inout IndexWriter) {
        trigrams.write(to: &writer)
        for rows in shortRows { rows.write(to: &writer) }
        writer.write(words != nil)
        words?.write(to: &writer)

        writer.write(exactWords != nil)
        exactWords?.write(to: &writer)
        punctuatedRows.write(to: &writer)
    }
}
