import TokenSearch

extension Reader {
    /// Suggestions count every category among the same records. One pass then does for all of them, where
    /// `GROUP BY` would run the filter and sort its rows once for each.
    func valueCounts(_ facets: [CompiledRequest.Facet]) throws -> [[Aggregates.ValueCount]] {
        var answers: [Int: [Aggregates.ValueCount]] = [:]
        let categories = try facets.indices.filter { index in
            let facet = facets[index]
            guard catalog.fields[facet.field].kind == .category, facet.filter != .everything else {
                return false
            }
            return try facet.pattern.map { try codes(facet.field, $0) != nil } ?? true
        }
        for (filter, group) in Dictionary(grouping: categories, by: { facets[$0].filter })
        where group.count > 1 {
            for (index, tally) in zip(group, try tallies(group.map { facets[$0] }, among: filter)) {
                answers[index] = try ranked(tally, for: facets[index])
            }
        }
        return try facets.indices.map { try answers[$0] ?? valueCounts(facets[$0]) }
    }

    /// For each facet, the number of records with each code.
    private func tallies(_ facets: [CompiledRequest.Facet], among filter: CompiledFilter) throws -> [[Int:
        Int]]
    {
        let wanted = SQL.any(
            try facets.map { facet in try facet.pattern.map { try matching(facet.field, $0) } ?? .always })
        let columns = SQL.list(facets.map { value($0.field) })
        var tallies = [[Int: Int]](repeating: [:], count: facets.count)
        try connection.forEach(
            "SELECT \(columns) FROM facts WHERE \(SQL.all([try condition(filter), wanted]))"
        ) { row in
            // No value reads as 0, which is no code.
            for column in tallies.indices { tallies[column][row.integer(Int32(column)), default: 0] += 1 }
        }
        return tallies
    }

    private func ranked(_ tally: [Int: Int], for facet: CompiledRequest.Facet) throws -> [Aggregates
        .ValueCount]
    {
        let select = try Statement(
            text: "SELECT folded, spelling FROM choices WHERE code = ?", in: connection)
        var values: [[UInt8]: Aggregates.ValueCount] = [:]
        for (code, count) in tally {
            try select.run([.integer(code)]) {
                values[$0.withBytes(0, Array.init)] = .init(value: $0.text(1), count: count)
            }
        }
        return facet.best(of: values)
    }
}
