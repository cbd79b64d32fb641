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
    private(set) var liveCount = 0
    private(set) var rowCount = 0
    /// For each text field, the live rows with a value and the bytes of those values.
    private var textSizes: [(count: Int, bytes: Int)]
    private(set) var cache = MatchCache()
    /// Nil for an index that answers one search.
    private(set) var words: WordDictionary?
    /// The number of times that a row was overwritten or removed, which may have left words unused.
    private var overwrites = 0
    /// The columns whose postings, or whose dictionary's, edits have left behind.
    private var behind: [(segment: Int, field: Int)] = []

    /// An empty store. Fill it with ``append(_:allowsSparseColumns:)``, and then call ``finishBuilding()``.
    init(fields: [FieldInfo], tuning: Tuning) {
        self.fields = fields
        var tuning = tuning
        if fields.contains(where: \.isForgiving), tuning.postingsThreshold < .max {
            // Joined words are slow to scan for, so even small columns get postings.
            tuning.indexesWords = true
            tuning.postingsThreshold = min(tuning.postingsThreshold, 64)
        }
        self.tuning = tuning
        dictionaries = Array(repeating: ValueDictionary(), count: fields.count)
        textSizes = fields.map { _ in (0, 0) }
    }

    /// Builds the columns. `fill` is called for each run of rows, on several threads if there are many.
    ///
    /// - Parameter fitsSegments: Whether to size the segments by a sample of the rows.
    init(
        fields: [FieldInfo], rowCount: Int, tuning: Tuning, allowsSparseColumns: Bool,
        fitsSegments: Bool = true,
        fill: (Range<Int>, inout SegmentBuilder) -> Void
    ) {
        var tuning = tuning
        if fitsSegments, rowCount > 256 {
            let sampled = (0..<64).reduce(0) { total, step in
                var builder = SegmentBuilder(fields: fields, rowCount: 1)
                fill(rowCount / 64 * step..<rowCount / 64 * step + 1, &builder)
                return total + builder.textLength
            }
            tuning = tuning.fitted(toBytesPerRow: sampled / 64)
        }
        self.init(fields: fields, tuning: tuning)
        let size = tuning.segmentSize
        let segmentCount = (rowCount + size - 1) / size
        let isLarge = rowCount >= tuning.parallelThreshold
        for first in stride(from: 0, to: segmentCount, by: Self.batchSize) {
            let batch = first..<min(first + Self.batchSize, segmentCount)
            let builders = batch.map(inParallel: isLarge) { segment in
                let rows = segment * size..<min(rowCount, (segment + 1) * size)
                var builder = SegmentBuilder(fields: fields, rowCount: rows.count)
                fill(rows, &builder)
                return Handover(builder: builder)
            }
            append(builders.map(\.builder), allowsSparseColumns: allowsSparseColumns)
        }
        finishBuilding()
    }

    /// How many segments are built at a time: enough for all cores, while the builders' memory stays small.
    static var batchSize: Int { ProcessInfo.processInfo.activeProcessorCount * 2 }

    /// Carries a builder from the thread that filled it. Only one thread has it at a time.
    private struct Handover: @unchecked Sendable {
        let builder: SegmentBuilder
    }

    /// Adds a segment for each builder. Only the store's last segment may be short.
    mutating func append(_ builders: [SegmentBuilder], allowsSparseColumns: Bool) {
        let entries = builders.map { builder in
            fields.indices.map { builder.entries(ofField: $0, in: &dictionaries[$0]) }
        }
        rowCount += builders.reduce(0) { $0 + $1.rowCount }
        liveCount = rowCount
        segments += builders.indices.map(inParallel: rowCount >= tuning.parallelThreshold) { [tuning] index in
            let segment = builders[index].segment(
                entries: entries[index], allowsSparseColumns: allowsSparseColumns)
            for column in segment.columns { column.refresh(tuning) }
            return segment
        }
    }

    mutating func finishBuilding() {
        for field in fields.indices where fields[field].kind.isChoice {
            dictionaries[field].refresh(tuning)
            dictionaries[field].countAllRows(of: segments.map { $0.columns[field] })
        }
        for field in fields.indices where fields[field].kind == .text {
            for text in segments.map({ $0.columns[field].text }) {
                textSizes[field].count += text.rowsWithValue(among: RowSet(allBelow: text.values.count)).count
                textSizes[field].bytes += text.values.totalLength
            }
        }
        guard tuning.postingsThreshold < .max else { return }
        // Most keystrokes have no typo, and need not wait for this.
        words =
            rowCount < 2048
            ? WordDictionary(fill: collectAllWords)
            : WordDictionary(inBackground: { [self] in collectAllWords(into: &$0) })
    }

    /// The mean length in bytes of the values of a text field; zero for other kinds.
    func meanLength(of field: Int) -> Double {
        Double(textSizes[field].bytes) / Double(max(textSizes[field].count, 1))
    }

    var longFields: [Int] {
        let title = fields.titleField
        return fields.indices.filter { BM25.isLong(meanLength: meanLength(of: $0), isTitle: $0 == title) }
    }

    /// Whether removed rows or unused values have piled up, so that building the store again pays.
    ///
    /// Each bound grows with the live rows, which keeps the amortised cost of an edit constant.
    var needsCompaction: Bool {
        rowCount > 2 * liveCount
            || words.map { overwrites > max(liveCount, 64) && $0.addedCount * 2 > max($0.count, 4096) }
                == true
            || dictionaries.contains { $0.unusedCount > max($0.usedCount, liveCount / 8, 64) }
    }

    var byteCount: Int {
        segments.reduce(dictionaries.reduce(words?.byteCount ?? 0) { $0 + $1.byteCount }) { total, segment in
            segment.columns.reduce(total + segment.live.byteCount) { $0 + $1.byteCount }
        }
    }

    /// Writes a live row, a removed one, or the row after the last.
    mutating func set(_ values: [Value], at row: Int) {
        let (segment, position) = row.quotientAndRemainder(dividingBy: tuning.segmentSize)
        if row == rowCount {
            if position == 0 {
                segments.append(Segment(columns: fields.map { .init(kind: $0.kind) }, rowCount: 0))
            }
            segments[segment].rowCount += 1
            segments[segment].live.insert(position)
            rowCount += 1
            liveCount += 1
        } else if segments[segment].live.contains(position) {
            uncount(position, in: segment)
        } else {
            segments[segment].live.insert(position)
            liveCount += 1
        }
        for (field, value) in values.enumerated() {
            let column = segments[segment].columnToEdit(field)
            switch value {
            case .number(let number): column.numbers.set(number ?? .nan, at: position)
            case .strings(let strings) where fields[field].kind == .text:
                let text = strings.first ?? ""
                let folded = TextNormalizer.fold(text)
                column.text.set(folded, at: position)
                column.text.setAlternatives(text.withBytes(fields[field].alternatives), at: position)
                column.text.setAccented(text.withBytes(AlternativeSpellings.accented), at: position)
                countText(of: field, length: folded.count, by: 1)
                words?.add(wordsOf: folded)
            case .strings(let strings): setChoices(strings, field: field, in: column, at: position)
            }
            if column.text.isBehind(tuning) || column.codes.isBehind(tuning)
                || dictionaries[field].chunks.last?.isBehind(tuning) == true,
                !behind.contains(where: { $0 == (segment, field) })
            {
                behind.append((segment, field))
            }
        }
        cache = cache.afterEdit(ofRow: row)
    }

    var needsRefresh: Bool { !behind.isEmpty }

    /// Builds the postings that edits have left behind. Searches are right without that, but slower.
    mutating func refresh() {
        while let (segment, field) = behind.popLast() {
            segments[segment].columnToEdit(field).refresh(tuning)
            dictionaries[field].refresh(tuning)
        }
    }

    mutating func remove(row: Int) {
        let (segment, position) = row.quotientAndRemainder(dividingBy: tuning.segmentSize)
        uncount(position, in: segment)
        segments[segment].live.remove(position)
        liveCount -= 1
        cache = cache.afterEdit(ofRow: row)
    }

    /// Enters one record's values in the dictionary and in the column.
    private mutating func setChoices(_ strings: [String], field: Int, in column: Segment.Column, at row: Int)
    {
        var codes: Set<UInt32> = [0]
        var variants: [UInt32] = []
        for string in strings {
            string.withBytes { spelling in
                let folded = TextNormalizer.fold(string)
                let known = dictionaries[field].count
                let code = folded.withUnsafeBufferPointer {
                    dictionaries[field].code(forFolded: $0, spelling: spelling, of: fields[field])
                }
                if code == known { words?.add(wordsOf: folded) }
                let variant = dictionaries[field].variant(of: code, spelling: spelling)
                if codes.insert(code).inserted { variants.append(variant) }
            }
        }
        variants.removeAll { $0 == 0 }
        column.codes.set(codes.subtracting([0]).sorted(), at: row)
        if !variants.isEmpty || row < column.variants.rowCount { column.variants.set(variants, at: row) }
        dictionaries[field].count(row: row, of: column, by: 1)
    }

    private mutating func countText(of field: Int, length: Int, by change: Int) {
        if length > 0 {
            textSizes[field] = (textSizes[field].count + change, textSizes[field].bytes + change * length)
        }
    }

    private mutating func uncount(_ position: Int, in segment: Int) {
        overwrites += 1
        for field in fields.indices where fields[field].kind == .text {
            countText(of: field, length: segments[segment].columns[field].text.values[position].count, by: -1)
        }
        for field in fields.indices where fields[field].kind.isChoice {
            dictionaries[field].count(row: position, of: segments[segment].columns[field], by: -1)
        }
    }
}

