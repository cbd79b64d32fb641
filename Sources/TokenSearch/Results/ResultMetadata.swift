/// The part of ``SearchResults`` that holds no records.
struct ResultMetadata: Sendable {
    var query = SearchQuery(.everything)
    var filter = SearchFilter.everything
    /// The part of the filter that is highlighted.
    var ranking = SearchFilter.everything
    var correction: SearchCorrection?
    var reading: SearchSuggestion?

    /// Nil if the back end cannot tell.
    var total: Int? = 0
    /// Where the next page starts.
    var nextOffset = 0
    var nextCursor: String?
    /// Whether the last page came back empty, which ends paging whatever the total says.
    var isPastEnd = true

    var suggestions: [SearchSuggestionSection] = []
    var facets: [SearchFacet] = []
    var waysOut: [SearchWayOut] = []
    /// By their canonical query.
    var invalidTokens: Set<String> = []
    var entities: EntityLabels = [:]
    /// Set if each section has pages of its own.
    var sections: (field: Int, sections: [FetchedSection])?
    var environment = SearchEnvironment.current

    var strings: SearchStrings { environment.strings }
}
