import Foundation

/// A parsed query. Its ``description`` is text that parses back to the same query: save or link to that.
public struct SearchQuery: Hashable, Sendable, CustomStringConvertible {
    package var term: Term
    /// What looked wrong in the text that was parsed. Warnings play no part in equality.
    public package(set) var warnings: [SearchWarning]

    package init(_ term: Term, warnings: [SearchWarning] = []) {
        self.term = term
        self.warnings = warnings
    }

    /// Whether the query has no terms, and so matches every record.
    public var isEmpty: Bool { term == .everything && !isRefused }

    /// Whether the text was past a limit, in which case the query matches nothing.
    public var isRefused: Bool { warnings.contains(where: \.isRefusal) }

    /// The query as text, which parses back to the same query in every language and calendar.
    public var description: String { term.description }

    /// Whether two queries have the same terms.
    public static func == (left: SearchQuery, right: SearchQuery) -> Bool {
        left.term == right.term && left.isRefused == right.isRefused
    }

    /// Hashes the terms and not the warnings, as `==` compares them.
    public func hash(into hasher: inout Hasher) { hasher.combine(term) }
}

/// Something in a query that is probably not what its writer meant. Strict parsing throws it.
public struct SearchWarning: LocalizedError, Hashable, Sendable, CustomStringConvertible {
    /// What is wrong and what would fit, for the user.
    public let message: String
    /// The place in the text, in UTF-16 offsets. It is empty for a warning about a token.
    public let range: Range<Int>
    package var isRefusal = false
    /// Set when the query is sound, but may not be what was meant. An app's own queries may have these.
    var isAdvice = false

    /// The message, so that printing a warning gives a sentence for the user.
    public var description: String { message }
    /// The message, as the warning's `localizedDescription`.
    public var errorDescription: String? { message }
}
