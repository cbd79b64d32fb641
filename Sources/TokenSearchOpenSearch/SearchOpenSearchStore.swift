import Foundation
import TokenSearch
import TokenSearchStoreSupport

/// Keeps records in an OpenSearch index, and searches them there.
public struct SearchOpenSearchStore<Record: Codable & Identifiable & Sendable>: SearchStore
where Record.ID: Encodable {
    /// The description of the records.
    public let schema: SearchSchema<Record>
    let client: Client
    var tuning = Tuning()
    /// The index behind the alias, once its schema has been checked.
    private let checked = Locked<(index: String, until: Date)?>(nil)

    /// True.
    public var isRemote: Bool { true }

    /// Names an index that ``load(_:into:schema:configuration:replacing:)`` has made.
    ///
    /// It sends nothing yet, so a server that is down shows as a failed search that can be tried again.
    ///
    /// - Parameters:
    ///   - url: The server and the index, such as `https://search.example.org:9200/films`.
    ///   - schema: The description of the records.
    ///   - configuration: Credentials, time-out and retries.
    public init(
        _ url: URL, schema: SearchSchema<Record>, configuration: SearchOpenSearchConfiguration = .init()
    ) throws {
        try schema.validate()
        (self.schema, client) = (schema, try Client(url, configuration: configuration))
    }

    /// Fills a new index, and only then points the name in `url` at it. A failed load loses nothing.
    ///
    /// - Parameters:
    ///   - records: The records, with distinct ids, in source order. They are read once.
    ///   - url: The server and the index.
    ///   - schema: The description of the records.
    ///   - configuration: Credentials, time-out, retries, shards and replicas.
    ///   - replacing: Whether to replace a store that holds records, whatever its schema, or to throw.
    @discardableResult
    public static func load(
        _ records: some Sequence<Record> & Sendable, into url: URL, schema: SearchSchema<Record>,
        configuration: SearchOpenSearchConfiguration = .init(), replacing: Bool = false
    ) async throws -> Self {
        try await load(
            records, into: url, schema: schema, configuration: configuration, replacing: replacing,
            metadata: nil)
    }

    /// `records` is read on another thread, so a lazy one must hold no closure that belongs to an actor.
    @discardableResult
    package static func load(
        _ records: some Sequence<Record>, into url: URL, schema: SearchSchema<Record>,
        configuration: SearchOpenSearchConfiguration, replacing: Bool, metadata: String?
    ) async throws -> Self {
        let store = try Self(url, schema: schema, configuration: configuration)
        try await store.client.reporting {
            try await store.load(records, replacing: replacing, metadata: metadata)
        }
        return store
    }

    /// What was saved as `metadata` with the records.
    package static func metadata(at url: URL, configuration: SearchOpenSearchConfiguration) async throws
        -> String?
    {
        let client = try Client(url, configuration: configuration)
        return try await client.reporting { try await client.describe(client.index).manifest.metadata }
    }

    /// Replaces the records that have the same ids, in their places, and adds the others at the end.
    ///
    /// OpenSearch has no transactions: if this throws, some records may be in. It is safe to repeat.
    public func upsert(_ records: some Sequence<Record> & Sendable) async throws {
        try await client.reporting { try await loader().upsert(records) }
    }

    /// Removes the records with these ids, if there are any. It is safe to repeat.
    public func remove(ids: some Sequence<Record.ID> & Sendable) async throws {
        try await client.reporting { try await loader().remove(ids: ids) }
    }

    /// Answers a request in full, or throws. Cancelling the task closes its connection.
    public func answer(_ request: SearchRequest) async throws -> SearchResponse<Record> {
        let request = try request.compiled(for: schema.catalog)
        return try await client.reporting {
            if let (index, until) = checked.withValue({ $0 }), until > Date() {
                do {
                    return try await searcher(index).answer(request)
                } catch let fault as Fault where fault.isMissingIndex {
                    // A load has replaced it.
                }
            }
            return try await searcher(checkedIndex()).answer(request)
        }
    }

    private func searcher(_ index: String) -> Searcher {
        Searcher(client: client, index: index, queries: Queries(catalog: schema.catalog), tuning: tuning)
    }

    private func loader() async throws -> Loader<Record> {
        Loader(searcher: searcher(try await checkedIndex()), schema: schema, isNew: false)
    }

    private func checkedIndex() async throws -> String {
        let (index, manifest) = try await client.describe(client.index)
        try manifest.check(against: schema.catalog, store: client.name, remedy: "Load it again.")
        checked.withValue { $0 = (index, Date(timeIntervalSinceNow: 30)) }
        return index
    }

    private func load(_ records: some Sequence<Record>, replacing: Bool, metadata: String?) async throws {
        let old = try await indexToReplace(evenIfOccupied: replacing)
        let new = client.index + "-" + UUID().uuidString.lowercased()
        do {
            try await change(
                "PUT", new, Mapping.index(schema.catalog, metadata: metadata, client.configuration))
            try await Loader(searcher: searcher(new), schema: schema, isNew: true).upsert(records)
            try await change("PUT", "\(new)/_settings", ["refresh_interval": .null])
            // Had someone deleted the index meanwhile, the next write would have made a bare one.
            _ = try await client.describe(new)
        } catch {
            // In a task of its own, since this one may have been cancelled.
            await Task { [client] in _ = try? await client.send("DELETE", new, as: Acknowledgement.self) }
                .value
            throw error
        }
        // Whatever this throws, the new index stays: the switch may have happened all the same.
        let add: JSON = [
            "add": ["index": .string(new), "alias": .string(client.index), "is_write_index": true]
        ]
        let remove = old.map { ["remove_index": ["index": .string($0)]] as JSON }
        try await change("POST", "_aliases", ["actions": .array([remove, add].compactMap { $0 })])
    }

    private func indexToReplace(evenIfOccupied: Bool) async throws -> String? {
        do {
            let index = try await client.describe(client.index).index
            if !evenIfOccupied, try await searcher(index).run([["size": 0]])[0].total > 0 {
                throw SearchError.occupied(client.name)
            }
            return index
        } catch let fault as Fault where fault.isMissingIndex {
            return nil
        }
    }

    private func change(_ method: String, _ path: String, _ body: JSON) async throws {
        let reply: Acknowledgement = try await client.retrying {
            try await client.send(method, path, body.line, isWrite: true)
        }
        guard reply.acknowledged else {
            throw Fault(status: 504, message: "did not confirm \(method) \(path) in time.")
        }
    }
}
