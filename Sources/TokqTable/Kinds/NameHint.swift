/// What a column's name says about its words, where a few rows cannot.
enum NameHint {
    /// People search these by a part, however often they repeat.
    case prose
    /// People pick these from a list, even before any repeats.
    case choice

    init?(_ column: Column) {
        switch column.field.lowercased() {
        case "name", "title", "description", "summary", "subject", "message", "text", "body", "comment",
            "comments", "note", "notes":
            self = .prose
        case "category", "kind", "type", "status", "genre", "country", "continent", "region", "timezone",
            "language", "currency", "department", "priority", "level":
            self = .choice
        default: return nil
        }
    }
}
