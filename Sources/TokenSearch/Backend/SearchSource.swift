/// An app's own server or database, as a back end.
///
/// Only ``page(_:)`` is required. With it alone, a keystroke makes one request, and the field offers the
/// presets and the values that the schema declares, without counts. The other two methods add suggestions
/// from the data, and counts. All three are called concurrently, and are cancelled when the user types on.
public protocol SearchSource<Record>: SearchBackend {
    /// Returns one page of the records that match.
    ///
    /// Throw a ``SearchError`` with the code `unsupportedQuery` for a filter that the server cannot run.
    func page(_ request: SearchPageRequest) async throws -> SearchPage<Record>

    /// Returns a field's values among the records that match, or nil if the source cannot tell.
    func values(_ request: SearchValuesRequest) async throws -> [SearchValueCount]?

    /// Returns the number of records that match each filter, or nil if the source cannot tell.
    func counts(_ filters: [SearchFilter]) async throws -> [Int]?
}

extension SearchSource {
    /// True, since a source is usually a server.
    public var isRemote: Bool { true }

    /// Keeps the method that every back end has from standing in for this requirement.
    @available(*, unavailable, message: "A source has to implement page(_:).")
    public func page(_ request: SearchPageRequest) async throws -> SearchPage<Record> { SearchPage([]) }

    /// Nil: the source cannot list values.
    public func values(_ request: SearchValuesRequest) async throws -> [SearchValueCount]? { nil }

    /// Nil: the source cannot count.
    public func counts(_ filters: [SearchFilter]) async throws -> [Int]? { nil }

    /// Answers a request by calling the source's own methods, all at once.
    public func answer(_ request: SearchRequest) async throws -> SearchResponse<Record> {
        try await SourceAdapter(source: self).answer(request)
    }
}
