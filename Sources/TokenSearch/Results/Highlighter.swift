/// Works out the patterns to highlight when they are first asked for, which many searches never do.
struct Highlighter: Sendable {
    private struct Known {
        var words: [TypedWord]?
        var patterns: [Int?: [TextPattern]] = [:]
    }

    private let known = Locked(Known())

    /// The patterns for one field, or for all if it is nil. `ranking` must be the same in every call.
    func patterns(in field: Int?, of ranking: SearchFilter, _ catalog: Catalog) -> [TextPattern] {
        known.withValue { known in
            if let patterns = known.patterns[field] { return patterns }
            let words = known.words ?? (try? FilterCompiler(catalog: catalog).words(in: ranking)) ?? []
            var patterns: [TextPattern] = []
            for word in words {
                for index in word.fields where field == nil || index == field {
                    patterns += word.patterns(in: catalog.fields[index]).filter { !patterns.contains($0) }
                }
            }
            known.words = words
            known.patterns[field] = patterns
            return patterns
        }
    }
}
