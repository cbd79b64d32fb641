import Foundation

/// Tokens and text on their way through the clipboard or a drag. Offer both forms; paste takes either.
public struct SearchClipping: Hashable, Sendable {
    /// The uniform type identifier under which to offer ``json``.
    public static let typeIdentifier = "org.swift-token-search.clipping"

    private struct Stored: Codable {
        var format = SearchClipping.typeIdentifier
        var version = 1
        var tokens: [SearchToken]
        var text: String
    }

    /// The tokens. None is pinned, since a pin belongs to the field that it was set in.
    public let tokens: [SearchToken]
    /// The text after the tokens.
    public let typedText: String

    init(tokens: [SearchToken], text: String) {
        typedText = text
        self.tokens = tokens.map { token in
            var token = token
            token.isPinned = false
            return token
        }
    }

    /// Fails for anything but the JSON of a clipping in a version that this release knows.
    public init?(json: String) {
        guard json.utf8.first == UInt8(ascii: "{"),
            let stored = try? JSONDecoder().decode(Stored.self, from: Data(json.utf8)),
            stored.format == Self.typeIdentifier, stored.version == 1
        else { return nil }
        self.init(tokens: stored.tokens, text: stored.text)
    }

    /// The query text, for any app.
    public var text: String {
        (tokens.map { $0.canonicalQuery.isEmpty ? "(\($0.query))" : $0.term.descriptionAsPart }
            + (typedText.isEmpty ? [] : [typedText])).joined(separator: " ")
    }

    /// Versioned JSON that keeps labels, icons, colours and payloads.
    public var json: String {
        let encoder = JSONEncoder()
        encoder.outputFormatting = .sortedKeys
        return (try? encoder.encode(Stored(tokens: tokens, text: typedText))).map { String(utf8: $0) } ?? text
    }
}
