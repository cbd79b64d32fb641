import TokenSearch

/// The name field in the sheet of saved searches, which names the present search or renames a saved one.
///
/// It needs no SwiftUI, so it is tested everywhere.
struct SavedSearchForm {
    var name = ""
    private var renamed: SearchSavedSearch?

    var buttonTitle: SearchStrings.Key { renamed == nil ? .saveSearch : .rename }

    @MainActor
    func isShown<Record>(for session: SearchSession<Record>) -> Bool {
        renamed != nil || !session.query.isEmpty
    }

    @MainActor
    func placeholder<Record>(for session: SearchSession<Record>) -> String {
        renamed?.name ?? (session.tokens.map(\.shortLabel) + [session.text]).joined(separator: " ")
    }

    mutating func startRenaming(_ search: SearchSavedSearch) {
        renamed = search
        name = search.name
    }

    @MainActor
    mutating func remove<Record>(_ search: SearchSavedSearch, from session: SearchSession<Record>) {
        if renamed?.id == search.id { self = SavedSearchForm() }
        session.removeSavedSearch(search.id)
    }

    /// Returns whether the sheet has done its job. It stays open after a rename, and to show an error.
    @MainActor
    mutating func submit<Record>(to session: SearchSession<Record>) -> Bool {
        defer { self = SavedSearchForm() }
        guard let renamed else {
            return session.saveSearch(named: name) != nil && session.savedSearchesError == nil
        }
        session.renameSavedSearch(renamed.id, to: name)
        return false
    }
}
