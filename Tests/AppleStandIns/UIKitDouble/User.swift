// What a user does. None of this is in UIKit.

extension UISearchTextField {
    /// Types key by key. The first key commits any marked text by taking its place. Selected tokens stay.
    public func userTypes(_ keys: String) {
        becomeFirstResponder()
        for key in keys {
            dropSuggestions()
            edit { $0.replace($0.target, with: String(key), deletingTokens: false) }
        }
    }

    /// An input method shows text that is not final.
    public func userComposes(_ text: String) {
        becomeFirstResponder()
        edit {
            $0.replace($0.target, with: text, deletingTokens: false)
            let end = $0.selection.upperBound - $0.tokens.count
            $0.marked = end - text.utf16.count..<end
        }
    }

    public func userSelects(_ positions: Range<Int>) {
        becomeFirstResponder()
        state.selection = positions
        delegate?.textFieldDidChangeSelection(self)
    }

    /// At the start of the text, the first press only selects the last token.
    public func userPressesBackspace() {
        becomeFirstResponder()
        var range = state.selection
        if range.isEmpty {
            guard range.lowerBound > 0 else { return }
            range = range.lowerBound - 1..<range.lowerBound
            if range.lowerBound < tokens.count { return userSelects(range) }
        }
        edit { $0.replace(range, with: "", deletingTokens: allowsDeletingTokens) }
    }

    /// While text is marked, Return only confirms it.
    public func userPressesReturn() {
        guard state.marked == nil else { return unmarkText() }
        guard delegate?.textFieldShouldReturn(self) ?? true, let bar else { return }
        bar.delegate?.searchBarSearchButtonClicked(bar)
    }

    public func userTapsClear() { edit { $0 = State() } }

    /// The titles of the system's suggestions.
    public var shownSuggestions: [String] { suggestionItems.compactMap(\.localizedSuggestion) }

    /// Returns false if no suggestion's title starts so. The suggestions are dropped after the call.
    public func userPicks(_ title: String) -> Bool {
        guard let item = suggestionItems.first(where: { $0.localizedSuggestion?.hasPrefix(title) == true })
        else { return false }
        if let controller = bar?.controller {
            controller.searchResultsUpdater?.updateSearchResults(for: controller, selecting: item)
        } else {
            (delegate as? any UISearchTextFieldDelegate)?.searchTextField(self, didSelect: item)
        }
        dropSuggestions()
        return true
    }

    private var suggestionItems: [any UISearchSuggestion] {
        bar?.controller?.searchSuggestions ?? searchSuggestions ?? []
    }

    private func dropSuggestions() {
        searchSuggestions = nil
        bar?.controller?.searchSuggestions = nil
    }
}

extension UISearchBar {
    public func userTapsCancel() {
        delegate?.searchBarCancelButtonClicked(self)
        controller?.isActive = false
    }

    public func userChoosesScope(_ index: Int) {
        selectedScopeButtonIndex = index
        delegate?.searchBar(self, selectedScopeButtonIndexDidChange: index)
        controller?.update()
    }
}
