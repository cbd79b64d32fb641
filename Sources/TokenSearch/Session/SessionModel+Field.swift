// The steps of `update` that follow from what the user or the app did to the field.

extension SessionModel {
    /// The tokens and the text as one query.
    var query: SearchQuery {
        do {
            return SearchQuery(try parse(caret: nil).term)
        } catch {
            return SearchQuery(.everything, warnings: [error])
        }
    }

    /// With a selection, suggestions are for the end of the text, where a picked one goes.
    var typingCaret: Int { editor.state.caret ?? editor.state.text.length }

    /// The field's contents, if suggestions are to be shown for them.
    var inputForSuggestions: ParsedInput? {
        guard !isJustSubmitted, let parsed = try? parse(caret: typingCaret) else { return nil }
        return configuration.suggestions.applies(to: parsed) ? parsed : nil
    }

    private func parse(caret: Int?) throws(SearchWarning) -> ParsedInput {
        try ParsedInput(
            editor.state.contents, caret: caret, catalog: maker.catalog, environment: maker.environment)
    }

    mutating func act(_ action: SearchAction) {
        let before = editor.state
        let wasMarked = editor.marked
        editor.update(action)
        let field = editor.state
        let isSubmit = action.submits(whileComposing: wasMarked != nil)
        outcome.change?.isSubmit = isSubmit
        guard field != before || editor.marked != wasMarked || isSubmit else { return }

        if field.text != before.text, !field.text.isEmpty, action.comesFromKeyboard {
            isPresented = true
            isFocused = true
        }
        if field.contents != before.contents || isSubmit { isJustSubmitted = isSubmit }
        if isSubmit { outcome.effects.append(.remember(query)) }
        if isSubmit || field.contents.isBlank || action.searchesAtOnce { submitted = field.contents }

        let tokensChanged = field.tokens != before.tokens
        if tokensChanged || isJustSubmitted { clearSuggestions() }
        // Undo can bring back a token that was unavailable then and is not now.
        if tokensChanged, field.tokens.contains(where: { !$0.isValid }) { checksTokens = true }

        let isTyping = !tokensChanged && !isSubmit && !field.text.isEmpty
        // Search again even if only a label changed, to restore the suggestions cleared above.
        let isForced = (tokensChanged && configuration.mode == .asYouType) || (isSubmit && status.isFailure)
        let isSearching = search(after: isTyping ? configuration.debounce : 0, evenIfSame: isForced)
        let sentence = strings.sentence(from: before, to: field)
        if isSearching, tokensChanged {
            pendingAnnouncement = sentence
        } else {
            outcome.change?.announcement = sentence
        }
    }

    mutating func dismiss() {
        editor.reset()
        isPresented = false
        isFocused = false
        scopeID = nil
        submitted = editor.state.contents
        isJustSubmitted = false
        pendingAnnouncement = nil
        clearSuggestions()
        search(evenIfSame: true)
    }

    mutating func chooseScope(_ id: SearchScope.ID?) {
        let old = scope
        scopeID = id
        guard let scope, scope != old else {
            outcome.change = nil
            return
        }
        pendingAnnouncement = strings(.scopeChanged, scope.label)
        search(evenIfSame: true)
    }

    mutating func restore(_ state: SearchState) {
        editor = Editor(rules: editor.rules, state: state.field(maker: maker))
        isPresented = state.stored.isPresented
        isFocused = state.stored.isFocused
        scopeID = state.stored.scope
        submitted = editor.state.contents
        isJustSubmitted = false
        checksTokens = true
        configuration.sort = state.stored.sort.flatMap {
            backend.catalog.field(named: $0.field) == nil ? nil : $0
        }
        reconfigure()
    }

    mutating func reconfigure() {
        outcome.change?.parts.insert(.configuration)
        updateRules()
        search(evenIfSame: true, keepingPages: true)
    }

    mutating func updateRules() {
        editor.rules = Editor.Rules(
            maker: TokenMaker(
                catalog: backend.catalog, environment: configuration.environment, entities: maker.entities),
            triggers: configuration.triggers, knownWords: KnownWords(configuration.knownWords + loadedWords),
            allowsDeletingTokens: configuration.allowsDeletingTokens,
            allowsCopyingTokens: configuration.allowsCopyingTokens)
    }

    private mutating func clearSuggestions() {
        builtInSuggestions = []
        providedSuggestions = [:]
    }
}

extension SearchAction {
    fileprivate func submits(whileComposing: Bool) -> Bool {
        switch self {
        case .pressedReturn: !whileComposing
        case .pickedSuggestion(let picked):
            picked.kind == .recent || picked.kind == .completion || picked.savedSearchID != nil
        default: false
        }
    }

    fileprivate var comesFromKeyboard: Bool {
        switch self {
        case .typed, .changed, .pasted: true
        default: false
        }
    }

    /// These are themselves requests for results, so they do not wait for a submit.
    fileprivate var searchesAtOnce: Bool {
        switch self {
        case .cleared, .pickedWayOut, .toggledToken, .enteredQuery: true
        default: false
        }
    }
}
