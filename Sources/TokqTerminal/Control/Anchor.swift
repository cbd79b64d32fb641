import TokenSearch

/// What is highlighted, by identity, so that the highlights stay on it when the records change.
@MainActor
struct Anchor {
    /// The results of another query have nothing to do with these highlights.
    private let query: String
    private let row: Int
    private let line: Int
    private let record: AnyHashable?
    private let suggestion: SearchSuggestion.ID?

    init<Record>(_ view: ViewState, in session: SearchSession<Record>) {
        let list = ResultList(session)
        query = session.results.query.description
        row = view.row
        line = list.line(ofRow: row)
        record = row < list.rowCount ? list.record(atRow: row).flatMap(Self.id) : nil
        // Until the user moves it, the highlight means "the best one", whichever that becomes.
        suggestion = view.choice > 0 ? session.choices.nearest(view.choice)?.suggestion?.id : nil
    }

    func restore<Record>(_ view: inout ViewState, in session: SearchSession<Record>) {
        guard session.results.query.description == query else { return }
        if let suggestion, let index = session.choices.firstIndex(where: { $0.suggestion?.id == suggestion })
        {
            view.choice = index
        }
        let list = ResultList(session)
        guard let record, view.row == row, let moved = list.firstRow(where: { Self.id(of: $0) == record })
        else { return }
        view.row = moved
        // A list that is scrolled stands still. One that shows its start shows what arrives there.
        if view.top > 0 { view.top = max(view.top + list.line(ofRow: moved) - line, 0) }
    }

    private static func id(of record: Any) -> AnyHashable? {
        func id(of record: some Identifiable) -> AnyHashable { record.id }
        return (record as? any Identifiable).map { id(of: $0) }
    }
}
