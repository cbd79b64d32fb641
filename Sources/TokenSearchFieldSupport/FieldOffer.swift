import TokenSearch

/// An entry of a list that shows suggestions, and a selected token's menu where the field has none.
package enum FieldOffer: Hashable {
    case suggestion(SearchSuggestion)
    case choice(label: String, action: SearchAction)

    package var title: String {
        switch self {
        case .suggestion(let suggestion): suggestion.title
        case .choice(let label, _): label
        }
    }

    package var action: SearchAction {
        switch self {
        case .suggestion(let suggestion): .pickedSuggestion(suggestion)
        case .choice(_, let action): action
        }
    }

    package var suggestion: SearchSuggestion? {
        if case .suggestion(let suggestion) = self { suggestion } else { nil }
    }
}

extension FieldSession {
    /// The suggestions, or the ways to change a token while only that is selected.
    package func offers(editingTokens: Bool) -> [FieldOffer] {
        guard editingTokens, selection.count == 1, let token = selectedTokens.first else {
            return allSuggestions.map(FieldOffer.suggestion)
        }
        return choices(for: token).compactMap { choice in
            choice.action.map { .choice(label: choice.label, action: $0) }
        }
    }
}
