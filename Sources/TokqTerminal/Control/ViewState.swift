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
    /// The highlighted value while the keys are in the filters.
    var filter: Int?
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
}

/// What Tab can take.
enum Choice {
    case suggestion(SearchSuggestion)
    case wayOut(SearchWayOut)

    var action: SearchAction {
        switch self {
        case .suggestion(let suggestion): .pickedSuggestion(suggestion)
        case .wayOut(let wayOut): .pickedWayOut(wayOut)
        }
    }
}

extension SearchSession {
    /// In the order in which Shift-Tab goes through them.
    var choices: [Choice] {
        suggestions.flatMap(\.suggestions).map(Choice.suggestion) + waysOut.map(Choice.wayOut)
    }

    /// None while the results are for another query than the field's.
    var waysOut: [SearchWayOut] { awaitsSubmit || failure != nil ? [] : results.waysOut }

    /// The loaded records in the order of the screen.
    var listedRecords: [Record] {
        configuration.sectionField == nil ? results.records : sections.flatMap(\.records)
    }

    var filterValues: [SearchFacet.Value] { facets.flatMap(\.values) }

    var failure: (any Error)? {
        if case .failed(let error) = status { error } else { nil }
    }
}
