extension SearchSession {
    /// The queries that were submitted, newest first.
    public var recents: [String] { recentQueries.queries }

    /// Why the recents' store could not be used last time. Searching goes on without it.
    public var recentsError: SearchError? { recentQueries.error }

    /// Forgets one recent query.
    public func removeRecent(_ query: String) {
        recentQueries.update(in: configuration.recentsStore) { $0.removeAll { $0 == query } }
        notify(SearchChange(parts: .suggestions))
    }

    /// Forgets all recent queries.
    public func removeAllRecents() {
        recentQueries.update(in: configuration.recentsStore) { $0 = [] }
        notify(SearchChange(parts: .suggestions))
    }

    func remember(_ query: SearchQuery) {
        guard !query.isEmpty, !query.isRefused else { return }
        let maker = model.maker
        let limit = max(configuration.recentsLimit, 0)
        let canonicalQuery = maker.canonicalQuery(query.term)
        recentQueries.update(in: configuration.recentsStore) {
            let others = $0.filter {
                maker.canonicalQuery(maker.catalog.parse($0, in: maker.environment).term) != canonicalQuery
            }
            $0 = Array(([query.description] + others).prefix(limit))
        }
    }
}
