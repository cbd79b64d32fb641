import TokenSearch
import TokenSearchStoreSupport

/// The sizes at which a search changes its method. Tests shrink them, to reach every method with few records.
struct Tuning: Sendable {
    /// Up to this many matching values are listed in a statement; more are left to a subquery.
    var mostListedCodes = 64
    /// Up to this many matches are remembered, so that ordering them does not run the filter again.
    var mostListedRows = 1000
    /// A range that holds more than one record in this many is scanned for, not looked up.
    var wideRange = 12
    var allowsTrigrams = Tables.systemHasTrigrams
}

/// Answers the questions of one request, within one transaction.
final class Reader: ColumnLayout {
    let tables: Tables
    let tuning: Tuning
    /// Off while a better index drives the statement, since a trigram search always runs to its end.
    var prefersTrigrams = true
    /// Nil where there are too many.
    private var knownCodes: [CompiledFilter: [Int]?] = [:]
    private var knownWidths: [CompiledFilter: Bool] = [:]
    private var knownCounts: [CompiledFilter: Int] = [:]

    var catalog: Catalog { tables.catalog }
    var connection: Connection { tables.connection }

    init(_ tables: Tables, tuning: Tuning) { (self.tables, self.tuning) = (tables, tuning) }

    func answer<Record: Decodable>(_ request: CompiledRequest) throws -> SearchResponse<Record> {
        var response = SearchResponse<Record>()
        if let page = request.page {
            let (total, rows) = try rows(of: page)
            knownCounts[page.filter] = total
            response.aggregates.total = total
            let (select, coder) = (
                try Statement(text: "SELECT id, json FROM records WHERE row = ?", in: connection),
                RecordCoder()
            )
            for row in rows {
                try select.run([.integer(row)]) {
                    response.records.append(try coder.record(from: $0.text(1), key: $0.text(0)))
                }
            }
        }
        response.aggregates.counts = try request.counts.map(count)
        response.aggregates.facets = try valueCounts(request.facets)
        response.aggregates.extents = try request.extents.map(extent)
        response.aggregates.respellings = try request.respellings.map(nearestWord)
        return response
    }

    // MARK: Conditions

    func value(_ field: Int) -> SQL { "facts.\(Tables.column(field))" }

    func matching(_ field: Int, _ pattern: TextPattern) throws -> SQL {
        let kind = catalog.fields[field].kind
        guard kind == .text else {
            guard let codes = try codes(field, pattern) else { return .never }
            return kind == .category
                ? "\(value(field)) IN (\(codes))"
                : "facts.row IN (SELECT row FROM tags WHERE code IN (\(codes)))"
        }
        let exact = SQL.text(value(field), matches: pattern)
        guard tables.hasTrigrams, prefersTrigrams, pattern.place > .start,
            pattern.text.unicodeScalars.count >= 3
        else { return exact }
        // Within double quotes, FTS5 gives no character a meaning but the quote.
        let phrase =
            "\"" + pattern.text.unicodeScalars.map { $0 == "\"" ? "\"\"" : String($0) }.joined() + "\""
        let found: SQL =
            "facts.row IN (SELECT rowid FROM trigrams WHERE trigrams.\(Tables.column(field)) MATCH \(phrase))"
        return pattern.place == .anywhere ? found : .all([found, exact])
    }

    /// The planner takes every range for a narrow one, and would fetch most of the table in random order.
    func matching(_ field: Int, _ range: Range<Double>) throws -> SQL {
        let (indexed, key) = (SQL.number(value(field), in: range), CompiledFilter.range(field: field, range))
        if knownWidths[key] == nil {
            knownWidths[key] =
                try connection.integer(
                    """
                    SELECT 1 FROM facts WHERE \(indexed)
                    LIMIT 1 OFFSET (SELECT coalesce(max(row), 0) FROM facts) / \(tuning.wideRange)
                    """) == 1
        }
        return knownWidths[key] == true ? .number("+\(value(field))", in: range) : indexed
    }

    /// The condition for a statement that reads no other column, where a range's index is all it needs.
    func countingCondition(_ filter: CompiledFilter) throws -> SQL {
        guard case .range(let field, let range) = filter else { return try condition(filter) }
        return .number(value(field), in: range)
    }

    /// The codes of a field's values that match, as a list or a subquery; nil if there are none.
    ///
    /// Looking first lets fields with no such value drop out, which leaves the planner a simple statement.
    func codes(_ field: Int, _ pattern: TextPattern) throws -> SQL? {
        let select: SQL =
            "SELECT code FROM choices WHERE field = \(field) AND \(SQL.text("folded", matches: pattern))"
        let key = CompiledFilter.text(field: field, pattern)
        if knownCodes[key] == nil {
            let codes = try connection.rows("\(select) LIMIT \(tuning.mostListedCodes + 1)") { $0.integer(0) }
            knownCodes[key] = .some(codes.count > tuning.mostListedCodes ? nil : codes)
        }
        guard case let codes?? = knownCodes[key] else { return select }
        return codes.isEmpty ? nil : .list(codes)
    }

