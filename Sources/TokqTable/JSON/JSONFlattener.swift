/// The dotted key paths of a JSON file, each with its column's position.
struct KeyPaths: Sendable {
    private(set) var paths: [[UInt8]] = []
    private var positions: [[UInt8]: Int] = [:]

    /// - Parameter likely: Tried first, since most records list their keys in the same order.
    func position(of path: [UInt8], likely: Int) -> Int? {
        likely < paths.count && paths[likely] == path ? likely : positions[path]
    }

    mutating func add(_ path: [UInt8]) -> Int {
        positions[path] = paths.count
        paths.append(path)
        return paths.count - 1
    }
}

/// Turns one JSON record into cells: `{"a": {"b": 1}}` has the cell `a.b`. An array is one cell.
struct JSONFlattener {
    private(set) var known: KeyPaths
    /// The first key that stood twice in one record. Its first value is the cell.
    private(set) var repeatedKey: Int?
    private var path: [UInt8] = []
    private var scratch: [UInt8] = []
    /// For each column, the record that last had a cell in it.
    private var lastRecords: [Int: Int] = [:]
    private var record = 0
    private var highestPosition = -1
    private var seen: [Int] = []
    private var likely = 0

    init(_ known: KeyPaths = KeyPaths()) { self.known = known }

    /// Hands over the position and source of each cell of the object at the scanner, adding new key paths.
    mutating func forEachCell(
        _ scanner: inout JSONScanner, depth: Int, _ body: (Int, Bytes) -> Void
    ) throws(Fault) {
        path.removeAll(keepingCapacity: true)
        seen.removeAll(keepingCapacity: true)
        record = record + 1
        highestPosition = -1
        likely = 0
        try walk(&scanner, depth: depth, isRoot: true, body)
    }

    /// The same for a record that has been checked before. Returns the offset after it.
    @discardableResult
    mutating func forEachKnownCell(in bytes: Bytes, at start: Int, _ body: (Int, Bytes) -> Void) -> Int {
        var scanner = JSONScanner(bytes, at: start)
        // Only a mapped file that was rewritten meanwhile can fail here.
        try? forEachCell(&scanner, depth: 1, body)
        return scanner.position
    }

    private mutating func walk(
        _ scanner: inout JSONScanner, depth: Int, isRoot: Bool, _ body: (Int, Bytes) -> Void
    ) throws(Fault) {
        guard try scanner.enter(depth: depth) else { return }
        let parentLength = path.count
        repeat {
            let key = try scanner.key()
            path.removeLast(path.count - parentLength)
            if !isRoot { path.append(.point) }
            key.withUnescapedText(scratch: &scratch) { path += $0.buffer }
            guard path.count <= Limits.keyPathBytes else {
                throw Fault(cause: "a key is longer than the limit of 1,024 bytes", offset: scanner.position)
            }
            if scanner.peek() == .openBrace {
                try walk(&scanner, depth: depth + 1, isRoot: false, body)
                continue
            }
            let start = scanner.position
            try scanner.skipValue(depth: depth + 1)
            let position = known.position(of: path, likely: likely) ?? known.add(path)
            guard position < Limits.columns else { throw .tooManyColumns(at: start) }
            likely = position + 1
            if isFirstCell(at: position) {
                body(position, scanner.bytes.part(from: start, to: scanner.position))
            } else if repeatedKey == nil {
                repeatedKey = start
            }
        } while try scanner.advance(until: .closeBrace)
    }

    /// Positions that only rise cannot repeat, so the dictionary is consulted only once one falls.
    private mutating func isFirstCell(at position: Int) -> Bool {
        if position > highestPosition {
            highestPosition = position
            seen.append(position)
            return true
        }
        for earlier in seen { lastRecords[earlier] = record }
        seen.removeAll(keepingCapacity: true)
        return lastRecords.updateValue(record, forKey: position) != record
    }
}
