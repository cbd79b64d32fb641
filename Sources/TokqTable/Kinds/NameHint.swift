/// What a column's name says about its values, where they do not say it themselves.
enum NameHint {
    /// People search these by a part, however often they repeat.
    case prose
    /// People pick these from a list, even before any repeats.
    case choice
    /// Numbers here may be dates.
    case date

    init?(_ column: Column) {
        switch column.field.lowercased() {
        case "name", "title", "description", "summary", "subject", "message", "text", "body", "comment",
            "comments", "note", "notes":
            self = .prose
        case "category", "kind", "type", "status", "genre", "country", "continent", "region", "timezone",
            "language", "currency", "department", "priority", "level":
            self = .choice
        case "date", "day", "timestamp", "created", "updated":
            self = .date
        case let name where name.hasSuffix("_date") || name.hasSuffix("_at"):
            self = .date
        default: return nil
        }
    }
}
