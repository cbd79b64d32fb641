/// Answers the parts of one request from the columns.
final class Evaluator {
    /// A filter with its dictionary look-ups done, and its parts in order of cost.
    indirect enum Test {
        case all([Test])
        case any([Test])
        case not(Test)
        case codes(field: Int, CodeSet)
        case text(field: Int, TextPattern)
        case range(field: Int, Range<Double>)
        case measured(field: Int, Measure, Range<Double>)
        case has(field: Int)
        case record(RecordTest)

        var cost: Int {
            switch self {
            case .codes(_, let set): set.codes.count <= 8 ? 1 : 3
            case .text: 2
            case .range, .has: 4
            case .measured: 6
            case .not(let test): test.cost + 4
            case .all(let tests), .any(let tests): tests.reduce(0) { max($0, $1.cost) }
            case .record: 1000
            }
        }
    }

    /// What the columns cannot tell, so that the record itself has to be looked at.
    enum RecordTest {
        case closure(preset: Int)
        case exact(field: Int, [UInt8])
    }

    let store: ColumnStore
    private let passes: (RecordTest, _ row: Int) -> Bool

    private(set) lazy var everything = store.cache.extremes.value(for: true) {
        Matches(store.segments.map(\.live))
    }
    private lazy var nothing = store.cache.extremes.value(for: false) {
        Matches(store.segments.map { _ in RowSet() })
    }

    init(_ store: ColumnStore, passes: @escaping (RecordTest, _ row: Int) -> Bool) {
        self.store = store
        self.passes = passes
    }

    /// The rows of the pages, and all the figures.
    func answer(_ request: CompiledRequest) -> (rows: [Int], aggregates: Aggregates) {
        var rows: [Int] = []
        var aggregates = Aggregates()
        // Facets have the wider filters, so going first leaves their matches for the rest to narrow.
        aggregates.facets = request.facets.map { facet in
            let isLookUp = facet.filter == .everything && facet.limit <= 64 && facet.summedField == nil
            return isLookUp ? store.cache.values.value(for: facet) { valueCounts(facet) } : valueCounts(facet)
        }
        for page in request.pages {
            let matches = matches(page.filter)
            let range = page.range.clamped(to: 0..<matches.count)
            let ranked = ranked(matches, upTo: range, by: page.order)
            rows += ranked.rows[range.clamped(to: ranked.rows.indices)]
            aggregates.pages.append(.init(count: range.count, total: matches.count))
            aggregates.pages[aggregates.pages.count - 1].scores = Array(
                ranked.scores[range.clamped(to: ranked.scores.indices)])
        }
        aggregates.counts = request.counts.map { filter in
            func count() -> Int { matches(filter, isOnlyCounted: true).count }
            return filter.hasClosure ? count() : store.cache.counts.value(for: filter, make: count)
        }
        aggregates.summaries = request.summaries.map { summary($0.question, of: matches($0.filter)) }
        aggregates.typos = request.typos.map { search in
            guard let search, !(rows.first.map { row($0, matches: search.phraseFilter) } ?? false) else {
                return nil
            }
            return TypoCorrector(search, in: self).replacements()
        }
        return (rows, aggregates)
    }

    private func row(_ row: Int, matches filter: CompiledFilter) -> Bool {
        let (segment, position) = row.quotientAndRemainder(dividingBy: store.tuning.segmentSize)
        return filter.alternatives.contains {
            !rows(matching: $0, among: RowSet(sorted: [UInt16(position)]), in: segment).isEmpty
        }
    }

    func rows(matching filter: CompiledFilter, among rows: RowSet, in segment: Int) -> RowSet {
        self.rows(passing: prepare(filter), among: rows, in: segment)
    }

