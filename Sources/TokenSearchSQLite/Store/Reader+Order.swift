import TokenSearch
import TokenSearchStoreSupport

// An order is a list of tiers, each a statement that an index can serve. They run best first until the page
// is full, so a common word ranks only the records that start with it.
extension Reader {
    private struct Tier {
        var source: SQL = "facts"
        var condition = SQL.always
        /// What orders the tier's records before their source order does.
        var key: SQL?
        /// The field and the patterns, of which each record in the tier matches one.
        var needles: [RankingTerm] = []
    }

    func rows(of page: CompiledRequest.Page) throws -> (total: Int, rows: [Int]) {
        let (total, few) = try matches(page)
        let wanted = min(page.range.upperBound, total)
        guard page.range.lowerBound < wanted else { return (total, []) }
        defer { prefersTrigrams = true }

        var rows: [Int] = []
        var seen: Set<Int> = []
        for tier in try tiers(page.order) where rows.count < wanted {
            prefersTrigrams = few == nil
            guard let tier = try tier(), tier.condition != .never else { continue }
            prefersTrigrams = !tier.needles.contains { $0.pattern.place <= .start && isText($0.field) }
            let rest = page.filter.conditions.filter { !Self.isImplied($0, by: tier.needles) }
            let filter: SQL = try few.map { "facts.row IN (\(SQL.list($0)))" } ?? condition(.all(rest))
            try connection.forEach(
                """
                SELECT facts.row FROM \(tier.source) WHERE \(SQL.all([tier.condition, filter]))
                ORDER BY \(SQL.list([tier.key, "facts.row"].compactMap { $0 })) LIMIT \(wanted)
                """
            ) { if seen.insert($0.integer(0)).inserted { rows.append($0.integer(0)) } }
        }
        return (total, Array(rows.prefix(wanted).dropFirst(page.range.lowerBound)))
    }

    /// The number of matches, and their rows if they are few.
    private func matches(_ page: CompiledRequest.Page) throws -> (total: Int, few: [Int]?) {
        let condition = try countingCondition(page.filter)
        guard condition != .always, !page.range.isEmpty else { return (try count(page.filter), nil) }
        var (total, rows) = (0, [Int]())
        let most = tuning.mostListedRows
        try connection.forEach("SELECT row FROM facts WHERE \(condition)") {
            if total < most { rows.append($0.integer(0)) }
            total += 1
        }
        return (total, total > most ? nil : rows)
    }

    /// Each tier is made only when the page still has room, since making it may take a look at the values.
    private func tiers(_ order: CompiledRequest.Order) throws -> [() throws -> Tier?] {
        switch order {
        case .source: return [{ Tier() }]
        case .field(let field, let isDescending):
            let (value, direction): (SQL, SQL) = (value(field), isDescending ? "DESC" : "ASC")
            let present =
                catalog.fields[field].kind == .category
                ? Tier(
                    source: "facts JOIN choices AS sorted ON sorted.code = \(value)",
                    condition: "sorted.field = \(field)", key: "sorted.folded \(direction)")
                : Tier(condition: "\(value) IS NOT NULL", key: "\(value) \(direction)")
            return [{ present }, { Tier(condition: "\(value) IS NULL") }]
        case .relevance(let groups):
            return groups.flatMap(RankingTerm.tiers).map { needles in { try self.tier(needles) } } + [
                { Tier() }
            ]
        }
    }

    /// The needles share a field and a place.
    private func tier(_ needles: [RankingTerm]) throws -> Tier? {
        guard let field = needles.first?.field else { return nil }
        let condition = SQL.any(try needles.map { try matching(field, $0.pattern) })
        let length: SQL = "length(CAST(\(isText(field) ? value(field) : "folded") AS BLOB))"
        let key: SQL?
        switch catalog.fields[field].kind {
        case _ where needles.count == 1 && needles[0].pattern.place == .whole: key = nil
        case .category: key = "(SELECT \(length) FROM choices WHERE code = \(value(field)))"
        case .tags:
            let matches = SQL.any(needles.map { .text("folded", matches: $0.pattern) })
            key = """
                (SELECT min(\(length)) FROM tags CROSS JOIN choices USING (code)
                WHERE tags.row = facts.row AND field = \(field) AND \(matches))
                """
        default: key = length
        }
        return Tier(condition: condition, key: key, needles: needles)
    }

    private func isText(_ field: Int) -> Bool { catalog.fields[field].kind == .text }

    private static func isImplied(_ filter: CompiledFilter, by needles: [RankingTerm]) -> Bool {
        let alternatives = if case .any(let filters) = filter { filters } else { [filter] }
        return !needles.isEmpty
            && needles.allSatisfy { needle in
                alternatives.contains {
                    guard case .text(needle.field, let pattern) = $0 else { return false }
                    return pattern.bytes == needle.pattern.bytes && pattern.place >= needle.pattern.place
                }
            }
    }
}