// MARK: Saving

extension ColumnStore {
    /// All that decides the contents of the columns, apart from the records. A saved store must have the same.
    static func shape(of fields: [FieldInfo], tuning: Tuning) -> String {
        let fields = fields.map {
            "\($0.name.debugDescription) \($0.kind) \($0.isForgiving) \($0.transliterates) \($0.isEntity) \($0.isLocation) "
                + ($0.pathSeparator ?? "").debugDescription
        }
        return
            "layout 3, folding \(TextNormalizer.version), segments of \(tuning.segmentSize), fields \(fields)"
    }

    init(from reader: inout IndexReader, fields: [FieldInfo], tuning: Tuning) throws {
        self.init(fields: fields, tuning: tuning)
        let shape = try reader.string()
        try reader.require(shape == Self.shape(of: fields, tuning: tuning))
        rowCount = try reader.int()
        textSizes = try fields.map { _ in
            (try reader.int(in: 0...rowCount), try reader.int(in: 0...Int.max / 2))
        }
        for field in fields.indices where fields[field].kind.isChoice {
            dictionaries[field] = try ValueDictionary(from: &reader)
        }
        for first in stride(from: 0, to: rowCount, by: tuning.segmentSize) {
            let size = min(rowCount - first, tuning.segmentSize)
            segments.append(
                try Segment(from: &reader, rowCount: size, fields: fields, dictionaries: dictionaries))
        }
        liveCount = segments.reduce(0) { $0 + $1.live.count }
        if try reader.bool() { words = try WordDictionary(from: &reader) }
    }

    func write(to writer: inout IndexWriter) {
        writer.write(Self.shape(of: fields, tuning: tuning))
        writer.write(rowCount)
        for size in textSizes.flatMap({ [$0.count, $0.bytes] }) { writer.write(size) }
        for field in fields.indices where fields[field].kind.isChoice {
            dictionaries[field].write(to: &writer)
        }
        for segment in segments { segment.write(to: &writer, fields: fields) }
        writer.write(words != nil)
        words?.write(to: &writer)
    }
}