    func matches(_ filter: CompiledFilter, isOnlyCounted: Bool = false) -> Matches {
        let conditions = filter.conditions
        guard !conditions.isEmpty else { return everything }
        let known = store.tuning.reusesMatches ? store.cache.start(for: conditions) : nil
        let start = known ?? MatchCache.Start(matches: everything, remaining: conditions)
        if start.remaining.isEmpty, start.newSpellings.isEmpty, start.editedRows.isEmpty {
            return start.matches
        }
        // Rows that the known matches cannot vouch for are tested against the whole filter.
        var (found, unsure) = settingAside(start.editedRows, from: start.matches)
        if !start.remaining.isEmpty { found = narrow(found, to: .all(start.remaining)) }
        if !start.newSpellings.isEmpty {
            unsure = unsure.union(narrow(everything, to: .any(start.newSpellings)))
        }
        if unsure.count > 0 { found = found.union(narrow(unsure, to: filter)) }
        if store.tuning.reusesMatches {
            store.cache.store(found, for: conditions, isOnlyCounted: isOnlyCounted)
        }
        return found
    }

    /// Splits matches from before some edits into those that still hold, and the edited rows that are live.
    private func settingAside(_ editedRows: [Int], from matches: Matches) -> (kept: Matches, edited: Matches)
    {
        guard !editedRows.isEmpty else { return (matches, nothing) }
        var edited = nothing.rows
        var kept = matches.rows + edited.dropFirst(matches.rows.count)
        for row in editedRows {
            let (segment, position) = row.quotientAndRemainder(dividingBy: store.tuning.segmentSize)
            kept[segment].remove(position)
            if store.segments[segment].live.contains(position) { edited[segment].insert(position) }
        }
        return (Matches(kept), Matches(edited))
    }

    /// The rows among `start` that match. It leaves the cache alone.
    func narrow(_ start: Matches, to filter: CompiledFilter) -> Matches {
        guard start.count > 0 else { return start }
        if case .all(let filters) = filter, filters.count > 4, !filter.hasClosure {
            // The longest words of a sentence mostly leave no row, which spares looking up the others.
            return filters.sorted { $0.textLength > $1.textLength }.reduce(start, narrow)
        }
        let test = prepare(filter)
        if case .any(let tests) = test, tests.isEmpty { return nothing }
        // A database gives its records on one thread only.
        let found = mapSegments(mayShare: test.cost < 1000) {
            rows(passing: test, among: start.rows[$0], in: $0)
        }
        return found.allSatisfy(\.isEmpty) ? nothing : Matches(found)
    }

    /// Whether any of some rows matches. It stops at the first segment that has one.
    func some(of start: Matches, match filter: CompiledFilter) -> Bool {
        guard start.count > 0 else { return false }
        let test = prepare(filter)
        return start.rows.indices.contains { !rows(passing: test, among: start.rows[$0], in: $0).isEmpty }
    }

    /// The rows that have a word in one field. Scoring asks for the same ones at each keystroke.
    func rows(matching pattern: TextPattern, field: Int) -> Matches {
        store.cache.words.value(for: .text(field: field, pattern)) {
            narrow(everything, to: .text(field: field, pattern))
        }
    }

    /// Maps each segment's number, on all cores if that turns out to be slow.
    func mapSegments<Element: Sendable>(mayShare: Bool = true, _ transform: (Int) -> Element) -> [Element] {
        guard mayShare else { return store.segments.indices.map(transform) }
        return store.segments.indices.map(inParallelFrom: store.tuning.parallelNanoseconds, transform)
    }

    /// The codes of the values that match. Filtering, ranking and suggesting all ask for the same ones.
    func codes(matching pattern: TextPattern, field: Int) -> [UInt32] {
        store.cache.codes.value(for: .init(field: field, pattern: pattern)) {
            let candidates = fewCandidates(for: pattern, field: field)
            return candidates == []
                ? [] : store.dictionaries[field].codes(matching: pattern, among: candidates)
        }
    }

    /// The codes that looser patterns have found, if those hold every match and are quick to check one by one.
    private func fewCandidates(for pattern: TextPattern, field: Int) -> [UInt32]? {
        guard let looser = pattern.looserPatterns else { return nil }
        var candidates: [UInt32] = []
        for pattern in looser {
            guard let codes = store.cache.codes[.init(field: field, pattern: pattern)], codes.count <= 64
            else { return nil }
            candidates =
                candidates.isEmpty || codes.isEmpty ? candidates + codes : Set(candidates + codes).sorted()
        }
        return candidates
    }

