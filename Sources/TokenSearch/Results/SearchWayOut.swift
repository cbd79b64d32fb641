/// A small change to a query with no results that would give some.
public struct SearchWayOut: Identifiable, Hashable, Sendable {
    enum Change: Hashable, Sendable {
        /// Removes a token, or puts another in its place.
        case token(SearchToken.ID, replacement: SearchToken?)
        /// Sets the text, if it still is what it was.
        case text(from: String, to: String)
        /// Takes the reading of a phrase that has one term left out.
        case reading(SearchSuggestion.PhraseEdit, queryText: String)
    }

    /// What to show, such as "Remove Comedy" or "Did you mean depot?".
    public let label: String
    /// The number of results after the change.
    public let count: Int
    /// The whole query after the change, in its text form.
    public let query: String
    let change: Change

    /// The label and the query.
    public var id: String { label + "\n" + query }
}
