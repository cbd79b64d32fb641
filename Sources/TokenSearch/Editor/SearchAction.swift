/// Something that happened to a search field. Each is one undo step.
///
/// Offsets into the text are in UTF-16. A *position* counts one for each token and then goes on through
/// the text, as `UISearchTextField` does.
public enum SearchAction: Hashable, Sendable {
    /// Where an arrow key, Home or End takes the caret.
    public enum Motion: Hashable, Sendable {
        /// One character or token back or on.
        case left, right
        /// One word or token back or on.
        case wordLeft, wordRight
        /// To before the first token, or to after the text.
        case start, end
    }

    // MARK: From a keyboard

    /// Text was typed in place of the selection.
    case typed(String)
    /// Deletes the selection or the character before the caret, or selects the token there.
    case pressedBackspace
    /// Deletes the selection or the character after the caret, or selects the token there.
    case pressedDelete
    /// Deletes the word or the token before the caret.
    case pressedDeleteWord
    /// Deletes all before the caret.
    case pressedDeleteToStart
    /// Confirms marked text if there is any. Else it finishes the term being typed, and submits.
    case pressedReturn
    /// Moves the caret, or extends the selection.
    case moved(Motion, extending: Bool = false)

    // MARK: From a system field, which edits itself

    /// The field now holds this text, these tokens, or both.
    ///
    /// `caret` and `marked`, the range that an input method is composing, are offsets into `text`.
    /// Pass false for `isTyping` after the system's Undo, so that the text does not become a token again.
    case changed(
        text: String? = nil, tokens: [SearchToken]? = nil, caret: Int? = nil, marked: Range<Int>? = nil,
        isTyping: Bool = true)
    /// The selection is now this range of positions.
    case selected(Range<Int>)

    // MARK: From taps and menus

    /// A suggestion was picked.
    case pickedSuggestion(SearchSuggestion)
    /// A way out of an empty result was picked.
    case pickedWayOut(SearchWayOut)
    /// Adds a token, or removes the one that means the same, as a filter menu does.
    case toggledToken(SearchToken)
    /// Turns a token into its complement, or back.
    case negatedToken(SearchToken.ID)
    /// Turns a token back into text, for editing.
    case openedToken(SearchToken.ID)
    /// Plain text, or the JSON of a ``SearchClipping``, was pasted or dropped.
    case pasted(String)
    /// Deletes what ``SearchSession/copy()`` copies.
    case cut
    /// Removes the text and the tokens that the user may delete.
    case cleared
    /// Takes back the last change.
    case undid
    /// Makes an undone change again.
    case redid

    // MARK: From the app, which may remove any token

    /// Adds a token at an index, or last. If one that means the same is there, nothing happens.
    case insertedToken(SearchToken, at: Int? = nil)
    /// Removes a token, even a pinned one.
    case removedToken(SearchToken.ID)
    /// Puts a token in another's place. It takes over that one's id.
    case replacedToken(SearchToken.ID, with: SearchToken)
    /// Moves a token so that it ends up at an index.
    case movedToken(SearchToken.ID, to: Int)
    /// Pins or unpins a token.
    case pinnedToken(SearchToken.ID, Bool = true)
    /// Replaces all but the pinned tokens with a query, whose terms become tokens.
    case enteredQuery(String)
}

/// What turns typed text into a token.
public struct SearchTriggers: OptionSet, Hashable, Sendable {
    /// The bits of the set.
    public let rawValue: Int

    /// Creates a set from its bits.
    public init(rawValue: Int) { self.rawValue = rawValue }

    /// Picking a suggestion. Without this, picking enters the token's text.
    public static let suggestion = SearchTriggers(rawValue: 1 << 0)
    /// A complete term such as `year:>2000`, then a space or Return.
    public static let term = SearchTriggers(rawValue: 1 << 1)
    /// `#`, which lists the tokens.
    public static let marker = SearchTriggers(rawValue: 1 << 2)
    /// One of the known words, then a space or Return.
    public static let knownWord = SearchTriggers(rawValue: 1 << 3)
    /// Any words, then a comma.
    public static let separator = SearchTriggers(rawValue: 1 << 4)
    /// Two or more letters that begin exactly one preset or enum case.
    public static let uniquePrefix = SearchTriggers(rawValue: 1 << 5)

    /// Suggestions, complete terms and the marker.
    public static let standard: SearchTriggers = [.suggestion, .term, .marker]
}
