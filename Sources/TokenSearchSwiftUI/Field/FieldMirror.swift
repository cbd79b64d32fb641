import TokenSearch
import TokenSearchFieldSupport

/// What SwiftUI's bindings get and set. It needs no SwiftUI itself, so it is tested everywhere.
///
/// SwiftUI may not show a change that is made inside a binding's own setter. So when the session makes
/// something else of an edit, the mirror first agrees with the field, and writes back one turn later.
@MainActor
final class FieldMirror {
    typealias Scheduler = @MainActor (@escaping @MainActor () -> Void) -> Void

    /// Called when the getters change without the session having changed.
    var onWriteBack: @MainActor () -> Void = {}

    private let session: any FieldSession
    private let nextTurn: Scheduler
    /// What the field shows, while that is not yet what the session holds.
    private var echo: (text: String, tokens: [SearchToken])?
    /// The text that the last write-back replaced, and what with. A key may still arrive on top of the old.
    private var replaced: (old: String, new: String, tokens: [SearchToken])?
    private var ignoresSubmit = false

    init(_ session: any FieldSession, nextTurn: @escaping Scheduler = { work in Task { work() } }) {
        self.session = session
        self.nextTurn = nextTurn
    }

    var text: String {
        get { echo?.text ?? session.text }
        set {
            guard newValue != text else { return }
            let shown = (newValue, tokens)
            if let picked = session.allSuggestions.first(where: { completion(for: $0) == newValue }) {
                // SwiftUI submits after a completion, but whether a pick submits is for the session to say.
                ignoresSubmit = true
                session.send(.pickedSuggestion(picked))
            } else {
                let typed = String(newValue.unicodeScalars.filter { $0 != Self.completionMark })
                let edit = TextEdit(from: base(of: typed), to: typed)
                let (text, caret) = edit.applied(to: session.text)
                session.send(.changed(text: text, caret: caret))
            }
            writeBack(over: shown)
        }
    }

    var tokens: [SearchToken] {
        get { echo?.tokens ?? session.tokens }
        set {
            guard newValue != tokens else { return }
            let shown = (text, newValue)
            // The field cannot have deleted a token that it has not shown yet.
            let seen = Set((tokens + newValue).map(\.id))
            session.send(.changed(tokens: newValue + session.tokens.filter { !seen.contains($0.id) }))
            writeBack(over: shown)
        }
    }

    func submit() {
        if !ignoresSubmit { session.send(.pressedReturn) }
    }

    /// Follows a system on which search ends whenever the field loses the focus, as on macOS.
    /// A click on a result must not clear the query there.
    func setFocusedOrDismiss(_ isActive: Bool) {
        if isActive || !session.text.isEmpty || !session.tokens.isEmpty {
            session.isFocused = isActive
        } else {
            session.isPresented = false
        }
    }

    // MARK: Completions

    /// An invisible character that no keyboard types, which tells a pick from the same text typed by hand.
    private static let completionMark: Unicode.Scalar = "\u{2063}"

    /// The string for `searchCompletion`. When the field is set to it, the suggestion is picked.
    func completion(for suggestion: SearchSuggestion) -> String {
        let twins = session.allSuggestions.filter { $0.text == suggestion.text }
        let place = twins.firstIndex { $0.id == suggestion.id } ?? 0
        return suggestion.text + String(repeating: String(Self.completionMark), count: place + 1)
    }

    // MARK: Writing back

    /// The text that the field held before it was edited into `typed`.
    private func base(of typed: String) -> String {
        if let echo { return echo.text }
        guard let replaced, replaced.new == session.text, replaced.tokens == session.tokens,
            typed.hasPrefix(replaced.old), !replaced.new.hasPrefix(replaced.old)
        else { return session.text }
        return replaced.old
    }

    private func writeBack(over shown: (text: String, tokens: [SearchToken])) {
        replaced = nil
        echo = shown.text == session.text && shown.tokens == session.tokens ? nil : shown
        guard echo != nil || ignoresSubmit else { return }
        nextTurn { [weak self] in
            guard let self else { return }
            ignoresSubmit = false
            guard let shown = echo else { return }
            (echo, replaced) = (nil, (shown.text, session.text, session.tokens))
            onWriteBack()
        }
    }
}
