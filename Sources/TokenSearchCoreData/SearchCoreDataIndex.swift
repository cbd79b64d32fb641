#if canImport(CoreData)
import CoreData
import Foundation
import TokenSearch
import TokenSearchStoreSupport

/// Searches the objects of a Core Data entity, with no change to the model, and follows its saves.
///
/// Results are hits, which hold object ids. ``objects(for:in:)`` gives their objects in a context of the app's.
public struct SearchCoreDataIndex<Object: NSManagedObject>: SearchBackend {
    /// A result, which holds an object's id.
    public typealias Record = SearchHit<NSManagedObjectID>

    /// The description of the records.
    public let schema: SearchSchema<Record>
    private let entity: String
    private let index: DatabaseIndex<CoreDataRecords<Object>>
    private let makeHit: @Sendable (Object) -> Record
    private let signal: SearchChangeSignal

    /// Describes the search, once the container's stores are loaded. It fetches nothing until the first search.
    ///
    /// - Parameters:
    ///   - container: The app's container. With persistent history on, the index is kept between launches and
    ///     sees batch requests and other processes.
    ///   - entity: The name of the entity.
    ///   - schema: The description of the objects. Its closures run on a background context.
    ///   - sortKey: The attribute whose rising values are the source order. Objects added later come last.
    ///   - related: The other entities whose attributes the schema reads. A change to one of their objects has
    ///     the index filled again.
    ///   - indexFolder: Where the index is saved. The default is the store's folder.
    ///   - version: Change it to have the index built again. A new build number of the app does that too.
    /// - Throws: A `SearchError` if the schema is faulty, or the model lacks an entity.
    public init(
        _ container: NSPersistentContainer, entity: String, schema: SearchSchema<Object>,
        sortKey: String? = nil,
        related: [String] = [], indexFolder: URL? = nil, version: String = ""
    ) throws {
        try schema.validate()
        let model = container.managedObjectModel
        let feed = ObjectFeed(
            searched: try model.names(under: entity), related: Set(try related.flatMap(model.names)))
        let stores = container.persistentStoreCoordinator.persistentStores
        let saved = ObjectFeed.savedIndex(
            of: entity, catalog: schema.catalog, store: stores.first?.url, folder: indexFolder,
            identity: [version, sortKey ?? ""] + stores.map { $0.identifier ?? "" })
        let records = CoreDataRecords<Object>(container, entity: entity, sortKey: sortKey, feed: feed)
        self.schema = schema.forHits()
        self.entity = entity
        index = DatabaseIndex(records, schema: schema, saved: saved)
        makeHit = { schema.hit($0.objectID, for: $0) }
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
    ///
    /// Call it on the context's queue.
    public func objects(for hits: some Sequence<Record>, in context: NSManagedObjectContext) throws
        -> [Object]
    {
        try hits.map(\.id).batches.flatMap { try context.existingObjects(of: entity, ids: $0) as [Object] }
    }
}

extension NSManagedObjectModel {
    /// The names of an entity and of those that inherit from it.
    fileprivate func names(under name: String) throws -> Set<String> {
        guard let entity = entitiesByName[name] else {
            throw SearchError("The model has no entity “\(name)”.", code: .invalidArgument)
        }
        return Set(try [name] + entity.subentitiesByName.keys.flatMap(names))
    }
}
#endif
