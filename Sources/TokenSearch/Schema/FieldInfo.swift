/// What a field holds.
public enum SearchFieldKind: String, CaseIterable, Codable, Sendable {
    /// Free text, such as a title.
    case text
    /// One value out of many that repeat, such as a country.
    case category
    /// Any number of values that repeat, such as genres.
    case tags
    /// A number, which queries compare and take ranges of, as in `year:1990..1999`.
    case number
    /// A point in time.
    case date
    /// Yes or no, as in `unread:yes` or `is:unread`.
    case flag

    /// Whether the values are strings. Dates and flags are held as numbers.
    package var holdsText: Bool { self == .text || isChoice }
    package var isChoice: Bool { self == .category || self == .tags }
}

/// Where typed text has to stand in a field's value.
public enum SearchMatching: Sendable {
    /// Anywhere in the value, also inside a word.
    case substring
    /// At the start of a word.
    case wordPrefix
    /// At the start of the value.
    case prefix
}

/// How tokens of one field combine when they stand side by side.
public enum SearchSiblingRule: Sendable {
    /// A record needs one of the values. The default for a category.
    case anyOf
    /// A record needs all of the values. The default for tags.
    case allOf
}

/// A field without the closure that reads it, so that most code need not be generic.
package struct FieldInfo: Sendable {
    /// A value that the app declared, with an enum.
    package struct Choice: Sendable {
        package var value: String
        package var label: String
        var icon: String?
        var color: SearchColor?
        var foldedValue: [UInt8]
        var foldedLabel: [UInt8]

        init(_ source: some SearchValue) {
            (value, label) = (source.searchValue, source.searchLabel)
            (icon, color) = (source.searchIcon, source.searchColor)
            (foldedValue, foldedLabel) = (TextNormalizer.fold(value), TextNormalizer.fold(label))
        }

        func bestPlace(of pattern: TextPattern) -> TextPattern.Place? {
            [pattern.bestPlace(in: foldedLabel), pattern.bestPlace(in: foldedValue)].compactMap { $0 }.min()
        }
    }

    /// Kept apart, since fields are copied often and each of these would be retained.
    private struct Details {
        let name: String
        let printedName: String
        let label: String
        let icon: String?
        let color: SearchColor?
        var aliases: [String] = []
        var unit: SearchUnit?
        var extremes: (least: [String], greatest: [String]) = ([], [])
        var pathSeparator: String?
    }

    @Indirect private var details: Details
    package internal(set) var kind: SearchFieldKind
    package var choices: [Choice] = []
    package var place = TextPattern.Place.anywhere
    package var isAnyOf: Bool
    package var isSearched: Bool
    /// Whether a forgiving search compares a typed number with this number field.
    var matchesNumbers = true
    package var transliterates = false
    /// Whether the values are stored forms of an ``Entity``.
    package var isEntity = false
    /// Whether the numbers are stored coordinates.
    package var isLocation = false
    /// Whether the numbers are compared and sorted without their signs.
    package var comparesBySize = false
    /// How much a match counts, if the app has said so.
    package var weight: Double?
    /// Whether a date without a year or a week is the next one; nil to go by the field's name.
    var looksAhead: Bool?
    /// Set by the catalog of a forgiving schema, since the index then keeps more of the field.
    var isForgiving = false

    package var name: String { details.name }
    /// The name as queries spell it.
    package var printedName: String { details.printedName }
    package var label: String { details.label }
    var icon: String? { details.icon }
    var color: SearchColor? { details.color }
    var aliases: [String] {
        get { details.aliases }
        set { details.aliases = newValue }
    }
    package internal(set) var unit: SearchUnit? {
        get { details.unit }
        set { details.unit = newValue }
    }
    /// The app's words for the order with the least value first, and for the opposite.
    var extremes: (least: [String], greatest: [String]) {
        get { details.extremes }
        set { details.extremes = newValue }
    }
    /// Set for a hierarchy. It is empty if the field cannot be one.
    package var pathSeparator: String? {
        get { details.pathSeparator }
        set { details.pathSeparator = newValue }
    }

    init(_ name: String, _ kind: SearchFieldKind, label: String?, icon: String?, color: SearchColor?) {
        details = Details(
            name: name, printedName: Vocabulary.printed(name), label: label ?? name, icon: icon, color: color)
        self.kind = kind
        isAnyOf = kind == .category
        isSearched = kind.holdsText
    }

    var syntax: Vocabulary.Syntax {
        switch kind {
        case .text: .text
        case .category, .tags: .choice
        case .number, .date: .ordered
        case .flag: .flag
        }
    }

    func choice(_ value: String) -> Choice? {
        guard !choices.isEmpty else { return nil }
        let folded = TextNormalizer.fold(value)
        return choices.first { $0.foldedValue == folded }
    }
}
