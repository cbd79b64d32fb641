/// What a search field holds.
struct Contents: Equatable, Sendable {
    /// The last tokens, which came from the typing that is still going on.
    ///
    /// They and the text are read as one query. That is why `a:1 b:2 OR c:3` means the same typed as
    /// pasted, although its first terms were tokens before the `OR` came.
    struct Run: Equatable, Codable, Sendable {
        var count = 0
        /// Whether the run is one token that ends in an alternative, which further terms extend.
        var isOpen = false
    }

    var tokens: [SearchToken] = []
    var text = ""
    var run = Run()

    var isBlank: Bool { tokens.isEmpty && text.unicodeScalars.allSatisfy(\.isSpace) }
}
