/// The order of results by a field. Records with no value come last in both directions.
public struct SearchSort: Hashable, Codable, Sendable {
    /// The field's name.
    public var field: String
    /// Whether the greatest value comes first.
    public var isDescending: Bool

    /// Creates an order.
    public init(by field: String, descending: Bool = false) {
        (self.field, isDescending) = (field, descending)
    }
}

/// What one search should bring back, and how its query is read.
public struct SearchOptions: Sendable {
    /// The number of results to pass over.
    public var offset: Int
    /// The most results to bring back; nil for all. Only these are ranked, so a limit saves time.
    public var limit: Int?
    /// The order. By default results go by relevance, or by source order when the query has no text.
    public var sort: SearchSort?
    /// The category, tags and flag fields whose values are to be counted. The name `is` counts the presets.
    public var facets: [String]
    /// The most values to list for each facet, beside the chosen ones; nil for all.
    public var facetLimit: Int?
    /// The fields that free text searches; nil for the schema's choice.
    public var searchedFields: [String]?
    /// Reads the query as still being typed at its end, and suggests tokens for that place.
    public var suggests: Bool
    /// The calendar, the clock and the language.
    public var environment: SearchEnvironment

    /// Creates options. By default a search brings back all results and no counts.
    public init(
        offset: Int = 0, limit: Int? = nil, sort: SearchSort? = nil, facets: [String] = [],
        facetLimit: Int? = nil,
        searchedFields: [String]? = nil, suggests: Bool = false, environment: SearchEnvironment = .current
    ) {
        (self.offset, self.limit, self.sort, self.facets, self.facetLimit) = (
            offset, limit, sort, facets, facetLimit
        )
        (self.searchedFields, self.suggests, self.environment) = (searchedFields, suggests, environment)
    }

    var range: Range<Int> {
        let start = max(offset, 0)
        return start..<start + min(max(limit ?? .max, 0), .max - start)
    }
}

/// One search, as a field or a caller of `search` wants it.
struct SearchInput: Sendable {
    var contents: Contents
    var options: SearchOptions
    /// Where typing goes on, if it does.
    var caret: Int?
    /// A query that the results must match as well.
    var scope: String?
    var suggestions: SearchSuggestionSettings?
    var wantsResults = true
    var allowsRemovingTokens = true
    /// Whether to find the tokens whose value no record has any more.
    var checksTokens = false
}

extension SearchInput {
    init(text: String, options: SearchOptions) {
        self.init(contents: Contents(text: text), options: options)
        if options.suggests { (caret, suggestions) = (text.length, SearchSuggestionSettings()) }
    }
}
