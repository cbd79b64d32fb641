/// A search field at work: it takes actions, runs searches off the main thread, and tells its observers.
///
/// Text and tokens change at once. Results follow, and an answer to an older query never shows.
@MainActor
public final class SearchSession<Record: Sendable> {
    /// Where the records are. Set it when they change, and the search runs again.
    public var backend: any SearchBackend<Record> {
        didSet {
            checksTokens = checksTokens || tokens.contains { !$0.isValid }
            reconfigure()
        }
    }

    /// The settings. A change takes effect at once.
    public var configuration: SearchConfiguration { didSet { reconfigure() } }

    /// The pages loaded so far. They stay while the next search runs, and if it fails.
    public internal(set) var results: SearchResults<Record>
    /// How the search stands.
    public internal(set) var status = SearchStatus.loading

    /// Whether searches also count ``facets``. A filter menu or a side panel turns this on.
    public var countsFacets = false { didSet { if countsFacets != oldValue { reconfigure() } } }

    var editor: Editor
    var presence = (isPresented: false, isFocused: false)
    var scopeID: SearchScope.ID?
    /// What was last submitted, and whether the field has been left alone since.
    var submitted: Contents
    var isJustSubmitted = false
    var recentQueries = Recents()
    var loadedWords: [String] = []
    var checksTokens = false
    /// What the last edit did, to be announced along with the number of results.
    var sentence: String?

    /// The search that the results answer or will answer, and whether it was its next page that failed.
    var input: SearchInput?
    var failedPage = false
    var builtInSuggestions: [SearchSuggestionSection] = []
    var providedSuggestions: [Int: SearchSuggestionSection] = [:]
    let tasks = (results: LatestTask(), suggestions: LatestTask(), words: LatestTask())
    var providerTasks: [LatestTask] = []

    private struct WeakObservation { weak var value: SearchObservation? }
    private var observations: [WeakObservation] = []

    /// Creates a session over a back end, and starts its first search.
    public init(
        _ backend: any SearchBackend<Record>, configuration: SearchConfiguration = SearchConfiguration()
    ) {
        (self.backend, self.configuration) = (backend, configuration)
        let maker = TokenMaker(catalog: backend.schema.catalog, environment: configuration.environment)
        var state = FieldState()
        state.setTokens(configuration.initialTokens.map(maker.adopt))
        editor = Editor(rules: .init(maker: maker), state: state)
        submitted = state.contents
        results = SearchResults(schema: backend.schema)
        reconfigure()
        if let load = configuration.loadKnownWords {
            tasks.words.start(in: configuration.environment, load) { [weak self] words in
                self?.loadedWords = (try? words.get()) ?? []
                self?.updateRules()
            }
        }
    }

    /// Creates a session over records in memory. Many records are indexed off the main thread.
    public convenience init(
        _ records: [Record], schema: SearchSchema<Record>,
        configuration: SearchConfiguration = SearchConfiguration()
    ) {
        self.init(DeferredIndex.backend(records, schema: schema), configuration: configuration)
    }

    /// Replaces the back end with an index of these records.
    public func setRecords(_ records: [Record]) {
        backend = DeferredIndex.backend(records, schema: backend.schema)
    }

    // MARK: Observing

    /// Calls `observer` after each change, synchronously, for as long as the result is kept.
    public func observe(_ observer: @escaping @MainActor (SearchChange) -> Void) -> SearchObservation {
        let observation = SearchObservation(observer)
        observations = observations.filter { $0.value != nil } + [WeakObservation(value: observation)]
        return observation
    }

    func notify(_ change: SearchChange = SearchChange()) {
        for observation in observations { observation.value?.observer(change) }
    }

    // MARK: Acting

