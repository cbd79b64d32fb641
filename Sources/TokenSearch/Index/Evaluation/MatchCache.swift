/// The rows that match a filter, segment by segment.
final class Matches: Sendable {
    let rows: [RowSet]
    let count: Int
    /// What has been worked out about these rows. Typing asks for the same again and again.
    let known = Locked(Known())

    struct Known {
        /// The number of rows with each code, by field.
        var tallies: [Int: [Int32]] = [:]
        /// The last few that were asked for.
        var summaries: [(question: Summarizing, summary: Summary)] = []
        /// The first rows in the order last paged through, so that a deep page need not rank all before it again.
        var ranked: (order: [CompiledRequest.Key], page: PageBuilder)?
    }

    init(_ rows: [RowSet]) { (self.rows, count) = (rows, rows.reduce(0) { $0 + $1.count }) }

    func union(_ other: Matches) -> Matches {
        count == 0 ? other : other.count == 0 ? self : Matches(zip(rows, other.rows).map { $0.union($1) })
    }

    func intersection(_ other: Matches) -> Matches {
        Matches(zip(rows, other.rows).map { $0.intersection($1) })
    }
}

/// The matches of the last few filters. The next keystroke nearly always narrows one of them.
final class MatchCache: Sendable {
    private struct Entry {
        var conditions: [CompiledFilter]
        var matches: Matches
        /// The rows that were written or removed since the matches were found.
        var editedRows: [Int] = []
    }

    struct FieldPattern: Hashable {
        var field: Int
        var pattern: TextPattern
    }

    private struct State {
        /// The most recently used is last.
        var entries: [Entry] = []
        /// The cache from before some edits. The first search takes over its entries.
        var earlier: (cache: MatchCache, editedRows: [Int])?
    }

    private static let capacity = 16
    /// Beyond this many edits, searching afresh is as quick as testing the edited rows again.
    private static let mostEdits = 512

    private let state = Locked(State())
    // An edit starts these afresh.
    /// All rows under true, and none under false.
    let extremes = Cache<Bool, Matches>()
    let codes = Cache<FieldPattern, [UInt32]>(capacity: 256)
    /// A sentence asks for the same counts and values at each keystroke.
    let counts = Cache<CompiledFilter, Int>(capacity: 64)
    let values = Cache<CompiledRequest.Facet, [Aggregates.ValueCount]>(capacity: 64)
    let codeRanks = Cache<[Int: Collation], [UInt64]>()
    let words = Cache<CompiledFilter, Matches>(capacity: 128)

    /// The cache for the store after one more edit. This one goes on serving copies of the store that lack the edit.
    func afterEdit(ofRow row: Int) -> MatchCache {
        let (cache, editedRows) = state.withValue { $0.earlier } ?? (self, [])
        let next = MatchCache()
        if editedRows.count < Self.mostEdits {
            next.state.withValue { $0.earlier = (cache, editedRows + [row]) }
        }
        return next
    }

    private func withEntries<Result>(_ body: (inout [Entry]) -> Result) -> Result {
        state.withValue { state in
            if let (cache, editedRows) = state.earlier.take() {
                state.entries = cache.withEntries { $0 }.compactMap { entry in
                    var entry = entry
                    entry.editedRows += editedRows
                    return entry.editedRows.count <= Self.mostEdits ? entry : nil
                }
            }
            return body(&state.entries)
        }
    }

    /// Known rows to narrow, in place of all rows.
    struct Start {
        var matches: Matches
        /// The conditions still to be tested.
        var remaining: [CompiledFilter] = []
        /// A match outside these rows matches one of these: `comedies` finds Comedy, which `comedie` did not.
        var newSpellings: [CompiledFilter] = []
        /// What `matches` says of these rows no longer holds.
        var editedRows: [Int] = []
    }

    /// The fewest known rows that hold the matches of `conditions`.
    func start(for conditions: [CompiledFilter]) -> Start? {
        withEntries { entries in
            // Each of thousands of facets may ask with the same filter.
            if let last = entries.last, last.conditions == conditions {
                return Start(matches: last.matches, editedRows: last.editedRows)
            }
            var best: (index: Int, cost: Int)?
            for (index, entry) in entries.enumerated()
            where entry.conditions.allSatisfy({ known in conditions.contains { $0.continues(known) } }) {
                let cost = conditions.allSatisfy(entry.conditions.contains) ? -1 : entry.matches.count
                if cost <= best?.cost ?? .max { best = (index, cost) }
            }
            guard let best else { return nil }
            let entry = entries.remove(at: best.index)
            entries.append(entry)
            var start = Start(
                matches: entry.matches, remaining: conditions.filter { !entry.conditions.contains($0) },
                editedRows: entry.editedRows)
            for known in entry.conditions where !conditions.contains(known) {
                let alternatives = conditions.first { $0.continues(known) }?.alternatives ?? []
                let earlier = known.alternatives
                // With very many fields, each alternative has been compared with its like already.
                guard alternatives.count <= CompiledFilter.mostCompared else { continue }
                start.newSpellings += alternatives.filter { !$0.implies(anyOf: earlier) }
            }
            return start
        }
    }

    /// Matches that were only counted go first, so that a dozen counts do not push out what typing needs.
    func store(_ matches: Matches, for conditions: [CompiledFilter], isOnlyCounted: Bool) {
        // Comparing takes the square of the conditions, and a closure may answer otherwise next time.
        guard conditions.count <= 16, !conditions.contains(where: \.hasClosure) else { return }
        withEntries { entries in
            entries.removeAll { !$0.editedRows.isEmpty && $0.conditions == conditions }
            if entries.count == Self.capacity { entries.removeFirst() }
            entries.insert(
                Entry(conditions: conditions, matches: matches), at: isOnlyCounted ? 0 : entries.count)
        }
    }
}

extension CompiledFilter {
    /// Whether this is `earlier`, or its text with more letters typed.
    fileprivate func continues(_ earlier: CompiledFilter) -> Bool {
        switch (self, earlier) {
        case (.text(let field, let pattern), .text(let earlierField, let earlierPattern)):
            field == earlierField && pattern.implies(earlierPattern)
        case (.any(let filters), .any(let others)) where filters.count > Self.mostCompared:
            filters.count == others.count && zip(filters, others).allSatisfy { $0.implies(anyOf: [$1]) }
        case (.any(let filters), .any(let others)) where !filters.isEmpty && !others.isEmpty:
            // A word's first alternative is its spelling as typed.
            if case .text(_, let pattern) = filters[0], pattern.place != .whole {
                filters[0].continues(others[0])
            } else {
                self == earlier
            }
        default: self == earlier
        }
    }

    /// Comparing each alternative with each takes the square of their number.
    fileprivate static let mostCompared = 32

    /// True only if every match of this filter matches one of `others`. It may miss such a case.
    fileprivate func implies(anyOf others: [CompiledFilter]) -> Bool {
        guard case .text(let field, let pattern) = self else { return others.contains(self) }
        func has(_ test: (TextPattern) -> Bool) -> Bool {
            others.contains { if case .text(field, let other) = $0 { test(other) } else { false } }
        }
        guard pattern.kind == .split, !pattern.endsWord else { return has(pattern.implies) }
        // The start of a split match is split too, or else it stands in the value as it is.
        return has { split in
            split == pattern
                || (split.kind == .split && !split.endsWord && split.place == pattern.place
                    && split.bytes.count >= TextMatcher.shortestAcrossSpace.endingMidWord
                    && pattern.bytes.starts(with: split.bytes) && split.place == .wordStart
                    && has(TextPattern(bytes: split.bytes, place: .wordStart).implies))
        }
    }
}
