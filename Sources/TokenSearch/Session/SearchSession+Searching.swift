import Foundation

extension SearchSession {
    /// Whether more results match than have been loaded.
    public var hasMore: Bool { results.count < results.total }

    /// Loads the next page, unless a search is under way or has failed.
    public func loadMore() {
        guard hasMore, status == .loaded || status == .idle, lanes.results.task == nil else { return }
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
        while let task = ([lanes.results, lanes.suggestions, lanes.words] + providerLanes).compactMap(\.task)
            .first
        {
            await task.value
        }
    }

    /// Asks for whatever the last change made stale. Returns whether new results are on their way.
    @discardableResult
    func search(after delay: TimeInterval = 0, evenIfSame: Bool = false, keepingPages: Bool = false) -> Bool {
        let typing = typingInquiry()
        let isLive = configuration.mode == .asYouType
        var wanted = typing
        if !isLive { (wanted.contents, wanted.caret, wanted.suggestions) = (submitted, nil, nil) }
        let isNew = evenIfSame || inquiry.map { !$0.asksTheSame(as: wanted) } ?? true
        if isNew || !isLive { askProviders(after: delay) }
        if !isLive { askForSuggestions(typing, after: delay) }
        guard isNew else { return false }
        if isLive { lanes.suggestions.cancel() }

        // A list that was scrolled far down must not shrink because a record changed.
        if keepingPages, inquiry?.asksTheSame(as: wanted) == true {
            wanted.options.limit = max(wanted.options.limit ?? 0, results.count)
        }
        wanted.checksTokens = checksTokens
        (inquiry, status, failedPage) = (wanted, .loading, false)
        lanes.results.start(after: delay, in: configuration.environment) { [backend, wanted] in
            try await backend.results(for: wanted)
        } then: { [weak self] in
            self?.show($0, for: wanted)
        }
        return true
    }

    private func typingInquiry() -> Inquiry {
        let options = SearchOptions(
            limit: max(configuration.pageSize, 1), sort: configuration.sort,
            facets: countsFacets ? facetFields : [],
            facetLimit: configuration.facetLimit,
            searchedFields: scope?.fields ?? configuration.searchedFields,
            environment: configuration.environment)
        var inquiry = Inquiry(contents: editor.state.contents, options: options, scope: scope?.query)
        inquiry.allowsRemovingTokens = configuration.allowsDeletingTokens
        if !isJustSubmitted {
            (inquiry.caret, inquiry.suggestions) = (typingCaret, configuration.suggestions)
            inquiry.suggestions?.allowsMarker = configuration.triggers.contains(.marker)
        }
        return inquiry
    }

    private var facetFields: [String] {
        let catalog = backend.schema.catalog
        let presets = catalog.presets.isEmpty || catalog.field(named: "is") != nil ? [] : ["is"]
        return configuration.facetFields ?? presets
            + catalog.fields.filter { $0.kind.isChoice || $0.kind == .flag }.map(\.name)
    }

    private func show(_ answer: Result<SearchResults<Record>, any Error>, for inquiry: Inquiry) {
        let strings = configuration.environment.strings
        let outcome: String
        switch answer {
        case .success(let found):
            results = found
            status = settledStatus
            outcome = strings.resultCount(found.total)
            if configuration.mode == .asYouType { builtInSuggestions = found.findings.suggestions }
            if inquiry.checksTokens {
                editor.markInvalid(
                    found.findings.invalidTokens, among: Set(inquiry.contents.tokens.map(\.meaning)))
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
        guard var next = inquiry else { return }
        (next.options.offset, next.options.facets, next.suggestions, next.checksTokens) = (
            results.count, [], nil, false
        )
        next.options.limit = max(configuration.pageSize, 1)
        if failedPage { status = .loading }
        lanes.results.start(in: configuration.environment) { [backend, next] in
            try await backend.results(for: next)
        } then: { [weak self] answer in
            guard let self else { return }
            switch answer {
            case .success(let page):
                results.records += page.records
                // If records were removed meanwhile, an empty page must end the paging.
                results.findings.total = page.isEmpty ? results.count : page.total
                (status, failedPage) = (settledStatus, false)
            case .failure(let error): (status, failedPage) = (.failed(error), true)
            }
            notify()
        }
    }

    /// In the modes where results wait for a submit, suggestions have a request of their own.
    private func askForSuggestions(_ typing: Inquiry, after delay: TimeInterval) {
        guard configuration.mode == .combined, typing.suggestions != nil else {
            builtInSuggestions = []
            return lanes.suggestions.cancel()
        }
        var inquiry = typing
        // A short page is what completions are drawn from.
        (inquiry.wantsResults, inquiry.options.limit, inquiry.options.facets) = (!backend.isRemote, 12, [])
        inquiry.suggestions?.isCounted = !backend.isRemote
        lanes.suggestions.start(after: delay, in: configuration.environment) { [backend, inquiry] in
            try await backend.results(for: inquiry).findings.suggestions
        } then: { [weak self] sections in
            self?.builtInSuggestions = (try? sections.get()) ?? []
            self?.notify()
        }
    }

    private func askProviders(after delay: TimeInterval) {
        let providers = configuration.suggestionProviders
        for lane in providerLanes { lane.cancel() }
        guard !providers.isEmpty, let reading = readingForSuggestions else {
            (providerLanes, providedSuggestions) = ([], [:])
            return
        }
        let (word, query) = (
            reading.lastTyped.map { reading.lexemes[$0].lastValue } ?? "", SearchQuery(reading.term)
        )
        providerLanes = providers.enumerated().map { index, provider in
            let lane = Lane()
            lane.start(after: delay, in: configuration.environment) {
                try await provider.suggest(word, query)
            } then: { [weak self] answer in
                self?.show((try? answer.get()) ?? [], title: provider.title, at: index)
            }
            return lane
        }
    }

    private func show(_ provided: [SearchSuggestion], title: String, at index: Int) {
        var seen = Set(tokens.map(\.meaning))
        let suggestions = provided.compactMap { suggestion in
            guard let token = suggestion.token.map(editor.rules.maker.adopt) else {
                return seen.insert(suggestion.id).inserted ? suggestion : nil
            }
            return seen.insert(token.meaning).inserted
                ? SearchSuggestion(token: token, count: suggestion.count) : nil
        }
        providedSuggestions[index] =
            suggestions.isEmpty ? nil : .init(id: "custom \(index)", title: title, suggestions: suggestions)
        notify()
    }
}

extension Inquiry {
    /// Compares only what an action can change.
    fileprivate func asksTheSame(as other: Inquiry) -> Bool {
        contents.tokens.map(\.id) == other.contents.tokens.map(\.id)
            && contents.tokens.map(\.meaning) == other.contents.tokens.map(\.meaning)
            && contents.tokens.map(\.isPinned) == other.contents.tokens.map(\.isPinned)
            && (contents.text, contents.run, caret) == (other.contents.text, other.contents.run, other.caret)
    }
}
