import Foundation

// The steps of `update` that start fetches and take in their answers.

extension SessionModel {
    private var pageSize: Int { max(configuration.pageSize, 1) }
    private var isLive: Bool { configuration.mode == .asYouType }

    /// What the field holds now, as a search.
    private var typingInput: SearchInput {
        let options = SearchOptions(
            limit: pageSize, sort: configuration.sort, facets: countsFacets ? facetFields : [],
            facetLimit: configuration.facetLimit,
            searchedFields: scope?.fields ?? configuration.searchedFields,
            environment: configuration.environment)
        var input = SearchInput(contents: editor.state.contents, options: options, scope: scope?.query)
        input.allowsRemovingTokens = configuration.allowsDeletingTokens
        guard !isJustSubmitted else { return input }
        input.caret = typingCaret
        input.suggestions = configuration.suggestions
        input.suggestions?.allowsMarker = configuration.triggers.contains(.marker)
        return input
    }

    private var facetFields: [String] {
        let catalog = backend.catalog
        let presets = catalog.presets.isEmpty || catalog.field(named: "is") != nil ? [] : ["is"]
        let listed = catalog.fields.filter { $0.kind.isChoice || $0.kind == .flag }
        let ranges = catalog.fields.filter { catalog.isForgiving && ($0.kind == .date || $0.kind == .number) }
        return configuration.facetFields ?? presets + (listed + ranges).map(\.name)
    }

    // MARK: Asking

    /// Asks for whatever the last change made stale. Returns whether new results are on their way.
    @discardableResult
    mutating func search(after delay: TimeInterval = 0, evenIfSame: Bool = false, keepingPages: Bool = false)
        -> Bool
    {
        let typing = typingInput
        var wanted = typing
        if !isLive {
            wanted.contents = submitted
            wanted.caret = nil
            wanted.suggestions = nil
        }
        let isSame = input?.asksTheSame(as: wanted) ?? false
        let isNew = evenIfSame || !isSame
        if isNew || !isLive {
            askProviders(after: delay)
            askForSuggestions(typing, after: delay)
        }
        guard isNew else { return false }
        if keepingPages, isSame { wanted.options.limit = max(pageSize, results.count) }
        if exactText != wanted.contents.text { exactText = nil }
        wanted.options.isExact = exactText != nil
        wanted.checksTokens = checksTokens
        wanted.refreshesLabels = keepingPages
        if let field = configuration.sectionField, let size = configuration.sectionPageSize {
            let pageCounts = keepingPages && isSame ? input?.sectionPages?.pageCounts : nil
            wanted.sectionPages = SectionPages(field: field, size: size, pageCounts: pageCounts ?? [:])
        }
        input = wanted
        status = .loading
        queued = []
        start(.search, wanted, after: delay)
        return true
    }

    mutating func askForMore() {
        outcome.change = nil
        guard results.hasMore, status == .loaded || status == .idle else { return }
        if fetch == .refresh { queued.insert(.nextPage) }
        if fetch == nil { loadNextPage() }
    }

    mutating func askForMore(inSection id: String) {
        outcome.change = nil
        guard fetch != .search, !status.isFailure, let pages = input?.sectionPages,
            let section = results.metadata.sections?.sections.first(where: { $0.heading.id == id }),
            section.hasMore
        else { return }
        // A list asks each time that it is drawn, and the page may be on its way already.
        let pageCount = section.range.count / max(pages.size, 1) + 1
        guard pageCount > pages.pageCounts[id] ?? 1 else { return }
        input?.sectionPages?.pageCounts[id] = pageCount
        queued.insert(.refresh)
        if fetch == nil { startQueued() }
    }

    mutating func retry() {
        guard status.isFailure else {
            outcome.change = nil
            return
        }
        status = .loading
        if failed == .nextPage {
            loadNextPage()
        } else {
            search(evenIfSame: true, keepingPages: failed == .refresh)
        }
    }

    mutating func replaceBackend(_ traits: BackendTraits) {
        // A new copy of an index is only a change of records. Another server should not wait for the old one.
        let isSameKind = traits.catalog === backend.catalog && traits.hasRecords == backend.hasRecords
        let isChangeOfRecords = isSameKind && !traits.isRemote && !backend.isRemote && !status.isFailure
        backend = traits
        checksTokens = checksTokens || editor.state.tokens.contains { !$0.isValid }
        guard isChangeOfRecords else { return reconfigure() }
        noteChangedRecords()
        outcome.change = SearchChange(parts: .configuration)
    }

    mutating func noteChangedRecords() {
        outcome.change = nil
        checksTokens = checksTokens || editor.state.tokens.contains { !$0.isValid }
        queued.insert(.refresh)
        if fetch == nil { startQueued() }
    }

    private mutating func start(_ fetch: Fetch, _ input: SearchInput, after delay: TimeInterval = 0) {
        self.fetch = fetch
        failed = nil
        outcome.effects.append(.search(input, after: delay))
    }

    private mutating func startQueued() {
        let wantsPage = queued.remove(.nextPage) != nil && results.hasMore && !status.isFailure
        if wantsPage {
            loadNextPage()
        } else if queued.remove(.refresh) != nil {
            refresh()
        }
    }

