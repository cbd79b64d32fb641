/// The records of an index by row, in slices of the app's array.
///
/// Nothing is copied until a record is replaced, and then only its slice.
struct RecordList<Record: Sendable>: Sendable {
    private static var sliceSize: Int { 512 }

    private var slices: [ArraySlice<Record>]

    init(_ records: [Record]) {
        let starts = stride(from: 0, to: records.count, by: Self.sliceSize)
        slices = starts.map { records[$0..<min($0 + Self.sliceSize, records.count)] }
    }

    subscript(row: Int) -> Record {
        let slice = slices[row / Self.sliceSize]
        return slice[slice.startIndex + row % Self.sliceSize]
    }

    /// The records in some rows. It works with pointers, since generic code would copy each record and slice again.
    func records(in rows: [Int]) -> [Record] {
        // With no capacity, the initialiser writes to the empty array that all threads share.
        guard !rows.isEmpty else { return [] }
        let size = Self.sliceSize
        return [Record](unsafeUninitializedCapacity: rows.count) { records, count in
            guard let first = records.baseAddress else { return }
            slices.withUnsafeBufferPointer { slices in
                for row in rows {
                    slices[row / size].withUnsafeBufferPointer {
                        (first + count).initialize(
                            from: $0.baseAddress.unsafelyUnwrapped + row % size, count: 1)
                    }
                    count += 1
                }
            }
        }
    }

    /// Writes a row, which may be the one after the last.
    mutating func set(_ record: Record, at row: Int) {
        let (index, position) = row.quotientAndRemainder(dividingBy: Self.sliceSize)
        if index == slices.count { slices.append([]) }
        if position == slices[index].count {
            slices[index].append(record)
        } else {
            slices[index][slices[index].startIndex + position] = record
        }
    }

    /// Hashes the records in some rows. It passes pointers, since generic code would copy each record.
    func hashes(of rows: Range<Int>, _ hash: (UnsafePointer<Record>) -> Int) -> [Int] {
        var hashes: [Int] = []
        hashes.reserveCapacity(rows.count)
        while hashes.count < rows.count {
            let (index, first) = (rows.lowerBound + hashes.count).quotientAndRemainder(
                dividingBy: Self.sliceSize)
            slices[index].withUnsafeBufferPointer { records in
                guard let start = records.baseAddress else { return }
                let end = min(records.count, first + rows.count - hashes.count)
                for position in first..<end { hashes.append(hash(start + position)) }
            }
        }
        return hashes
    }
}
