extension CompiledRequest.Facet {
    /// The answer to this facet, given values by their folded text: those that match, in order.
    package func best(of values: [[UInt8]: Aggregates.ValueCount]) -> [Aggregates.ValueCount] {
        values.compactMap { folded, value in
            (pattern.map { $0.bestPlace(in: folded) } ?? .whole).map {
                (place: $0, folded: folded, value: value)
            }
        }.sorted { left, right in
            let (first, second) = ((left.place, -left.value.count), (right.place, -right.value.count))
            return first == second ? left.folded.lexicographicallyPrecedes(right.folded) : first < second
        }.prefix(limit).map(\.value)
    }
}
