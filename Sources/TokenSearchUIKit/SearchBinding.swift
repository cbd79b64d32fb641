#if canImport(UIKit) && !os(tvOS) && !os(watchOS)
import TokenSearch
import TokenSearchFieldSupport
import UIKit

/// Keeps a search controller, bar or text field and a session in step, for as long as it is kept.
///
/// Make one with `bind(to:suggestions:)`. From then on, change the text and the tokens through the session.
@MainActor
public final class SearchBinding {
    /// How a binding shows suggestions.
    public enum SuggestionStyle: Hashable, Sendable {
        /// The system's list or menu. iOS 15 has none, and shows chips.
        case system
        /// A row of coloured chips above the keyboard, which leaves the results visible.
        /// visionOS has no such place, and shows the system's.
        case chips
        /// Not at all, for an app that shows the session's suggestions itself.
        case hidden
    }

    /// The field's colours and font.
    public var style = SearchFieldStyle() {
        didSet {
            style.apply(to: field, replacing: oldValue)
            hasStaleTokens = true
            render()
        }
    }

    let session: any FieldSession
    let field: UISearchTextField
    let bar: UISearchBar?
    let controller: UISearchController?
    private let suggestions: SuggestionPresenter
    private let delegates: Delegates
    private var observation: SearchObservation?

    /// What the field held when it was last read or written.
    private var known = FieldContents()
    /// The session's presence when it was last shown. UIKit is told of changes only, so it is never fought.
    private var presence = (isPresented: false, isFocused: false)
    private var hasStaleTokens = false
    /// A scope bar that the app set up is left alone unless the session has scopes.
    private var ownsScopes = false
    /// True while one side is being told of the other, so that the echo is ignored.
    private var isSyncing = false

    init(
        _ session: any FieldSession, field: UISearchTextField, bar: UISearchBar? = nil,
        controller: UISearchController? = nil, suggestions style: SuggestionStyle
    ) {
        (field.delegate as? FieldDelegate)?.binding?.unbind()
        (self.session, self.field, self.bar, self.controller) = (session, field, bar, controller)
        suggestions = SuggestionPresenter(style, field: field, controller: controller) { [weak session] in
            session?.send(.pickedSuggestion($0))
        }
        delegates = Delegates(field: field, bar: bar, controller: controller)
        delegates.binding = self

        // Corrections and curly quotes would change what a query means.
        field.autocapitalizationType = .none
        field.autocorrectionType = .no
        field.smartQuotesType = .no
        field.smartDashesType = .no
        // Tokens alone are a query, too.
        field.enablesReturnKeyAutomatically = false
        if field.placeholder == nil { field.placeholder = session.configuration.environment.strings(.prompt) }

        observation = session.observe { [weak self] change in
            self?.render()
            if let sentence = change.announcement {
                UIAccessibility.post(notification: .announcement, argument: sentence)
            }
        }
        render(evenIfSame: true)
        if controller?.isActive == true { presentationChanged(true) }
        if field.isFirstResponder { focusChanged(true) }
    }

    /// Stops the syncing and gives the controls their own delegates back. The field keeps what it shows.
    public func unbind() {
        guard observation != nil else { return }
        observation = nil
        delegates.remove(from: field, bar: bar, controller: controller)
        suggestions.remove()
    }

    // MARK: From the field to the session

    /// Tells the session what the user changed, and shows what the session makes of it.
    func read() {
        sync {
            let (old, new) = (known, field.fieldContents)
            known = new
            let isEdited = !new.hasText(old.text) || new.marked != old.marked
            if isEdited || new.tokens != old.tokens {
                session.send(
                    .changed(
                        text: isEdited ? new.text : nil,
                        tokens: new.tokens == old.tokens ? nil : new.tokens.compactMap { $0 },
                        caret: new.caret, marked: new.marked, isTyping: !isUndoing))
            }
            if let selection = new.selection, selection != session.selection,
                new.holdsTheSame(as: session.fieldContents)
            {
                session.send(.selected(selection))
            }
        }
        render(evenIfSame: true)
    }

    /// For events that UIKit sends in the middle of its own work, when writing to the field is not safe.
    func readSoon() {
        guard !isSyncing else { return }
        Task { [weak self] in self?.read() }
    }

    func selectionChanged() {
        if field.fieldContents.holdsTheSame(as: known) { read() } else { readSoon() }
    }

