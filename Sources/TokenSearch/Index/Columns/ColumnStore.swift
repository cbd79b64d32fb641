import Foundation

/// The part of the index that holds no records. It is not generic, so it is as fast from any module.
///
/// A row is a record's position in the source, removed records included.
struct ColumnStore: Sendable {
    enum Value {
        case strings([String])
        case number(Double?)
    }

    let fields: [FieldInfo]
    let tuning: Tuning
    private(set) var segments: [Segment] = []
    /// One for each field; in use for categories and tags.
    private(set) var dictionaries: [ValueDictionary]
    private(set) var liveCount: Int
    private(set) var rowCount: Int
    private(set) var cache = MatchCache()

    /// Builds the columns. `fill` is called for each run of rows, on several threads if there are many.
    init(
        fields: [FieldInfo], rowCount: Int, tuning: Tuning, allowsSparseColumns: Bool,
        fill: (Range<Int>, inout SegmentBuilder) -> Void
    ) {
        (self.fields, self.tuning, self.rowCount, liveCount) = (fields, tuning, rowCount, rowCount)
        dictionaries = Array(repeating: ValueDictionary(), count: fields.count)
        let size = tuning.segmentSize
        let segmentCount = (rowCount + size - 1) / size
        let isLarge = rowCount >= tuning.parallelThreshold
        // A few segments at a time, so that the builders' memory stays small.
        let batch = isLarge ? ProcessInfo.processInfo.activeProcessorCount * 2 : 1
        for first in stride(from: 0, to: segmentCount, by: batch) {
            let builders = (first..<min(first + batch, segmentCount)).map(inParallel: isLarge) { segment in
                let rows = segment * size..<min(rowCount, (segment + 1) * size)
                var builder = SegmentBuilder(fields: fields, rowCount: rows.count)
                fill(rows, &builder)
                return Handover(builder: builder)
            }
            let codes = builders.map { handover in
                fields.indices.map { handover.builder.codes(ofField: $0, in: &dictionaries[$0]) }
            }
            segments += builders.indices.map(inParallel: isLarge) { index in
                let segment = builders[index].builder.segment(
                    codes: codes[index], allowsSparseColumns: allowsSparseColumns)
                for column in segment.columns { column.refresh(tuning) }
                return segment
            }
        }
        for field in fields.indices where fields[field].kind.isChoice {
            dictionaries[field].refresh(tuning)
            for column in segments.lazy.map({ $0.columns[field] }) {
                column.codes.tally(
                    RowSet(allBelow: column.codes.rowCount), into: &dictionaries[field].counts)
            }
        }
    }

    /// Carries a builder from the thread that filled it. Only one thread has it at a time.
    private struct Handover: @unchecked Sendable {
        let builder: SegmentBuilder
    }

    var byteCount: Int {
        segments.reduce(dictionaries.reduce(0) { $0 + $1.byteCount }) { total, segment in
            segment.columns.reduce(total + segment.live.byteCount) { $0 + $1.byteCount }
        }
    }

    /// Writes a live row, or the row after the last.
    mutating func set(_ values: [Value], at row: Int) {
        let (segment, position) = row.quotientAndRemainder(dividingBy: tuning.segmentSize)
        if row == rowCount {
            if position == 0 {
                segments.append(Segment(columns: fields.map { .init(kind: $0.kind) }, rowCount: 0))
            }
            segments[segment].rowCount += 1
            segments[segment].live.insert(position)
            (rowCount, liveCount) = (rowCount + 1, liveCount + 1)
        } else {
            uncount(position, in: segment)
        }
        for (field, value) in values.enumerated() {
            let column = segments[segment].columnToEdit(field)
            switch value {
            case .number(let number): column.numbers.set(number ?? .nan, at: position)
            case .strings(let strings) where fields[field].kind == .text:
                column.text.set(TextNormalizer.fold(strings.first ?? ""), at: position)
            case .strings(let strings): column.codes.set(count(strings, field: field), at: position)
            }
            column.refresh(tuning)
        }
        cache = MatchCache()
    }

    mutating func remove(row: Int) {
        let (segment, position) = row.quotientAndRemainder(dividingBy: tuning.segmentSize)
        uncount(position, in: segment)
        segments[segment].live.remove(position)
        liveCount -= 1
        cache = MatchCache()
    }

    /// Enters one record's values in the dictionary, and gives their distinct codes.
    private mutating func count(_ strings: [String], field: Int) -> Set<UInt32> {
        let codes = strings.map { string in
            TextNormalizer.fold(string).withUnsafeBufferPointer { folded in
                string.withBytes { dictionaries[field].code(forFolded: folded, spelling: $0) }
            }
        }
        let distinct = Set(codes).subtracting([0])
        for code in distinct { dictionaries[field].counts[Int(code)] += 1 }
        dictionaries[field].refresh(tuning)
        return distinct
    }

    private mutating func uncount(_ position: Int, in segment: Int) {
        for field in fields.indices where fields[field].kind.isChoice {
            segments[segment].columns[field].codes.visitCodes(of: position) {
                dictionaries[field].counts[Int($0)] -= 1
            }
        }
    }
}
