/// The numbers, dates or flags of a field in one segment. NaN is no value.
struct NumberColumn: Sendable {
    private(set) var values: MappableArray<Double>
    /// Bounds on the values. Records often come sorted, and then these settle most segments at once.
    private var least = Double.infinity
    private var greatest = -Double.infinity
    private var hasGaps = false
    /// False once a value was overwritten, which may have been a bound.
    private var hasTightBounds = true

    init(_ values: [Double] = []) {
        self.values = MappableArray(values)
        for value in values { include(value) }
    }

    var byteCount: Int { values.byteCount }

    mutating func set(_ value: Double, at row: Int) {
        if row == values.count {
            values.append(value)
        } else if values[row].bitPattern != value.bitPattern {
            values[row] = value
            hasTightBounds = false
        }
        include(value)
    }

    @inline(__always)
    private mutating func include(_ value: Double) {
        if value < least { least = value }
        if value > greatest { greatest = value }
        if value.isNaN { hasGaps = true }
    }

    func rows(in range: Range<Double>, among rows: RowSet) -> RowSet {
        let lower = range.lowerBound
        let upper = range.upperBound
        if greatest < lower || least >= upper { return RowSet() }
        if !hasGaps, least >= lower, greatest < upper { return rows }
        return values.withUnsafeBufferPointer { values in
            guard rows.count * 4 > values.count else {
                return rows.filter { values[$0] >= lower && values[$0] < upper }
            }
            var words = [UInt64](repeating: 0, count: (values.count + 63) >> 6)
            for index in words.indices {
                var word: UInt64 = 0
                for row in index << 6..<min(values.count, (index + 1) << 6) {
                    let isInside: UInt64 = (values[row] >= lower ? 1 : 0) & (values[row] < upper ? 1 : 0)
                    word |= isInside &<< UInt64(truncatingIfNeeded: row)
                }
                words[index] = word
            }
            return RowSet(words: words).intersection(rows)
        }
    }

    /// Widens `extent` to hold the values of `rows`.
    func widen(_ extent: inout (least: Double, greatest: Double), toHold rows: RowSet) {
        guard least < extent.least || greatest > extent.greatest else { return }
        if hasTightBounds, rows.count == values.count {
            extent = (min(least, extent.least), max(greatest, extent.greatest))
            return
        }
        var (least, greatest) = extent
        values.withUnsafeBufferPointer { values in
            rows.visit { row in
                if values[row] < least { least = values[row] }
                if values[row] > greatest { greatest = values[row] }
            }
        }
        extent = (least, greatest)
    }
}

extension NumberColumn {
    init(from reader: inout IndexReader) throws {
        values = try reader.array()
        let bounds = try reader.array(of: Double.self)
        try reader.require(bounds.count == 2)
        least = bounds[0]
        greatest = bounds[1]
        hasGaps = try reader.bool()
        hasTightBounds = try reader.bool()
    }

    func write(to writer: inout IndexWriter) {
        writer.write(values)
        writer.write(MappableArray([least, greatest]))
        writer.write(hasGaps)
        writer.write(hasTightBounds)
    }
}
