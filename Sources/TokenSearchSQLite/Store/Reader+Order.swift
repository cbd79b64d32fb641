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
            let rest = page.filter.conditions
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
        case .relevance: return [{ Tier() }]
        }
    }
}