    func focusChanged(_ isFocused: Bool) {
        guard observation != nil else { return }
        guard !isSyncing else {
            // Presenting from code may focus the field as well.
            Task { [weak self] in self.map { $0.focusChanged($0.field.isFirstResponder) } }
            return
        }
        presence = (presence.isPresented || isFocused, isFocused)
        session.isFocused = isFocused
    }

    func presentationChanged(_ isPresented: Bool) {
        guard !isSyncing else { return }
        presence.isPresented = isPresented
        session.isPresented = isPresented
    }

    func send(_ action: SearchAction) {
        read()
        session.send(action)
    }

    func pick(_ item: Any?) {
        guard let suggestion = item as? SearchSuggestion else { return }
        send(.pickedSuggestion(suggestion))
        // UIKit drops its suggestions once this returns.
        readSoon()
    }

    func chooseScope(at index: Int) {
        let scopes = session.configuration.scopes
        if scopes.indices.contains(index) { session.scope = scopes[index] }
    }

    // MARK: From the session to the field

    func systemToken(for token: SearchToken) -> UISearchToken {
        let shown = UISearchToken(icon: style.icon(for: token), text: session.label(for: token))
        shown.representedObject = token
        return shown
    }

    private func render(evenIfSame: Bool = false) {
        sync {
            // Results may arrive between an edit and its event. They must not take the edit back.
            if evenIfSame || hasStaleTokens || !session.fieldContents.holdsTheSame(as: known)
                || field.fieldContents.holdsTheSame(as: known)
            {
                write(session.fieldContents)
            }
            field.allowsDeletingTokens = session.configuration.allowsDeletingTokens
            field.allowsCopyingTokens = session.configuration.allowsCopyingTokens
            showScopes()
            showPresence()
            suggestions.show(session.isFocused ? session.allSuggestions : [])
        }
    }

    private func write(_ wanted: FieldContents) {
        if field.markedTextRange != nil {
            // The session ends a composition only for something like a picked suggestion or a dismissal.
            guard known.marked?.isEmpty == false, wanted.marked == nil else { return }
            field.unmarkText()
        }
        let before = field.fieldContents
        if !before.hasText(wanted.text) { field.text = wanted.text }
        if hasStaleTokens || field.tokens.map(\.searchToken) != wanted.tokens {
            field.tokens = wanted.tokens.compactMap { $0.map(systemToken) }
        }
        if field.isFirstResponder {
            if let selection = wanted.selection, selection != field.fieldContents.selection {
                field.selectPositions(selection)
            }
            if !before.holdsTheSame(as: wanted), !isUndoing { registerUndo(restoring: before) }
        }
        (known, hasStaleTokens) = (field.fieldContents, false)
    }

    private func showScopes() {
        let scopes = session.configuration.scopes
        guard let bar, !scopes.isEmpty || ownsScopes else { return }
        ownsScopes = !scopes.isEmpty
        if bar.scopeButtonTitles != scopes.map(\.label) { bar.scopeButtonTitles = scopes.map(\.label) }
        bar.selectedScopeButtonIndex = scopes.firstIndex { $0 == session.scope } ?? 0
        // This also stops a search controller from showing the scopes by rules of its own.
        bar.showsScopeBar = session.showsScopes
    }

    private func showPresence() {
        let old = presence
        presence = (session.isPresented, session.isFocused)
        if presence.isPresented != old.isPresented { controller?.isActive = presence.isPresented }
        if presence.isFocused != old.isFocused {
            _ = presence.isFocused ? field.becomeFirstResponder() : field.resignFirstResponder()
        }
    }

    private func sync(_ work: () -> Void) {
        guard !isSyncing, observation != nil else { return }
        isSyncing = true
        work()
        isSyncing = false
    }

    // MARK: The system's Undo

    private var isUndoing: Bool { field.undoManager.map { $0.isUndoing || $0.isRedoing } ?? false }

    /// UIKit records only the user's own edits, so a write adds its own step.
    private func registerUndo(restoring contents: FieldContents) {
        // An undo manager does not retain its target, and the field retains this one.
        field.undoManager?.registerUndo(withTarget: delegates) { delegates in
            MainActor.assumeIsolated { delegates.binding?.restore(contents) }
        }
    }

    private func restore(_ contents: FieldContents) {
        registerUndo(restoring: field.fieldContents)
        session.send(
            .changed(
                text: contents.text, tokens: contents.tokens.compactMap { $0 }, caret: contents.caret,
                isTyping: false))
    }
}
#endif
