#if canImport(SwiftData)
import Foundation
import SwiftData
import TokenSearch
import TokenSearchStoreSupport

/// Searches the objects of a SwiftData model, with no change to the model, and follows its saves.
///
/// Results are hits, which hold ids. ``models(for:in:)`` gives their objects in a context of the app's.
@available(iOS 17, macOS 14, tvOS 17, watchOS 10, *)
public struct SearchSwiftDataIndex<Model: PersistentModel>: SearchBackend {
    /// A result, which holds an object's persistent identifier.
    public typealias Record = SearchHit<PersistentIdentifier>

    /// The description of the records.
    public let schema: SearchSchema<Record>
    private let index: DatabaseIndex<SwiftDataRecords<Model>>
    private let makeHit: @Sendable (Model) -> Record
    private let signal: SearchChangeSignal

    /// Describes the search. It fetches nothing until the first search.
    ///
    /// - Parameters:
    ///   - container: The app's container.
    ///   - schema: The description of the objects. Its closures run on a background context.
    ///   - sortBy: The source order. Objects that are added later come last.
    ///   - related: The other models whose properties the schema reads. A change to one of their objects has
    ///     the index filled again.
    ///   - indexFolder: Where the index is saved. The default is the store's folder.
    ///   - version: Change it to have the index built again. A new build number of the app does that too.
    /// - Throws: A `SearchError` if the schema is faulty, or the container lacks the model.
    public init(
        _ container: ModelContainer, schema: SearchSchema<Model>, sortBy: [SortDescriptor<Model>] = [],
        related: [any PersistentModel.Type] = [], indexFolder: URL? = nil, version: String = ""
    ) throws {
        try schema.validate()
        let feed = ObjectFeed(
            searched: try container.entityNames(of: Model.self),
            related: Set(try related.flatMap(container.entityNames)))
        let records = SwiftDataRecords(container, sortBy: sortBy, feed: feed)
        let saved = ObjectFeed.savedIndex(
            of: "\(Model.self)", catalog: schema.catalog, store: records.storeWithHistory,
            folder: indexFolder, identity: [version])
        self.schema = schema.forHits()
        index = DatabaseIndex(records, schema: schema, saved: saved)
        makeHit = { schema.hit($0.persistentModelID, for: $0) }
        signal = feed.reports.signal
    }

    /// Opens the saved index, or builds it, so that the first search need not.
    public func prepare() async throws { try await index.prepare() }

    /// Answers a request from the objects as they were last saved.
    public func answer(_ request: SearchRequest) async throws -> SearchResponse<Record> {
        try await index.answer(request, record: makeHit)
    }

    /// A new stream with an element after each save that changes the objects.
    public func changes() -> AsyncStream<Void>? { signal.stream() }

    /// The objects for some hits, in their order, without those that have been deleted since.
    public func models(for hits: some Sequence<Record>, in context: ModelContext) throws -> [Model] {
        try hits.map(\.id).batches.flatMap { try context.existingModels(of: Model.self, ids: $0) }
    }
}

@available(iOS 17, macOS 14, tvOS 17, watchOS 10, *)
extension ModelContainer {
    /// The names of a model's entity and of those that inherit from it.
    fileprivate func entityNames(of model: any PersistentModel.Type) throws -> Set<String> {
        func names(_ entity: Schema.Entity) -> [String] { [entity.name] + entity.subentities.flatMap(names) }
        guard let entity = schema.entitiesByName["\(model)"] else {
            throw SearchError("The container has no model \(model).", code: .invalidArgument)
        }
        return Set(names(entity))
    }
}
#endif
