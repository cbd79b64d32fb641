import TokenSearch
import TokqTable

extension Scene {
    /// Each saved search with what it asks for, after a row that saves the present one.
    func lines(of menu: SavedSearchMenu) -> [Line] {
        let items = session.savedSearchItems
        let title = Line(" " + session.configuration.environment.strings(.savedSearches), theme.accent)
        guard !items.isEmpty else {
            return [title, Line("   None yet. Search for something, then save it here.", theme.quiet)]
        }
        let highlighted = min(menu.index, items.count - 1)
        let names = items.map { item in
            if case .saved(let search) = item { Line(search.name.head) } else { Line("+ Save this search") }
        }
        let nameWidth = min(names.map(\.width).max() ?? 0, width / 2)
        let rows = items.enumerated().map { index, item in
            var line = names[index].fitted(to: nameWidth)
            if index == highlighted, let name = menu.name {
                let typed = Line(String(name.suffix(width)))
                line = Line("Name: ", theme.quiet) + typed.scrolled(by: typed.width - width + 12)
                line += Line("▏", theme.accent)
            } else if case .saved(let search) = item {
                line += Line("  " + session.label(for: search).head, theme.quiet)
            }
            return theme.row(line, width: width - 1, isHighlighted: index == highlighted)
        }
        return (layout.hasHeader ? [title] : []) + rows.dropFirst(max(highlighted + 1 - layout.rowCount, 0))
    }

    func hints(for menu: SavedSearchMenu) -> [(key: String, action: String)] {
        guard menu.name == nil else { return [("Enter", "save"), ("Esc", "cancel")] }
        return switch session.savedSearchItems.nearest(menu.index) {
        case .new: [("Enter", "name it"), ("↑↓", "move"), ("Esc", "back")]
        case .saved:
            [("Enter", "open"), ("^R", "rename"), ("Del", "remove"), ("↑↓", "move"), ("Esc", "back")]
        case nil: [("Esc", "back")]
        }
    }
}
