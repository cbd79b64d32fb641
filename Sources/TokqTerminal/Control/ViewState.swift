import TokenSearch

/// What the screen remembers beside the session.
struct ViewState {
    var size = Size.standard
    /// The highlighted record, which may be on a page that is still to come.
    var row = 0
    /// The first line of the results that shows.
    var top = 0
    /// The highlighted suggestion or way out.
    var choice = 0
    /// Whether the arrows have gone to a way out, which Return then takes.
    var isAmongWaysOut = false
    /// The highlighted value while the keys are in the filters.
    var filter: Int?
    /// The value that was last ticked or moved to, which the highlight follows when the counts reorder the list.
    var filterValue: SearchFacet.Value.ID?
    var savedSearches: SavedSearchMenu?
    /// The first line of the help, while it shows.
    var helpTop: Int?
    /// A remark on the last key.
    var note: String?
    var notices: [String] = []
    var recordCount: Int?
    /// The width that each column would like. It never shrinks, so that typing does not shake the table.
    var columnWidths: [Int] = []
    /// What was typed behind a key that waits for its answer.
    var heldText = ""
    /// Whether the search has gone on for long enough to say so.
    var isSlow = false
    let excerpts = Excerpts()

    /// Whether the keys are in the filters or the saved searches, and not in the field.
    var isInMenu: Bool { filter != nil || savedSearches != nil }
}

/// What Tab can take.
enum Choice: Equatable {
    case suggestion(SearchSuggestion)
    case wayOut(SearchWayOut)

    var suggestion: SearchSuggestion? {
        if case .suggestion(let suggestion) = self { suggestion } else { nil }
    }

    var action: SearchAction {
        switch self {
        case .suggestion(let suggestion): .pickedSuggestion(suggestion)
        case .wayOut(let wayOut): .pickedWayOut(wayOut)
        }
    }
}

extension SearchSession {
    /// In the order in which Shift-Tab goes through them. Ways out come first unless a word is being typed.
    var choices: [Choice] {
        let suggested = suggestions.flatMap(\.suggestions).map(Choice.suggestion)
        let ways = waysOut.map(Choice.wayOut)
        return text.last?.isWhitespace == false ? suggested + ways : ways + suggested
    }

    /// None while the results are for another query than the field's.
    var waysOut: [SearchWayOut] { awaitsSubmit || failure != nil ? [] : results.waysOut }

    /// Nil while the results are for another query than the field's.
    var correction: SearchCorrection? { awaitsSubmit || failure != nil ? nil : results.correction }

    /// What the keys for tokens act on: the selected ones, or else the last.
    var targetTokens: [SearchToken] { selectedTokens.isEmpty ? tokens.suffix(1) : selectedTokens }

    var filterValues: [SearchFacet.Value] { facets.flatMap(\.values) }

    var histograms: [SearchFacet.ID: Histogram] {
        facets.reduce(into: [:]) { $0[$1.id] = histogram(of: $1.field) }
    }

    var hasFacets: Bool { facets.contains { !$0.values.isEmpty } || !histograms.isEmpty }

    var failure: (any Error)? {
        if case .failed(let error) = status { error } else { nil }
    }
}
