import TokenSearch
import TokenSearchFieldSupport

/// What SwiftUI's bindings get and set. It needs no SwiftUI itself, so it is tested everywhere.
///
/// SwiftUI may not show a change that is made inside a binding's own setter. So when the session makes
/// something else of an edit, the mirror first agrees with the field, and writes back one turn later.
@MainActor
final class FieldMirror {
    typealias Scheduler = @MainActor (@escaping @MainActor () -> Void) -> Void

    private struct Contents: Equatable {
        var text: String
        var tokens: [SearchToken]
    }

    /// A change to the field that the session has not been told of, because its meaning is not clear yet.
    private enum Held {
        /// The text was emptied: by the user, or to make way for a token completion.
        case clearing
        /// The field shows a text completion, which may be only highlighted.
        case highlighted(SearchSuggestion)
    }

    /// macOS may write a text completion to the field when it is only highlighted. Choosing one submits.
    #if os(macOS)
    var picksOnSubmit = true
    #else
    var picksOnSubmit = false
    #endif

    private let session: any FieldSession
    private let nextTurn: Scheduler
    private let onWriteBack: @MainActor () -> Void
    /// What the field shows, while that is not yet what the session holds.
    private var echo: Contents?
    /// The text that the last write-back replaced, and what with. A key may still arrive on top of the old.
    private var replaced: (old: String, new: Contents)?
    private var held: Held?
    /// True for the rest of the turn in which a completion was picked.
    private var justPicked = false

    /// `onWriteBack` is called when the getters change without the session having changed.
    init(
        _ session: any FieldSession, nextTurn: @escaping Scheduler = { work in Task { work() } },
        onWriteBack: @escaping @MainActor () -> Void
    ) {
        self.session = session
        self.nextTurn = nextTurn
        self.onWriteBack = onWriteBack
    }

    var text: String {
        get { echo?.text ?? session.text }
        set {
            guard newValue != text else { return }
            let shown = Contents(text: newValue, tokens: tokens)
            let offered = session.allSuggestions
            if let suggestion = offered.first(where: { completion(for: $0) == newValue }) {
                if picksOnSubmit { return hold(.highlighted(suggestion), showing: shown) }
                pick(suggestion)
            } else if newValue.isEmpty, justPicked {
                // The system empties the text after a token completion. The session knows which words stay.
            } else if newValue.isEmpty, offered.contains(where: { $0.token != nil }) {
                hold(.clearing, showing: shown)
                return nextTurn { [weak self] in self?.finishClearing() }
            } else {
                sendEdit(to: newValue)
            }
            writeBack(over: shown)
        }
    }

    var tokens: [SearchToken] {
        get { echo?.tokens ?? session.tokens }
        set {
            guard newValue != tokens else { return }
            let shown = Contents(text: text, tokens: newValue)
            let added = newValue.dropFirst(tokens.count).first
            if let added, let suggestion = session.allSuggestions.first(where: { $0.token == added }) {
                pick(suggestion)
            } else {
                // The field cannot have deleted a token that it has not shown yet.
                let seen = Set((tokens + newValue).map(\.id))
                finishClearing()
                session.send(.changed(tokens: newValue + session.tokens.filter { !seen.contains($0.id) }))
            }
            writeBack(over: shown)
        }
    }

    func submit() {
        finishClearing()
        if case .highlighted(let suggestion) = held, let shown = echo {
            pick(suggestion)
            writeBack(over: shown)
        }
        // SwiftUI submits after a completion, but whether a pick submits is for the session to say.
        if !justPicked { session.send(.pressedReturn) }
    }

    /// Follows a system on which search ends whenever the field loses the focus, as on macOS.
    /// A click on a result must not clear the query there.
    func setFocusedOrDismiss(_ isActive: Bool) {
        finishClearing()
        if isActive || !session.text.isEmpty || !session.tokens.isEmpty {
            session.isFocused = isActive
        } else {
            session.isPresented = false
        }
    }

    private func sendEdit(to newText: String) {
        finishClearing()
        if case .highlighted(let suggestion) = held {
            // Typing on after a completion accepts it. Any other text takes its place.
            if newText.unicodeScalars.contains(Self.completionMark) {
                pick(suggestion)
            } else {
                dropHighlight()
            }
        }
        let typed = Self.unmarked(newText)
        let edit = TextEdit(from: Self.unmarked(base(of: typed)), to: typed)
        let (text, caret) = edit.applied(to: session.text)
        session.send(.changed(text: text, caret: caret))
    }

    // MARK: Completions

    /// An invisible character that no keyboard types, which tells a pick from the same text typed by hand.
    private static let completionMark: Unicode.Scalar = "\u{2063}"

    private static func unmarked(_ text: String) -> String {
        String(text.unicodeScalars.filter { $0 != completionMark })
    }

    /// The string for `searchCompletion`. It is the suggestion's label and detail, because tvOS shows it.
    func completion(for suggestion: SearchSuggestion) -> String {
        let twins = session.allSuggestions.filter { $0.detailedLabel == suggestion.detailedLabel }
        let place = twins.firstIndex { $0.id == suggestion.id } ?? 0
        return suggestion.detailedLabel + String(repeating: String(Self.completionMark), count: place + 1)
    }

    /// Takes a highlighted completion out of the field.
    func dropHighlight() {
        guard case .highlighted = held else { return }
        held = nil
        echo = nil
    }

    private func hold(_ change: Held, showing shown: Contents) {
        held = change
        echo = shown
    }

    private func pick(_ suggestion: SearchSuggestion) {
        held = nil
        justPicked = true
        session.send(.pickedSuggestion(suggestion))
    }

    private func finishClearing() {
        guard case .clearing = held, let shown = echo else { return }
        held = nil
        session.send(.changed(text: "", caret: 0))
        writeBack(over: shown)
    }

    // MARK: Writing back

    private var sessionContents: Contents { Contents(text: session.text, tokens: session.tokens) }

    /// The text that the field held before it was edited into `typed`.
    private func base(of typed: String) -> String {
        if let echo { return echo.text }
        guard let replaced, replaced.new == sessionContents else { return session.text }
        let missedWriteBack = typed.hasPrefix(replaced.old) && !replaced.new.text.hasPrefix(replaced.old)
        return missedWriteBack ? replaced.old : session.text
    }

    private func writeBack(over shown: Contents) {
        replaced = nil
        echo = shown == sessionContents ? nil : shown
        guard echo != nil || justPicked else { return }
        nextTurn { [weak self] in
            guard let self else { return }
            justPicked = false
            guard let shown = echo, held == nil else { return }
            echo = nil
            replaced = (shown.text, sessionContents)
            onWriteBack()
        }
    }
}