    /// Applies something that the user or the app did.
    public func send(_ action: SearchAction) {
        let (before, wasMarked) = (editor.state, editor.marked)
        editor.update(action)
        let state = editor.state
        var change = SearchChange()
        if case .pickedSuggestion(let picked) = action {
            change.isSubmit = picked.kind == .recent || picked.kind == .completion
        }
        if action == .pressedReturn { change.isSubmit = wasMarked == nil }
        guard state != before || editor.marked != wasMarked || change.isSubmit else { return notify() }

        if state.text != before.text, !state.text.isEmpty, action.comesFromKeyboard {
            presence = (true, true)
        }
        if state.contents != before.contents || change.isSubmit { isJustSubmitted = change.isSubmit }
        if change.isSubmit { remember(query) }
        if change.isSubmit || state.contents.isBlank || action.searchesAtOnce { submitted = state.contents }
        if state.tokens != before.tokens || isJustSubmitted {
            (builtInSuggestions, providedSuggestions) = ([], [:])
        }

        let said = configuration.environment.strings.sentence(from: before, to: state)
        let isTyping = state.tokens == before.tokens && !change.isSubmit && !state.text.isEmpty
        // A token with only new looks asks the same, but the suggestions that were just dropped must come back.
        let isLiveChange = configuration.mode == .asYouType && state.tokens != before.tokens
        let isSearching = search(
            after: isTyping ? configuration.debounce : 0,
            evenIfSame: isLiveChange || (change.isSubmit && status.isFailure))
        if isSearching, state.tokens != before.tokens { sentence = said } else { change.announcement = said }
        notify(change)
    }

    /// Whether the search interface shows. Setting it to false dismisses.
    public var isPresented: Bool {
        get { presence.isPresented }
        set {
            guard newValue != isPresented else { return }
            guard newValue else { return dismiss() }
            presence.isPresented = true
            notify()
        }
    }

    /// Whether the field has the keyboard. Focusing presents it.
    public var isFocused: Bool {
        get { presence.isFocused }
        set {
            guard newValue != isFocused else { return }
            presence = (isPresented || newValue, newValue)
            notify()
        }
    }

    /// Clears the text and all but the pinned tokens, drops the focus and resets the scope.
    public func dismiss() {
        editor.reset()
        (presence, scopeID, submitted, isJustSubmitted, sentence) = (
            (false, false), nil, editor.state.contents, false, nil
        )
        (builtInSuggestions, providedSuggestions) = ([], [:])
        search(evenIfSame: true)
        notify()
    }

    /// The chosen scope, or nil if there are none.
    public var scope: SearchScope? {
        get { configuration.scopes.first { $0.id == scopeID } ?? configuration.scopes.first }
        set {
            let old = scope
            scopeID = newValue?.id
            guard let scope, scope != old else { return }
            sentence = configuration.environment.strings(.scopeChanged, scope.label)
            search(evenIfSame: true)
            notify()
        }
    }

    // MARK: Settings

    private func reconfigure() {
        updateRules()
        recentQueries.update(in: configuration.recentsStore)
        search(evenIfSame: true, keepingPages: true)
        notify()
    }

    private func updateRules() {
        editor.rules = Editor.Rules(
            maker: TokenMaker(catalog: backend.schema.catalog, environment: configuration.environment),
            triggers: configuration.triggers, knownWords: KnownWords(configuration.knownWords + loadedWords),
            allowsDeletingTokens: configuration.allowsDeletingTokens,
            allowsCopyingTokens: configuration.allowsCopyingTokens)
    }
}

extension SearchAction {
    fileprivate var comesFromKeyboard: Bool {
        switch self {
        case .typed, .changed, .pasted: true
        default: false
        }
    }

    /// These ask for results in so many words, so they do not wait for a submit.
    fileprivate var searchesAtOnce: Bool {
        switch self {
        case .cleared, .pickedWayOut, .toggledToken, .enteredQuery: true
        default: false
        }
    }
}

extension SearchStatus {
    var isFailure: Bool {
        if case .failed = self { true } else { false }
    }
}