    private mutating func loadNextPage() {
        guard var next = input else { return }
        next.options.offset = results.metadata.nextOffset
        next.options.limit = pageSize
        next.options.facets = []
        next.cursor = results.metadata.nextCursor
        next.suggestions = nil
        next.checksTokens = false
        next.refreshesLabels = false
        next.sectionPages = nil
        start(.nextPage, next)
    }

    /// Fetches all the loaded pages as one, so the list keeps its length and no row is in it twice.
    private mutating func refresh() {
        guard var input else { return }
        input.options.limit = max(pageSize, results.count)
        input.checksTokens = checksTokens
        input.refreshesLabels = true
        self.input = input
        start(.refresh, input)
        if configuration.mode == .combined, !backend.isRemote { askForSuggestions(typingInput, after: 0) }
    }

    /// In combined mode the results wait for a submit, so suggestions have a request of their own.
    private mutating func askForSuggestions(_ typing: SearchInput, after delay: TimeInterval) {
        guard configuration.mode == .combined, typing.suggestions != nil else {
            if !isLive { builtInSuggestions = [] }
            return outcome.effects.append(.suggest(nil, after: 0))
        }
        var input = typing
        input.wantsResults = !backend.isRemote
        input.suggestions?.isCounted = !backend.isRemote
        // Completions are drawn from a short page.
        input.options.limit = 12
        input.options.facets = []
        outcome.effects.append(.suggest(input, after: delay))
    }

    private mutating func askProviders(after delay: TimeInterval) {
        guard !configuration.suggestionProviders.isEmpty, let parsed = inputForSuggestions else {
            providedSuggestions = [:]
            return outcome.effects.append(.askProviders(nil, after: 0))
        }
        let word = parsed.lastTyped.map { parsed.lexemes[$0].lastValue } ?? ""
        outcome.effects.append(.askProviders((word, SearchQuery(parsed.term)), after: delay))
    }

    // MARK: Answers

    mutating func finishFetch(_ answer: Result<SearchResults<Record>, any Error>) {
        guard let finished = fetch else { return }
        let hadFailed = status.isFailure
        fetch = nil
        switch answer {
        case .success(let found):
            if finished == .nextPage { append(found) } else { show(found) }
            let isEmpty = results.metadata.total == 0
            status = results.query.isEmpty ? .idle : isEmpty ? .empty : .loaded
        case .failure(let error):
            status = .failed(error)
            failed = finished
            if finished == .search, isLive { builtInSuggestions = [] }
        }
        if finished == .search || (finished == .refresh && status.isFailure && !hadFailed) {
            announceOutcome()
        }
        startQueued()
    }

    private mutating func show(_ found: SearchResults<Record>) {
        results = found
        editor.learn(found.metadata.entities)
        if isLive { builtInSuggestions = found.metadata.suggestions }
        guard let input, input.checksTokens else { return }
        editor.markInvalid(
            found.metadata.invalidTokens, among: Set(input.contents.tokens.map(\.canonicalQuery)))
        checksTokens = queued.contains(.refresh) && editor.state.tokens.contains { !$0.isValid }
    }

    private mutating func append(_ page: SearchResults<Record>) {
        // A total that has changed shows that rows have moved between the pages, so one may have been missed.
        if let old = results.metadata.total, let new = page.metadata.total, old != new, !backend.isRemote {
            queued.insert(.refresh)
        }
        results.append(page)
    }

    private mutating func announceOutcome() {
        // Nobody has asked for the first results of an untouched field.
        guard pendingAnnouncement != nil || isPresented || status.isFailure else { return }
        let result = status.isFailure ? strings(.failed) : backend.hasRecords ? results.summary : nil
        let parts = [pendingAnnouncement, result].compactMap { $0 }
        pendingAnnouncement = nil
        let sentence = strings.join(parts, with: .list)
        if !sentence.isEmpty { outcome.change?.announcement = sentence }
    }

    mutating func show(_ provided: [SearchSuggestion], fromProviderAt index: Int) {
        let parsed = inputForSuggestions
        var seen = Set(editor.state.tokens.map(\.canonicalQuery))
        let suggestions = provided.compactMap { suggestion -> SearchSuggestion? in
            guard let token = suggestion.token.map(maker.adopt) else {
                return seen.insert(suggestion.id).inserted ? suggestion : nil
            }
            guard seen.insert(token.canonicalQuery).inserted else { return nil }
            var adopted = SearchSuggestion(token: token, detail: suggestion.detail, count: suggestion.count)
            adopted.span =
                parsed?.countOfLastWords(foundIn: token.label + " " + (suggestion.detail ?? "")) ?? 1
            return adopted
        }
        let title = configuration.suggestionProviders[index].title
        providedSuggestions[index] =
            suggestions.isEmpty ? nil : .init(id: "custom \(index)", title: title, suggestions: suggestions)
    }
}

extension SearchInput {
    /// Compares only what an action can change.
    fileprivate func asksTheSame(as other: SearchInput) -> Bool {
        let hasSameTokens = contents.tokens.elementsEqual(other.contents.tokens) {
            $0.id == $1.id && $0.canonicalQuery == $1.canonicalQuery && $0.isPinned == $1.isPinned
        }
        return hasSameTokens && contents.text == other.contents.text && contents.run == other.contents.run
            && caret == other.caret
    }
}

extension SearchStatus {
    var isFailure: Bool {
        if case .failed = self { true } else { false }
    }
}
