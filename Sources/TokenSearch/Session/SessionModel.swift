import Foundation

/// All the state of a session, as one value with one pure update. The session only carries out its effects.
struct SessionModel<Record: Sendable> {
    /// Something that happened, named for its cause.
    enum Event {
        case acted(SearchAction)
        case presented
        case focused(Bool)
        case dismissed
        case choseScope(SearchScope.ID?)
        case restored(SearchState)
        case askedForMore
        case askedForMoreInSection(String)
        case retried
        case refusedCorrection

        case configured(SearchConfiguration)
        case toggledFacets(Bool)
        case replacedBackend(BackendTraits)
        case recordsChanged

        case searched(Result<SearchResults<Record>, any Error>)
        case suggested([SearchSuggestionSection])
        case provided([SearchSuggestion], byProviderAt: Int)
        case loadedKnownWords([String])
    }

    /// Work with time in it. Starting a job drops the answer to the last one of its kind.
    enum Effect {
        case search(SearchInput, after: TimeInterval)
        /// Nil only cancels.
        case suggest(SearchInput?, after: TimeInterval)
        /// Nil only cancels.
        case askProviders((word: String, query: SearchQuery)?, after: TimeInterval)
        case remember(SearchQuery)
    }

    /// What an update leaves for the session to do.
    struct Outcome {
        var effects: [Effect] = []
        /// Nil if observers need not be told.
        var change: SearchChange? = SearchChange()
    }

    /// What the model needs to know of a back end.
    struct BackendTraits {
        var catalog: Catalog
        var isRemote: Bool
        /// False for a session that is only a field.
        var hasRecords: Bool
    }

    /// Why results are being fetched.
    enum Fetch {
        /// The query or a setting changed.
        case search
        case nextPage
        /// The records changed. The user did nothing, so neither the status nor the screen reader says so.
        case refresh
    }

    var configuration: SearchConfiguration
    var backend: BackendTraits
    var countsFacets = false
    var loadedWords: [String] = []

    var editor: Editor
    var isPresented = false
    var isFocused = false
    var scopeID: SearchScope.ID?
    /// What was last submitted.
    var submitted: Contents
    /// Whether the field has been left alone since the last submit.
    var isJustSubmitted = false
    /// The text for which the user wants no correction.
    var exactText: String?

    /// The search that the results answer, or will once the fetch ends.
    var input: SearchInput?
    var fetch: Fetch?
    /// What to fetch when the present fetch ends. It is never cancelled for these, so they cannot starve it.
    var queued: Set<Fetch> = []
    /// The fetch that a retry repeats.
    var failed: Fetch?
    /// Whether the next search also finds out which tokens are no longer valid.
    var checksTokens = false
    /// What the last edit did, to be announced along with the number of results.
    var pendingAnnouncement: String?

    var results: SearchResults<Record> { didSet { outcome.change?.parts.insert(.results) } }
    var status = SearchStatus.loading
    var builtInSuggestions: [SearchSuggestionSection] = []
    var providedSuggestions: [Int: SearchSuggestionSection] = [:]

    /// What the update in progress has decided so far.
    var outcome = Outcome()

    init(schema: SearchSchema<Record>, backend: BackendTraits, configuration: SearchConfiguration) {
        let maker = TokenMaker(catalog: backend.catalog, environment: configuration.environment)
        var field = FieldState()
        field.setTokens(configuration.initialTokens.map(maker.adopt))
        self.configuration = configuration
        self.backend = backend
        editor = Editor(rules: .init(maker: maker), state: field)
        submitted = field.contents
        results = SearchResults(schema: schema)
    }

    var scope: SearchScope? { configuration.scopes.first { $0.id == scopeID } ?? configuration.scopes.first }
    var strings: SearchStrings { configuration.environment.strings }
    var maker: TokenMaker { editor.rules.maker }

    mutating func update(_ event: Event) -> Outcome {
        let before = Snapshot(self)
        outcome = Outcome()
        switch event {
        case .acted(let action): act(action)
        case .presented: isPresented = true
        case .focused(let isFocused):
            self.isFocused = isFocused
            isPresented = isPresented || isFocused
        case .dismissed: dismiss()
        case .choseScope(let id): chooseScope(id)
        case .restored(let state): restore(state)
        case .askedForMore: askForMore()
        case .askedForMoreInSection(let id): askForMore(inSection: id)
        case .retried: retry()
        case .refusedCorrection:
            exactText = input?.contents.text
            search(evenIfSame: true)
        case .configured(let configuration):
            self.configuration = configuration
            reconfigure()
        case .toggledFacets(let countsFacets):
            self.countsFacets = countsFacets
            reconfigure()
        case .replacedBackend(let traits): replaceBackend(traits)
        case .recordsChanged: noteChangedRecords()
        case .searched(let answer): finishFetch(answer)
        case .suggested(let sections): builtInSuggestions = sections
        case .provided(let suggestions, let index): show(suggestions, fromProviderAt: index)
        case .loadedKnownWords(let words):
            loadedWords = words
            updateRules()
            outcome.change = nil
        }
        let changed = Snapshot(self).parts(differingFrom: before)
        outcome.change?.parts.formUnion(changed)
        return outcome
    }
}

extension SessionModel {
    /// What is cheap to compare, to tell observers which parts an update changed.
    private struct Snapshot {
        let field: FieldState
        let marked: Range<Int>?
        let status: SearchStatus
        let scope: SearchScope?
        let presence: [Bool]

        init(_ model: SessionModel) {
            field = model.editor.state
            marked = model.editor.marked
            status = model.status
            scope = model.scope
            presence = [model.isPresented, model.isFocused]
        }

        func parts(differingFrom old: Snapshot) -> SearchChange.Parts {
            // Suggestions depend on nearly everything, and comparing them would cost more than redrawing.
            var parts: SearchChange.Parts = .suggestions
            if !field.text.utf8.elementsEqual(old.field.text.utf8) || marked != old.marked {
                parts.insert(.text)
            }
            if field.tokens != old.field.tokens { parts.insert(.tokens) }
            if field.anchor != old.field.anchor || field.head != old.field.head { parts.insert(.selection) }
            if status != old.status { parts.insert(.status) }
            if scope != old.scope { parts.insert(.scope) }
            if presence != old.presence { parts.insert(.presence) }
            return parts
        }
    }
}
