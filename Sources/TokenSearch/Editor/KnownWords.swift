/// The words and phrases that become tokens when a space follows them.
struct KnownWords: Sendable {
    private let spellings: [String: String]
    /// The number of words in the longest phrase.
    let longest: Int

    init(_ phrases: [String]) {
        spellings = Dictionary(phrases.map { ($0.folded, $0) }.filter { !$0.0.isEmpty }) { first, _ in first }
        longest = spellings.keys.map { $0.split(separator: " ").count }.max() ?? 0
    }

    subscript(typed: String) -> String? { spellings.isEmpty ? nil : spellings[typed.folded] }
}
