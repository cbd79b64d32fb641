import Foundation

extension SearchSession {
    /// Whether more results match than have been loaded.
    public var hasMore: Bool { results.count < results.total }

    /// Loads the next page, unless a search is under way or has failed.
    public func loadMore() {
        guard hasMore, status == .loaded || status == .idle, tasks.results.task == nil else { return }
        loadPage()
    }

    /// Runs a search that failed again.
    public func retry() {
        guard status.isFailure else { return }
        if failedPage { loadPage() } else { search(evenIfSame: true) }
        notify()
    }

    /// Returns when no search, page, suggestion or list of known words is awaited.
    public func settled() async {
        while let task = ([tasks.results, tasks.suggestions, tasks.words] + providerTasks).compactMap(\.task)
            .first
        {
            await task.value
        }
    }

    /// Asks for whatever the last change made stale. Returns whether new results are on their way.
    @discardableResult
    func search(after delay: TimeInterval = 0, evenIfSame: Bool = false, keepingPages: Bool = false) -> Bool {
        let typing = typingInput()
        let isLive = configuration.mode == .asYouType
        var wanted = typing
        if !isLive { (wanted.contents, wanted.caret, wanted.suggestions) = (submitted, nil, nil) }
        let isNew = evenIfSame || input.map { !$0.asksTheSame(as: wanted) } ?? true
        if isNew || !isLive { askProviders(after: delay) }
        if !isLive { askForSuggestions(typing, after: delay) }
        guard isNew else { return false }
        if isLive { tasks.suggestions.cancel() }

        // A list that was scrolled far down must not shrink because a record changed.
        if keepingPages, input?.asksTheSame(as: wanted) == true {
            wanted.options.limit = max(wanted.options.limit ?? 0, results.count)
        }
        wanted.checksTokens = checksTokens
        (input, status, failedPage) = (wanted, .loading, false)
        tasks.results.start(after: delay, in: configuration.environment) { [backend, wanted] in
            try await backend.results(for: wanted)
        } then: { [weak self] in
            self?.show($0, for: wanted)
        }
        return true
    }

    private func typingInput() -> SearchInput {
        let options = SearchOptions(
            limit: max(configuration.pageSize, 1), sort: configuration.sort,
            facets: countsFacets ? facetFields : [],
            facetLimit: configuration.facetLimit,
            searchedFields: scope?.fields ?? configuration.searchedFields,
            environment: configuration.environment)
        var input = SearchInput(contents: editor.state.contents, options: options, scope: scope?.query)
        input.allowsRemovingTokens = configuration.allowsDeletingTokens
        if !isJustSubmitted {
            (input.caret, input.suggestions) = (typingCaret, configuration.suggestions)
            input.suggestions?.allowsMarker = configuration.triggers.contains(.marker)
        }
        return input
    }

    private var facetFields: [String] {
        let catalog = backend.schema.catalog
        let presets = catalog.presets.isEmpty || catalog.field(named: "is") != nil ? [] : ["is"]
        return configuration.facetFields ?? presets
            + catalog.fields.filter { $0.kind.isChoice || $0.kind == .flag }.map(\.name)
    }

    private func show(_ answer: Result<SearchResults<Record>, any Error>, for input: SearchInput) {
        let strings = configuration.environment.strings
        let outcome: String
        switch answer {
        case .success(let found):
            results = found
            status = settledStatus
            outcome = strings.resultCount(found.total)
            if configuration.mode == .asYouType { builtInSuggestions = found.metadata.suggestions }
            if input.checksTokens {
                editor.markInvalid(
                    found.metadata.invalidTokens, among: Set(input.contents.tokens.map(\.canonicalQuery)))
                checksTokens = false
            }
        case .failure(let error):
            (status, outcome) = (.failed(error), strings(.failed))
            if configuration.mode == .asYouType { builtInSuggestions = [] }
        }
        // Nobody has asked for the first results of an untouched field.
        let isAskedFor = sentence != nil || isPresented || status.isFailure
        let announcement = sentence.map { strings(.list, $0, outcome) } ?? outcome
        sentence = nil
        notify(SearchChange(announcement: isAskedFor ? announcement : nil))
    }

