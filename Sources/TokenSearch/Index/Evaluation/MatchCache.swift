/// The rows that match a filter, segment by segment.
final class Matches: Sendable {
    let rows: [RowSet]
    let count: Int
    /// The number of these rows with each code, by field. Typing asks for the same counts again and again.
    let tallies = Locked<[Int: [Int32]]>([:])

    init(_ rows: [RowSet]) { (self.rows, count) = (rows, rows.reduce(0) { $0 + $1.count }) }
}

/// The matches of the last few filters. The next keystroke nearly always narrows one of them.
final class MatchCache: Sendable {
    private typealias Entry = (conditions: [CompiledFilter], matches: Matches)

    private static let capacity = 16
    /// The most recently used is last.
    private let entries = Locked<[Entry]>([])

    /// The fewest known rows that hold all matches of `conditions`, and the conditions still to be tested.
    func start(for conditions: [CompiledFilter]) -> (matches: Matches, remaining: [CompiledFilter])? {
        entries.withValue { entries in
            // Each of thousands of facets may ask with the same filter.
            if let last = entries.last, last.conditions == conditions { return (last.matches, []) }
            var best: (index: Int, remaining: [CompiledFilter], cost: Int)?
            for (index, entry) in entries.enumerated()
            where entry.conditions.allSatisfy({ known in conditions.contains { $0.implies(known) } }) {
                let remaining = conditions.filter { !entry.conditions.contains($0) }
                let cost = remaining.isEmpty ? -1 : entry.matches.count
                if cost <= best?.cost ?? .max { best = (index, remaining, cost) }
            }
            guard let best else { return nil }
            entries.append(entries.remove(at: best.index))
            return (entries[entries.count - 1].matches, best.remaining)
        }
    }

    /// Matches that were only counted go first, so that a dozen counts do not push out what typing needs.
    func store(_ matches: Matches, for conditions: [CompiledFilter], isOnlyCounted: Bool) {
        // Comparing takes the square of the conditions, and a closure may answer otherwise next time.
        guard conditions.count <= 16, !conditions.contains(where: \.hasClosure) else { return }
        entries.withValue { entries in
            if entries.count == Self.capacity { entries.removeFirst() }
            entries.insert((conditions, matches), at: isOnlyCounted ? 0 : entries.count)
        }
    }
}

extension CompiledFilter {
    /// True only if every match of this filter matches `other`. It may miss such a case.
    fileprivate func implies(_ other: CompiledFilter) -> Bool {
        switch (self, other) {
        case (.text(let field, let pattern), .text(let otherField, let otherPattern)):
            field == otherField && pattern.implies(otherPattern)
        case (.any(let filters), .any(let others)) where filters.count == others.count:
            zip(filters, others).allSatisfy { $0.implies($1) }
        default: self == other
        }
    }

    fileprivate var hasClosure: Bool {
        switch self {
        case .closure: true
        case .all(let filters), .any(let filters): filters.contains(where: \.hasClosure)
        case .not(let filter): filter.hasClosure
        case .text, .range, .has: false
        }
    }
}
