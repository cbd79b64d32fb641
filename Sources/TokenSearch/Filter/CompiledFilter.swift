/// A checked query: all that a back end sees of one. Fields go by their index in the schema.
package indirect enum CompiledFilter: Hashable, Sendable {
    case all([CompiledFilter])
    case any([CompiledFilter])
    /// The exact complement, so records with no value are in it.
    case not(CompiledFilter)
    /// One value of a text, category or tags field matches.
    case text(field: Int, TextPattern)
    /// One value of such a field is this string, byte for byte.
    case exact(field: Int, [UInt8])
    /// A number, a date in seconds since 1970, or a flag as 0 or 1. An open end is infinite.
    case range(field: Int, Range<Double>)
    /// A place or a time of day.
    case measured(field: Int, Measure, Range<Double>)
    case has(field: Int)
    /// A preset that is a closure.
    case closure(preset: Int)

    package static let everything = CompiledFilter.all([])
    package static let nothing = CompiledFilter.any([])

    /// All of `filters`, flattened.
    package static func allOf(_ filters: [CompiledFilter]) -> CompiledFilter {
        let isFlat = !filters.contains { if case .all = $0 { true } else { false } }
        let parts = isFlat ? filters : filters.flatMap(\.conditions)
        return parts.contains(.nothing) ? .nothing : parts.count == 1 ? parts[0] : .all(parts)
    }

    /// Any of `filters`, flattened.
    package static func anyOf(_ filters: [CompiledFilter]) -> CompiledFilter {
        let isFlat = !filters.contains { if case .any = $0 { true } else { false } }
        let parts = isFlat ? filters : filters.flatMap(\.alternatives)
        return parts.count == 1 ? parts[0] : .any(parts)
    }

    /// The filters that must all hold.
    package var conditions: [CompiledFilter] {
        if case .all(let filters) = self { filters } else { [self] }
    }

    var alternatives: [CompiledFilter] {
        if case .any(let filters) = self { filters } else { [self] }
    }

    var hasClosure: Bool {
        switch self {
        case .closure: true
        case .all(let filters), .any(let filters): filters.contains(where: \.hasClosure)
        case .not(let filter): filter.hasClosure
        case .text, .exact, .range, .measured, .has: false
        }
    }
}