    private var settledStatus: SearchStatus {
        results.query.isEmpty ? .idle : results.total == 0 ? .empty : .loaded
    }

    private func loadPage() {
        guard var next = input else { return }
        (next.options.offset, next.options.facets, next.suggestions, next.checksTokens) = (
            results.count, [], nil, false
        )
        next.options.limit = max(configuration.pageSize, 1)
        if failedPage { status = .loading }
        tasks.results.start(in: configuration.environment) { [backend, next] in
            try await backend.results(for: next)
        } then: { [weak self] answer in
            guard let self else { return }
            switch answer {
            case .success(let page):
                results.records += page.records
                // If records were removed meanwhile, an empty page must end the paging.
                results.metadata.total = page.isEmpty ? results.count : page.total
                (status, failedPage) = (settledStatus, false)
            case .failure(let error): (status, failedPage) = (.failed(error), true)
            }
            notify()
        }
    }

    /// In the modes where results wait for a submit, suggestions have a request of their own.
    private func askForSuggestions(_ typing: SearchInput, after delay: TimeInterval) {
        guard configuration.mode == .combined, typing.suggestions != nil else {
            builtInSuggestions = []
            return tasks.suggestions.cancel()
        }
        var input = typing
        // A short page is what completions are drawn from.
        (input.wantsResults, input.options.limit, input.options.facets) = (!backend.isRemote, 12, [])
        input.suggestions?.isCounted = !backend.isRemote
        tasks.suggestions.start(after: delay, in: configuration.environment) { [backend, input] in
            try await backend.results(for: input).metadata.suggestions
        } then: { [weak self] sections in
            self?.builtInSuggestions = (try? sections.get()) ?? []
            self?.notify()
        }
    }

    private func askProviders(after delay: TimeInterval) {
        let providers = configuration.suggestionProviders
        for task in providerTasks { task.cancel() }
        guard !providers.isEmpty, let parsed = inputForSuggestions else {
            (providerTasks, providedSuggestions) = ([], [:])
            return
        }
        let (word, query) = (
            parsed.lastTyped.map { parsed.lexemes[$0].lastValue } ?? "", SearchQuery(parsed.term)
        )
        providerTasks = providers.enumerated().map { index, provider in
            let task = LatestTask()
            task.start(after: delay, in: configuration.environment) {
                try await provider.suggest(word, query)
            } then: { [weak self] answer in
                self?.show((try? answer.get()) ?? [], title: provider.title, at: index)
            }
            return task
        }
    }

    private func show(_ provided: [SearchSuggestion], title: String, at index: Int) {
        var seen = Set(tokens.map(\.canonicalQuery))
        let suggestions = provided.compactMap { suggestion in
            guard let token = suggestion.token.map(editor.rules.maker.adopt) else {
                return seen.insert(suggestion.id).inserted ? suggestion : nil
            }
            return seen.insert(token.canonicalQuery).inserted
                ? SearchSuggestion(token: token, count: suggestion.count) : nil
        }
        providedSuggestions[index] =
            suggestions.isEmpty ? nil : .init(id: "custom \(index)", title: title, suggestions: suggestions)
        notify()
    }
}

extension SearchInput {
    /// Compares only what an action can change.
    fileprivate func asksTheSame(as other: SearchInput) -> Bool {
        contents.tokens.map(\.id) == other.contents.tokens.map(\.id)
            && contents.tokens.map(\.canonicalQuery) == other.contents.tokens.map(\.canonicalQuery)
            && contents.tokens.map(\.isPinned) == other.contents.tokens.map(\.isPinned)
            && (contents.text, contents.run, caret) == (other.contents.text, other.contents.run, other.caret)
    }
}