    // MARK: Counts

    func count(_ filter: CompiledFilter) throws -> Int {
        if let count = knownCounts[filter] { return count }
        let condition = try countingCondition(filter)
        let count = try connection.integer(
            condition == .always
                ? "SELECT count(*) FROM facts" : "SELECT count(*) FROM facts WHERE \(condition)")
        knownCounts[filter] = count
        return count
    }

    func valueCounts(_ facet: CompiledRequest.Facet) throws -> [Aggregates.ValueCount] {
        guard let counted = try counted(facet.field, facet.pattern.map { [$0] }, among: facet.filter) else {
            return []
        }
        let places = facet.pattern.map { pattern in
            TextPattern.Place.allCases.filter { $0 < pattern.place }.map { place -> SQL in
                "\(SQL.text("folded", matches: pattern.at(place))) DESC"
            }
        }
        let order = SQL.list((places ?? []) + ["count DESC", "folded"])
        return try connection.rows(
            "SELECT spelling, count FROM (\(counted)) ORDER BY \(order) LIMIT \(facet.limit)"
        ) {
            Aggregates.ValueCount(value: $0.text(0), count: $0.integer(1))
        }
    }

    /// Selects `folded`, `spelling` and `count` for the values that match any of `patterns`, or for all values.
    private func counted(_ field: Int, _ patterns: [TextPattern]?, among filter: CompiledFilter) throws
        -> SQL?
    {
        let records = try condition(filter)
        if let patterns, try patterns.allSatisfy({ try codes(field, $0) == nil }) { return nil }
        let values = SQL.all([
            "field = \(field)", patterns.map { .any($0.map { .text("folded", matches: $0) }) } ?? .always,
        ])
        guard records != .always else { return "SELECT folded, spelling, count FROM choices WHERE \(values)" }
        let isTags = catalog.fields[field].kind == .tags
        let code = isTags ? "tags.code" : value(field)
        let source: SQL = isTags ? "facts JOIN tags USING (row)" : "facts"
        // The plus keeps the planner from walking every value's rows where the filter's index has fewer.
        let few = try patterns?.count == 1 ? patterns.flatMap { try codes(field, $0[0]) } : nil
        let wanted: SQL =
            few.map { "\(code) IN (\($0))" } ?? "+\(code) IN (SELECT code FROM choices WHERE \(values))"
        return """
            SELECT folded, spelling, found.count AS count FROM (
                SELECT \(code) AS code, count(*) AS count FROM \(source) WHERE \(records) AND \(wanted)
                GROUP BY +\(code)
            ) AS found JOIN choices USING (code)
            """
    }

    private func extent(_ extent: CompiledRequest.Extent) throws -> ClosedRange<Double>? {
        let (value, records) = (value(extent.field), try condition(extent.filter))
        let source: SQL = "FROM facts WHERE \(records) AND \(value) IS NOT NULL"
        // An index answers either end at once, but only if it is asked for alone.
        let select: SQL =
            records == .always
            ? "SELECT (SELECT min(\(value)) \(source)), (SELECT max(\(value)) \(source))"
            : "SELECT min(+\(value)), max(+\(value)) FROM facts WHERE \(records)"
        return try connection.rows(select) { row in
            row.real(0).flatMap { least in row.real(1).map { least...$0 } }
        }
        .first ?? nil
    }

    private func nearestWord(_ request: CompiledRequest.Respelling) throws -> String? {
        for var spelling in request.spelling.stages {
            let clues = spelling.clues
            for field in request.fields {
                let select: SQL?
                if catalog.fields[field].kind.isChoice {
                    select = try counted(field, clues, among: request.filter).map {
                        "SELECT folded, count FROM (\($0))"
                    }
                } else {
                    // `consider` looks for word starts faster than SQL would.
                    let near = CompiledFilter.any(clues.map { .text(field: field, $0.at(.anywhere)) })
                    prefersTrigrams = clues.allSatisfy { $0.text.unicodeScalars.count >= 3 }
                    let candidates = try condition(near)
                    prefersTrigrams = true
                    select =
                        "SELECT \(value(field)), 1 FROM facts WHERE \(SQL.all([try condition(request.filter), candidates]))"
                }
                guard let select else { continue }
                try connection.forEach(select) { row in
                    row.withBytes(0) { spelling.consider($0, times: row.integer(1)) }
                }
            }
            if let word = spelling.nearest { return word }
        }
        return nil
    }
}
