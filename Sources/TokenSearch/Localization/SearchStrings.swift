import Foundation

/// The labels and messages that users see, and the words that phrases are read with. Each can be replaced.
///
/// A string marks the places of its arguments as `{0}`, `{1}` and so on.
public struct SearchStrings: Sendable {
    /// The strings in English.
    public static let english = SearchStrings(locale: Locale(identifier: "en"))
    /// The strings in Japanese.
    public static let japanese = SearchStrings(locale: Locale(identifier: "ja"))

    /// The BCP 47 tags of the built-in languages.
    public static let languages = Language.all.map(\.key)

    /// The locale in which numbers and dates are shown and read.
    public let locale: Locale
    /// Chooses among a string's plural forms. Set it for a language of your own.
    public var pluralRule: SearchPlural.Rule
    /// Whether the language is written from right to left. Set it for a language of your own.
    public var isRightToLeft: Bool
    /// Whether arguments are wrapped in Unicode's isolates wherever right-to-left text is involved, so that
    /// they cannot reorder the words around them. Turn it off for a display that does not know them.
    public var isolatesArguments = true

    @Indirect private(set) var language: Language
    /// The code of the locale's language, such as `de`.
    let languageCode: String
    private(set) var replacements: [Key: String] = [:]
    private var pluralReplacements: [Key: [SearchPlural: String]] = [:]
    private(set) var wordReplacements: [SearchPhraseRole: [String]] = [:]

    /// Creates the strings of a locale's language, or English ones if that language is not built in.
    public init(locale: Locale) {
        self.locale = locale
        let language = Language.matching(locale.identifier) ?? .english
        self.language = language
        languageCode = String(locale.identifier.prefix(while: \.isLetter))
        pluralRule = language.pluralRule
        isRightToLeft = language.isRightToLeft
    }

    /// The string for a key. Setting it also replaces the built-in plural forms.
    public subscript(key: Key) -> String {
        get { replacements[key] ?? language.strings[key] ?? key.name }
        set { replacements[key] = newValue }
    }

    /// One plural form of the string for a key. A form that is not set is the plain string.
    public subscript(key: Key, plural: SearchPlural) -> String {
        get {
            pluralReplacements[key]?[plural] ?? replacements[key] ?? language.plurals[key]?[plural]
                ?? self[key]
        }
        set { pluralReplacements[key, default: [:]][plural] = newValue }
    }

    /// The words that have a role in phrases.
    public subscript(words role: SearchPhraseRole) -> [String] {
        get { wordReplacements[role] ?? language.words(for: role) }
        set { wordReplacements[role] = newValue }
    }

    /// The string for a key, with its arguments filled in.
    public func callAsFunction(_ key: Key, _ arguments: String...) -> String {
        fill(self[key], with: arguments)
    }

    /// The string for a key in the plural form for `count`, with the formatted count filled in.
    public func callAsFunction(_ key: Key, count: Int) -> String {
        let form = self[key, pluralRule(Int(clamping: count.magnitude))]
        return form.replacingOccurrences(of: "{0}", with: number(count))
    }

    /// Says how many records match, as in "12 results".
    public func resultCount(_ count: Int) -> String {
        self(count == 0 ? .noResults : .results, count: count)
    }

    /// A count as the locale writes it, such as "6,204".
    public func number(_ count: Int) -> String { count.formatted(.number.locale(locale)) }

    /// Joins `parts` with a string that takes two arguments.
    func join(_ parts: [String], with key: Key) -> String {
        guard parts.count > 1 else { return parts.first ?? "" }
        // Isolates nest only 125 deep, so each part is isolated once and the joined text is not.
        return parts.dropFirst().reduce(isolated(parts[0])) {
            Self.substitute([$0, isolated($1)], in: self[key])
        }
    }

    /// `text` between the isolates FSI and PDI, if it or the language runs from right to left.
    func isolated(_ text: String) -> String {
        let isNeeded =
            isolatesArguments && (isRightToLeft || text.unicodeScalars.contains(where: \.isRightToLeft))
        return isNeeded ? "\u{2068}" + text + "\u{2069}" : text
    }

    private func fill(_ template: String, with arguments: [String]) -> String {
        Self.substitute(arguments.map(isolated), in: template)
    }

    /// Works in one pass, so that braces in an argument stay text.
    private static func substitute(_ arguments: [String], in template: String) -> String {
        let template = Array(template.utf8)
        var output: [UInt8] = []
        output.reserveCapacity(arguments.reduce(template.count) { $0 + $1.utf8.count })
        var position = 0
        while position < template.count {
            let isPlace =
                template[position] == UInt8(ascii: "{") && position + 2 < template.count
                && template[position + 2] == UInt8(ascii: "}")
            let number = isPlace ? Int(template[position + 1]) - Int(UInt8(ascii: "0")) : -1
            if arguments.indices.contains(number) {
                output += arguments[number].utf8
                position += 3
            } else {
                output.append(template[position])
                position += 1
            }
        }
        return String(utf8: output)
    }
}

extension Language {
    func words(for role: SearchPhraseRole) -> [String] {
        words[role]?.tableEntries ?? []
    }
}

extension String {
    /// The entries of a language's table, which has `|` between them.
    var tableEntries: [String] {
        split(separator: "|").map { $0.trimmingCharacters(in: .whitespacesAndNewlines) }
    }
}

extension Unicode.Scalar {
    /// Whether the scalar is in one of the blocks that Unicode sets aside for right-to-left scripts.
    fileprivate var isRightToLeft: Bool {
        switch value {
        case 0x0590...0x08FF, 0xFB1D...0xFDFF, 0xFE70...0xFEFC, 0x10800...0x10FFF, 0x1E800...0x1EFFF: true
        default: false
        }
    }
}
