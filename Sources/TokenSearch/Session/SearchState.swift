/// All that is needed to bring a search field back as it was, for state restoration.
public struct SearchState: Codable, Equatable, Sendable {
    struct Stored: Codable, Equatable, Sendable {
        var version = 1
        var tokens: [SearchToken]
        var text: String
        var run: Contents.Run
        var anchor, head: Int
        var scope: String?
        var sort: SearchSort?
        var isPresented, isFocused: Bool
    }

    let stored: Stored

    init(_ stored: Stored) { self.stored = stored }

    /// Reads a stored state, or throws a ``SearchError`` if a later release wrote it.
    public init(from decoder: any Decoder) throws {
        try StoredVersion.check("search state", in: decoder)
        stored = try Stored(from: decoder)
    }

    /// Writes the state with its format's version.
    public func encode(to encoder: any Encoder) throws { try stored.encode(to: encoder) }

    /// The field, with its tokens checked against today's schema.
    func field(maker: TokenMaker) -> FieldState {
        var field = FieldState()
        field.setTokens(stored.tokens.map(maker.adopt))
        field.setText(stored.text)
        field.select(from: stored.anchor, to: stored.head)
        let run = field.tokens.suffix(max(stored.run.count, 0))
        if run.count == stored.run.count, run.allSatisfy(\.isValid) { field.contents.run = stored.run }
        return field
    }
}

extension SearchSession {
    /// The field as it is now, to encode and to hand to ``restore(_:)`` later.
    public var state: SearchState {
        let field = model.editor.state
        return SearchState(
            .init(
                tokens: tokens, text: text, run: field.contents.run, anchor: field.anchor, head: field.head,
                scope: scope?.id, sort: configuration.sort, isPresented: isPresented, isFocused: isFocused))
    }
}