    func prepare(_ filter: CompiledFilter) -> Test {
        func ordered(_ tests: [Test]) -> [Test] {
            tests.count < 2 ? tests : tests.map { ($0, $0.cost) }.sorted { $0.1 < $1.1 }.map(\.0)
        }
        switch filter {
        case .all(let filters): return .all(ordered(filters.map(prepare)))
        case .any(let filters):
            var tests = filters.map(prepare)
            tests.removeAll { if case .any(let tests) = $0 { tests.isEmpty } else { false } }
            return tests.count == 1 ? tests[0] : .any(ordered(tests))
        case .not(let filter): return .not(prepare(filter))
        case .text(let field, let pattern) where store.fields[field].kind == .text:
            return .text(field: field, pattern)
        case .text(let field, let pattern):
            let codes = codes(matching: pattern, field: field)
            return codes.isEmpty ? .any([]) : .codes(field: field, CodeSet(codes))
        case .exact(let field, let value): return prepare(exactly: value, field: field)
        case .range(let field, let range): return .range(field: field, range)
        case .measured(let field, let measure, let range): return .measured(field: field, measure, range)
        case .has(let field) where store.fields[field].kind.holdsText: return .has(field: field)
        case .has(let field): return .range(field: field, -.infinity ..< .infinity)
        case .closure(let preset): return .record(.closure(preset: preset))
        }
    }

    /// The columns hold folded text, which settles the matter only for a value that is always spelt one way.
    private func prepare(exactly value: [UInt8], field: Int) -> Test {
        let folded = prepare(
            TextPattern(String(utf8: value), .whole).map { .text(field: field, $0) } ?? .nothing)
        let dictionary = store.dictionaries[field]
        guard case .codes(_, let set) = folded, dictionary.variants.variants(of: set.codes[0]).isEmpty else {
            return .all([folded, .record(.exact(field: field, value))])
        }
        return dictionary.firstSpelling(of: set.codes[0]).utf8.elementsEqual(value) ? folded : .any([])
    }

    func rows(passing test: Test, among rows: RowSet, in segment: Int) -> RowSet {
        guard !rows.isEmpty else { return rows }
        func select(_ field: Int, _ select: (Segment.Column, RowSet) -> RowSet) -> RowSet {
            let column = store.segments[segment].columns[field]
            return column.rows(among: rows) { select(column, $0) }
        }
        switch test {
        case .all(let tests): return tests.reduce(rows) { self.rows(passing: $1, among: $0, in: segment) }
        case .any(let tests):
            var (found, open) = (RowSet(), rows)
            for (index, test) in tests.enumerated() {
                let passed = self.rows(passing: test, among: open, in: segment)
                found = found.union(passed)
                // Taking out a few rows would cost more than testing them again.
                if index + 1 < tests.count, passed.count * 8 > min(open.count, 1024) {
                    open = open.subtracting(passed)
                }
            }
            return found
        case .not(let test): return rows.subtracting(self.rows(passing: test, among: rows, in: segment))
        case .codes(let field, let codes): return select(field) { $0.positions(withAnyOf: codes, among: $1) }
        case .text(let field, let pattern):
            return select(field) { $0.positions(matching: pattern, among: $1) }
        case .range(let field, let range): return select(field) { $0.numbers.rows(in: range, among: $1) }
        case .measured(let field, let measure, let range):
            return select(field) { $0.numbers.rows(in: range, of: measure, among: $1) }
        case .has(let field) where store.fields[field].kind == .text:
            return select(field) { $0.text.rowsWithValue(among: $1) }
        case .has(let field): return select(field) { $0.codes.rowsWithValue(among: $1) }
        case .record(let test): return rows.filter { passes(test, segment * store.tuning.segmentSize + $0) }
        }
    }
}

extension SearchSchema {
    func record(_ record: Record, passes test: Evaluator.RecordTest) -> Bool {
        switch test {
        case .closure(let preset): presets[preset].test?(record) ?? false
        case .exact(let field, let value): fields[field].holds(exactly: value, in: record)
        }
    }
}

extension CompiledFilter {
    /// The bytes of the text that this looks for first. The more they are, the fewer rows are likely to match.
    fileprivate var textLength: Int {
        switch self {
        case .text(_, let pattern): pattern.bytes.count
        case .any(let filters): filters.first?.textLength ?? .max
        default: 0
        }
    }
}
