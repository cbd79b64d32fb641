/// How often something occurred, and where first.
struct Tally: Sendable {
    private(set) var count = 0
    private(set) var first: (offset: Int, text: String)?

    @inline(__always)
    mutating func add(_ text: Bytes, at offset: Int) {
        if count == 0 { first = (offset, String(text.part(to: 160).string.prefix(40))) }
        count &+= 1
    }

    mutating func merge(_ other: Tally) {
        count += other.count
        if let theirs = other.first, theirs.offset < first?.offset ?? .max { first = theirs }
    }
}

/// What the cells of one column look like, over some or all of the rows.
struct ColumnProfile: Sendable {
    private var tallies: [Tally] = []
    private var declared: Column.Kind?
    /// The cells that were not numbers or dates: how many, how long together, and how many differ.
    private(set) var wordCount = 0
    private(set) var wordBytes = 0
    private(set) var distinctWords = DistinctCounter()
    private(set) var listSample = ListSample()
    /// So many cells were plain text that the rest are not examined.
    private var isPlainText = false

    init() {}

    init(for column: Column, options: ReadOptions) {
        declared = options.kind(of: column)
        if declared != nil || NameHint(column) == .prose { distinctWords = .saturated }
    }

    var isEmpty: Bool { tallies.isEmpty }

    /// An empty profile for later rows, which skips the counting that can no longer change the result.
    var continuation: ColumnProfile {
        var next = ColumnProfile()
        next.declared = declared
        if distinctWords.count == nil { next.distinctWords = .saturated }
        return next
    }

    /// The cells that have one of some shapes.
    subscript(shapes: [Shape]) -> Tally {
        isEmpty ? Tally() : shapes.reduce(into: Tally()) { $0.merge(tallies[$1.rawValue]) }
    }

    /// - Parameter cell: Trimmed, and not empty.
    @inline(__always)
    mutating func add(_ cell: Bytes, at offset: Int) {
        let value = cell.unwrapped
        guard !value.isEmpty else { return prepareTallies() }
        add(value, shaped: isPlainText ? .text : Shape(of: value), at: offset)
    }

    @inline(__always)
    private mutating func prepareTallies() {
        if tallies.isEmpty { tallies = Array(repeating: Tally(), count: Shape.allCases.count) }
    }

    mutating func add(json source: Bytes, at offset: Int, _ scratch: inout [UInt8]) {
        if source[0] == .openBracket { return add(source, shaped: .list, at: offset) }
        JSONScanner.forEachLeaf(in: source, scratch: &scratch) { leaf, isString in
            let cell = leaf.trimmed
            guard !cell.isEmpty else { return }
            let shape = isPlainText ? .text : Shape(of: cell)
            // The syntax settles a JSON number's decimal mark.
            add(cell, shaped: !isString && shape.isNumberOrDate ? .number : shape, at: offset)
        }
    }

    @inline(__always)
    private mutating func add(_ cell: Bytes, shaped seen: Shape, at offset: Int) {
        var shape = seen
        if let declared {
            if declared == .flag, cell.lenientFlag != nil { shape = .flag }
            if declared == .date, Moment(number: cell) != nil { shape = .date }
        }
        prepareTallies()
        tallies[shape.rawValue].add(cell, at: offset)
        guard !shape.isNumberOrDate, shape != .list else { return }
        wordCount &+= 1
        wordBytes &+= cell.count
        if distinctWords.add(cell) { listSample.add(cell, at: offset) }
        if wordCount == 64, declared?.isTextual != false {
            isPlainText = tallies[Shape.text.rawValue].count * 2 > self[Shape.allCases].count
        }
    }

    mutating func merge(_ other: ColumnProfile) {
        if isEmpty {
            tallies = other.tallies
        } else {
            for (index, tally) in other.tallies.enumerated() { tallies[index].merge(tally) }
        }
        wordCount += other.wordCount
        wordBytes += other.wordBytes
        distinctWords.merge(other.distinctWords)
        listSample.merge(other.listSample)
    }
}
