/// Finds and checks the records of a JSON or JSON Lines file, and profiles their columns.
struct JSONReader {
    private let options: ReadOptions
    private var scanner: JSONScanner
    private var flattener = JSONFlattener()
    private var namer = ColumnNamer()
    private var starts: [UInt32] = []
    private var profiles: [(column: Column, profile: ColumnProfile)] = []
    private var cells: [(position: Int, source: Bytes)] = []
    private var scratch: [UInt8] = []

    private init(_ bytes: Bytes, from start: Int, options: ReadOptions) {
        scanner = JSONScanner(bytes, at: start)
        self.options = options
    }

    /// - Parameter isLines: Each top-level object is a record, even if it is alone and holds an array.
    static func survey(
        _ bytes: Bytes, from start: Int, isLines: Bool, _ options: ReadOptions, _ progress: Table.Progress
    ) throws(Fault) -> Table.Survey {
        var reader = JSONReader(bytes, from: start, options: options)
        let format = try reader.readAll(isLines: isLines, progress)
        // `"user": null` beside `"user": {"city": …}` is a missing object, not a column.
        let paths = reader.flattener.known.paths
        let parents = Set(paths.compactMap { path in path.lastIndex(of: .point).map { path[..<$0] } })
        return Table.Survey(
            format: format, syntax: .json(reader.flattener.known), starts: reader.starts,
            profiles: reader.profiles.filter {
                !$0.profile.isEmpty || !parents.contains(paths[$0.column.position][...])
            },
            warnings: reader.flattener.repeatedKey.map {
                ["line \(bytes.line(at: $0)) repeats a key within a record; its first value is searched"]
            } ?? [])
    }

    private mutating func readAll(isLines: Bool, _ progress: Table.Progress) throws(Fault) -> FileFormat {
        if !isLines, let array = try wrappedArray() {
            scanner.position = array
            try readArray(progress)
            return .json
        }
        let format: FileFormat = scanner.peek() == .openBracket ? .json : .jsonl
        repeat {
            if scanner.bytes[scanner.position] == .openBracket {
                try readArray(progress)
            } else {
                try readRecord(depth: 1, progress)
            }
        } while scanner.peek() != 0 || scanner.position < scanner.bytes.count
        return format
    }

    private mutating func readArray(_ progress: Table.Progress) throws(Fault) {
        guard try scanner.enter(depth: 1) else { return }
        repeat { try readRecord(depth: 2, progress) } while try scanner.advance(until: .closeBracket)
    }

    private mutating func readRecord(depth: Int, _ progress: Table.Progress) throws(Fault) {
        guard scanner.peek() == .openBrace else { throw scanner.expected("a record in braces") }
        let start = scanner.position
        cells.removeAll(keepingCapacity: true)
        do {
            try flattener.forEachCell(&scanner, depth: depth) { cells.append(($0, $1)) }
        } catch {
            throw placing(error, inRecordAt: start)
        }
        guard scanner.position - start <= Limits.recordBytes else { throw .recordTooLarge(at: start) }

        for path in flattener.known.paths[profiles.count...] {
            let column = namer.column(at: profiles.count, named: String(decoding: path, as: UTF8.self))
            profiles.append((column, ColumnProfile(for: column, options: options)))
        }
        for cell in cells { profiles[cell.position].profile.add(json: cell.source, at: start, &scratch) }
        starts.append(UInt32(start))
        if starts.count.isMultiple(of: 1 << 14) {
            progress(.examined(Double(start) / Double(scanner.bytes.count)))
        }
    }

    /// A record that is cut short fails on a later line, so the message names both.
    private func placing(_ fault: Fault, inRecordAt start: Int) -> Fault {
        var lines = LineCounter(scanner.bytes)
        let first = lines.line(at: start)
        guard lines.line(at: fault.offset) > first else { return fault }
        return Fault(
            cause: "\(fault.cause) (in the record that starts on line \(first))", offset: fault.offset)
    }

    /// Where the records are if the whole input is one object around an array of them, as APIs answer.
    private func wrappedArray() throws(Fault) -> Int? {
        var probe = scanner
        guard probe.peek() == .openBrace else { return nil }
        let start = probe.position
        var arrays: [(key: String, offset: Int, isEmpty: Bool)] = []
        func search(depth: Int) throws(Fault) {
            guard try probe.enter(depth: depth) else { return }
            repeat {
                let key = try probe.key()
                if probe.peek() == .openBrace {
                    try search(depth: depth + 1)
                    continue
                }
                var inside = JSONScanner(probe.bytes, at: probe.position + 1)
                let isEmptyList = inside.peek() == .closeBracket && Self.isUsualWrapperKey(key)
                if probe.peek() == .openBracket, isEmptyList || inside.peek() == .openBrace {
                    arrays.append((key.part(to: 60).string, probe.position, isEmptyList))
                }
                try probe.skipValue(depth: depth + 1)
            } while try probe.advance(until: .closeBrace)
        }
        do { try search(depth: 1) } catch { throw placing(error, inRecordAt: start) }
        guard probe.peek() == 0, probe.position == probe.bytes.count else { return nil }

        let filled = arrays.filter { !$0.isEmpty }
        guard filled.count < 2 else {
            throw Fault(
                cause: "both \(filled[0].key) and \(filled[1].key) hold records; pipe one of them in, "
                    + "or read the whole object as one record with --input jsonl",
                offset: filled[1].offset)
        }
        return (filled.first ?? arrays.first)?.offset
    }

    private static func isUsualWrapperKey(_ source: Bytes) -> Bool {
        let key = source.part(from: 1, to: source.count - 1)
        return ["items", "data", "results", "records", "rows"].contains { key.spells($0) }
    }
}
