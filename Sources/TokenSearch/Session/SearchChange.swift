/// How the search stands.
public enum SearchStatus: Equatable, Sendable {
    /// The query is empty, and the results are all records.
    case idle
    /// A search is under way. The last results stay until it ends.
    case loading
    /// There are results.
    case loaded
    /// Nothing matches. The results may hold ways out.
    case empty
    /// The search threw this error. The last results stay, and ``SearchSession/retry()`` tries again.
    case failed(any Error)

    /// Whether two statuses are the same. Errors are compared by their descriptions.
    public static func == (left: SearchStatus, right: SearchStatus) -> Bool {
        switch (left, right) {
        case (.idle, .idle), (.loading, .loading), (.loaded, .loaded), (.empty, .empty): true
        case (.failed(let left), .failed(let right)): "\(left)" == "\(right)"
        default: false
        }
    }
}

/// What observers are told when anything in a session has changed.
public struct SearchChange: Hashable, Sendable {
    /// A sentence for screen readers, such as "Added Comedy, 12 results".
    public internal(set) var announcement: String?
    /// Whether the user submitted the query.
    public internal(set) var isSubmit = false
}

/// Keeps an observer registered. Drop it to stop observing.
public final class SearchObservation: Sendable {
    let observer: @MainActor (SearchChange) -> Void

    init(_ observer: @escaping @MainActor (SearchChange) -> Void) { self.observer = observer }
}

extension SearchStrings {
    /// Says what an edit did to the tokens; nil if it left them alone.
    func sentence(from old: FieldState, to new: FieldState) -> String? {
        func phrase(_ key: Key, _ tokens: [SearchToken]) -> [String] {
            tokens.isEmpty ? [] : [self(key, join(tokens.prefix(10).map(\.shortLabel), with: .list))]
        }
        guard old.tokens != new.tokens else {
            let isNewSelection = old.selectedTokens != new.selectedTokens
            return isNewSelection ? phrase(.selected, Array(new.tokens[new.selectedTokens])).first : nil
        }
        let canonicalQueries = Dictionary(old.tokens.map { ($0.id, $0.canonicalQuery) }) { first, _ in first }
        let kept = Set(new.tokens.map(\.id))
        if new.contents.isBlank, old.tokens.count > 1 || !old.text.isEmpty { return self(.cleared) }
        let phrases =
            phrase(.removed, old.tokens.filter { !kept.contains($0.id) })
            + phrase(.added, new.tokens.filter { canonicalQueries[$0.id] == nil })
            + phrase(
                .changed,
                new.tokens.filter { canonicalQueries[$0.id] ?? $0.canonicalQuery != $0.canonicalQuery })
        return phrases.isEmpty ? nil : join(phrases, with: .list)
    }
}
