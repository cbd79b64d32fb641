/// The sizes at which the index changes its ways. Tests lower them, to reach every path with few records.
package struct Tuning: Sendable {
    /// At most 65,536.
    package var segmentSize = RowSet.capacity
    /// A column with fewer rows is scanned, and has no postings.
    package var postingsThreshold = 2048
    /// Fewer rows are indexed on the calling thread.
    package var parallelThreshold = 100_000
    /// A step of a search that takes less stays on the calling thread, since waking others would cost more.
    package var parallelNanoseconds: UInt64 = 250_000
    /// From this mean length in bytes, a text column lists its words exactly.
    package var longValueLength = 96
    /// Whether a query starts from the matches of an earlier one.
    package var reusesMatches = true
    /// Whether text columns have postings for their words too. A store sets it for a forgiving schema.
    var indexesWords = false

    package init() {}

    /// For an index that answers one query, which postings would not repay.
    package static var oneSearch: Tuning {
        var tuning = Tuning()
        tuning.postingsThreshold = .max
        return tuning
    }

    /// The same with fewer rows in a segment, if these rows are so long that it would hold more than 16 MB.
    ///
    /// That bounds the memory of a build and the cost of an edit, and lets all cores share a few long records.
    func fitted(toBytesPerRow bytes: Int) -> Tuning {
        var tuning = self
        while tuning.segmentSize > 64, tuning.segmentSize * bytes > 16 << 20 {
            tuning.segmentSize /= 2
            if postingsThreshold < .max { tuning.postingsThreshold = min(postingsThreshold, 64) }
            tuning.parallelThreshold = min(tuning.parallelThreshold, tuning.segmentSize * 3 / 2)
        }
        return tuning
    }

    /// Rebuilding once a fixed share of a column has changed keeps the cost of an edit constant. The share is
    /// small because every search reads the changed rows one by one.
    func wantsPostings(rows: Int, stale: Int?) -> Bool {
        rows >= postingsThreshold && stale.map { $0 > max(rows / 64, min(rows / 16, 128)) } ?? true
    }
}
