/// The labels and messages that users see. Each can be replaced.
///
/// A string marks the places of its arguments as `{0}`, `{1}` and so on.
public struct SearchStrings: Sendable {
    /// The strings in English.
    public static let english = SearchStrings(isJapanese: false)
    /// The strings in Japanese.
    public static let japanese = SearchStrings(isJapanese: true)

    private let isJapanese: Bool
    private var replacements: [Key: String] = [:]

    private init(isJapanese: Bool) { self.isJapanese = isJapanese }

    /// The string for a key.
    public subscript(key: Key) -> String {
        get { replacements[key] ?? (isJapanese ? key.japanese : key.english) }
        set { replacements[key] = newValue }
    }

    /// The string for a key, with its arguments filled in.
    public func callAsFunction(_ key: Key, _ arguments: String...) -> String {
        // One pass, so that braces in an argument stay text.
        let template = Array(self[key].utf8)
        var (output, position) = ([UInt8](), 0)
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

    /// Says how many records match, as in "12 results".
    public func resultCount(_ count: Int) -> String {
        self(count == 0 ? .noResults : count == 1 ? .oneResult : .results, String(count))
    }

    /// Joins `parts` with a string that takes two arguments.
    func join(_ parts: [String], with key: Key) -> String {
        parts.dropFirst().reduce(parts.first ?? "") { self(key, $0, $1) }
    }
}
