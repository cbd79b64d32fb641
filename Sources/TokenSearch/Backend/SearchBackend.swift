/// Where records live and are searched: ``SearchIndex``, a SQLite file or an OpenSearch index.
///
/// An app can conform to wrap another back end, for example to log requests or to slow them in a test.
public protocol SearchBackend<Record>: Sendable {
    /// The app's record type.
    associatedtype Record: Sendable

    /// The description of the records.
    var schema: SearchSchema<Record> { get }

    /// Whether a request leaves the device. In combined mode, typing sends none to such a back end.
    var isRemote: Bool { get }

    /// Answers every part of a request, or throws. It should stop early when its task is cancelled.
    func answer(_ request: SearchRequest) async throws -> SearchResponse<Record>

    /// A new stream with an element whenever the records change, or nil if the back end cannot tell.
    ///
    /// A session follows it by itself. ``SearchChangeSignal`` makes such streams.
    func changes() -> AsyncStream<Void>?
}

extension SearchBackend {
    /// False: the records are on the device.
    public var isRemote: Bool { false }

    /// Nil: the back end reports no changes.
    public func changes() -> AsyncStream<Void>? { nil }
}
