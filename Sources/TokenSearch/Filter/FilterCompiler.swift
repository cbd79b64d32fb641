/// Lowers a ``SearchFilter`` to what the built-in back ends run: field indexes, folded text and ranges.
package struct FilterCompiler: Sendable {
    package let catalog: Catalog

    package init(catalog: Catalog) { self.catalog = catalog }

    /// - Throws: A ``SearchError`` if the filter does not fit the schema.
    package func compile(_ filter: SearchFilter) throws -> CompiledFilter {
        switch filter {
        case .all(let filters): return .allOf(Self.mergingRanges(try filters.map(compile)))
        case .any(let filters): return .anyOf(try filters.map(compile))
        case .not(let filter): return .not(try compile(filter))
        case .text(let text): return try compile(text)
        case .condition(let condition): return try compile(condition)
        }
    }

    /// What to rank by, best group first: the typed words as one phrase, then each on its own.
    package func rankingTerms(of filter: SearchFilter) throws -> [[RankingTerm]] {
        var words: [SearchFilter.Text] = []
        var terms: [RankingTerm] = []
        for leaf in filter.positiveLeaves {
            if case .text(let text) = leaf {
                words.append(text)
                terms += try rankingTerms(of: text)
            } else if case .text(let field, let pattern) = try compile(leaf),
                catalog.fields[field].kind == .text
            {
                terms.append(RankingTerm(field: field, pattern: pattern))
            }
        }
        guard words.count > 1 else { return terms.isEmpty ? [] : [terms] }
        let phrase = SearchFilter.Text(words.map(\.string).joined(separator: " "), fields: words[0].fields)
        return [try rankingTerms(of: phrase), terms].filter { !$0.isEmpty }
    }

    /// The indexes of the fields that text searches, in the schema's order.
    package func fields(of text: SearchFilter.Text) throws -> [Int] {
        if text.fields == catalog.searchedNames { return catalog.searchedFields }
        return try catalog.requireTextFields(text.fields)
    }

    private func rankingTerms(of text: SearchFilter.Text) throws -> [RankingTerm] {
        let fields = try fields(of: text)
        guard let pattern = TextPattern(text.string, .anywhere) else { return [] }
        return fields.map { RankingTerm(field: $0, pattern: pattern.at(catalog.fields[$0].place)) }
    }

    private func compile(_ text: SearchFilter.Text) throws -> CompiledFilter {
        let fields = try fields(of: text)
        guard let typed = TextPattern(text.string, .anywhere) else { return .everything }
        var filters: [CompiledFilter] = []
        for field in fields {
            let pattern = typed.at(catalog.fields[field].place)
            filters.append(.text(field: field, pattern))
            // People type what they see, so an enum's label finds its value too.
            for choice in catalog.fields[field].choices where pattern.bestPlace(in: choice.foldedLabel) != nil
            {
                filters.append(.text(field: field, TextPattern(bytes: choice.foldedValue, place: .whole)))
            }
        }
        return .anyOf(filters)
    }

    private func compile(_ condition: SearchFilter.Condition) throws -> CompiledFilter {
        if condition.operation == .passesClosure, let preset = catalog.preset(named: condition.field) {
            return .closure(preset: preset)
        }
        let field = try catalog.requireField(condition.field)
        let kind = catalog.fields[field].kind
        let compiled: CompiledFilter? =
            switch (condition.value, kind) {
            case (nil, _) where condition.operation == .exists: .has(field: field)
            case (.string(let string), _) where kind.holdsText:
                compile(condition.operation, string, field: field)
            case (.number(let number), .number): compile(condition.operation, number, field: field)
            case (.date(let date), .date):
                compile(condition.operation, date.timeIntervalSince1970, field: field)
            case (.flag(let flag), .flag): compile(condition.operation, flag ? 1 : 0, field: field)
            default: nil
            }
        guard let compiled else {
            throw SearchError(
                "The \(kind) field “\(condition.field)” cannot be tested with “\(condition.operation.rawValue)” "
                    + "and \(condition.value.map { "\($0)" }?.prefix(80) ?? "no value").",
                code: .invalidFilter)
        }
        return compiled
    }

    private func compile(_ operation: SearchFilter.Operation, _ string: String, field: Int) -> CompiledFilter?
    {
        guard let place = TextPattern.Place.allCases.first(where: { SearchFilter.Operation($0) == operation })
        else { return nil }
        guard let pattern = TextPattern(string, place) else {
            return place == .whole ? .nothing : .has(field: field)
        }
        return .text(field: field, pattern)
    }

    private func compile(_ operation: SearchFilter.Operation, _ number: Double, field: Int) -> CompiledFilter?
    {
        guard number.isFinite else { return nil }
        switch operation {
        case .equals: return .range(field: field, Range(only: number))
        case .lessThan: return .range(field: field, -.infinity..<number)
        case .atMost: return .range(field: field, -.infinity..<number.nextUp)
        case .atLeast: return .range(field: field, number ..< .infinity)
        case .greaterThan: return .range(field: field, number.nextUp ..< .infinity)
        default: return nil
        }
    }

    /// Joins neighbouring bounds on one field, so that a range takes one pass over its column.
    private static func mergingRanges(_ filters: [CompiledFilter]) -> [CompiledFilter] {
        filters.reduce(into: []) { merged, filter in
            guard case .range(let field, let range) = filter, case .range(field, let earlier) = merged.last
            else { return merged.append(filter) }
            merged[merged.count - 1] =
                range.overlaps(earlier) ? .range(field: field, range.clamped(to: earlier)) : .nothing
        }
    }
}

extension SearchFilter {
    /// The texts and conditions that are not negated.
    var positiveLeaves: [SearchFilter] {
        switch self {
        case .all(let filters), .any(let filters): filters.flatMap(\.positiveLeaves)
        case .not: []
        case .text, .condition: [self]
        }
    }
}
