import TokenSearch

/// Finds the stretch of a long value that is worth drawing, and remembers it until the results change.
///
/// Looking through a screenful of long values is too slow to do for each frame.
final class Excerpts {
    private struct Key: Hashable {
        let field: String
        let bytes: [UInt8]
    }

    private static let searchedBytes = 20_000
    private static let capacity = 512
    private var found: [Key: String] = [:]

    func removeAll() { found = [:] }

    /// The value's head, unless its first match lies beyond that. Then it is the text around that match.
    func excerpt<Record>(of value: String, field: String, in results: SearchResults<Record>) -> String {
        let head = value.head
        guard head.utf8.count < value.utf8.count else { return value }
        let key = Key(field: field, bytes: Array(value.utf8.prefix(Self.searchedBytes)))
        if let excerpt = found[key] { return excerpt }

        var excerpt = head
        let text = String(decoding: key.bytes, as: UTF8.self)
        if results.highlights(in: head, field: field).isEmpty,
            let match = results.highlights(in: text, field: field).first
        {
            let before = text.unicodeScalars[..<match.lowerBound].suffix(400)
            excerpt = "…" + text[before.startIndex...].head
        }
        if found.count == Self.capacity { removeAll() }
        found[key] = excerpt
        return excerpt
    }
}
