/// Shares the screen out among its parts. On a small screen the least needed parts go first.
struct Layout {
    static let widthForFacets = 110

    let choiceHeight: Int
    let hasRule: Bool
    let hasHeader: Bool
    let hasMessage: Bool
    let hasHints: Bool
    /// The lines for the header and the results, and for the facets beside them.
    let bodyHeight: Int
    /// Either may be zero: on a narrow screen the filters take the place of the results.
    let resultsWidth: Int
    let facetsWidth: Int

    init(_ view: ViewState, hasFacets: Bool) {
        let width = view.size.width
        let height = view.size.height
        choiceHeight = height >= 24 ? 2 : height >= 3 ? 1 : 0
        hasMessage = height >= 5
        hasHints = height >= 7
        hasRule = height >= 8
        hasHeader = height >= 9
        bodyHeight = max(height - 1 - choiceHeight - [hasMessage, hasHints, hasRule].filter(\.self).count, 0)
        let isFiltering = view.filter != nil
        if view.helpTop != nil || view.savedSearches != nil {
            facetsWidth = 0
        } else if width >= Self.widthForFacets {
            facetsWidth = hasFacets || isFiltering ? min(width * 3 / 10, 46) : 0
        } else {
            facetsWidth = !isFiltering ? 0 : width >= 72 ? 36 : width
        }
        resultsWidth = width - facetsWidth
    }

    var rowCount: Int { bodyHeight - (hasHeader ? 1 : 0) }
}
