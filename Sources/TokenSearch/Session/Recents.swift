import Foundation

/// Whole queries, newest first.
struct Recents {
    private struct Stored: Codable {
        var version = 1
        var queries: [String]
    }

    private(set) var queries: [String] = []
    /// Why the store could not be read or written last time.
    private(set) var error: SearchError?

    /// Applies a change to what the store holds now, since another field may share it.
    mutating func update(in store: SearchRecentsStore?, _ change: (inout [String]) -> Void = { _ in }) {
        guard let store else { return change(&queries) }
        var isChanged = false
        do {
            error = nil
            if let stored = try read(store) { queries = stored }
            let before = queries
            change(&queries)
            isChanged = true
            if queries != before { try store.write(JSONEncoder().encode(Stored(queries: queries))) }
        } catch {
            self.error = SearchError(
                "Recent searches in \(store.name) are not saved: \(error.localizedDescription)")
            if !isChanged { change(&queries) }
        }
    }

    private mutating func read(_ store: SearchRecentsStore) throws -> [String]? {
        guard let data = try store.read() else { return nil }
        // A later release wrote this and can still read it, so it is left where it is.
        if let version = try? JSONDecoder().decode(StoredVersion.self, from: data).version, version > 1 {
            throw SearchError("They have version \(version), and this release reads version 1.")
        }
        if let stored = try? JSONDecoder().decode(Stored.self, from: data) { return stored.queries }
        try store.setAside()
        error = SearchError("Recent searches in \(store.name) were damaged, and have been set aside.")
        return nil
    }

    /// The recent queries that hold the typed text, other than the one in the field.
    func suggestions(for text: String, besides query: String, maker: TokenMaker) -> [SearchSuggestion] {
        let pattern = TextPattern(text, .anywhere)
        return queries.filter { $0 != query }.compactMap { recent in
            let parts = maker.catalog.parse(recent, in: maker.environment).term.parts
            let label = parts.map { maker.token($0).shortLabel }.joined(separator: " ")
            guard pattern.map({ $0.bestPlace(in: TextNormalizer.fold(label + " " + recent)) != nil }) ?? true
            else {
                return nil
            }
            return SearchSuggestion(.recent, label: label, text: recent, icon: "clock", span: 0)
        }
    }
}
