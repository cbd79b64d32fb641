#if canImport(CoreData)
import CoreData
import Foundation
import TokenSearch
import TokenSearchStoreSupport

/// Fetches an entity's objects for the index, on a background context of its own.
final class CoreDataRecords<Object: NSManagedObject>: RecordDatabase, @unchecked Sendable {
    private let coordinator: NSPersistentStoreCoordinator
    private let context: NSManagedObjectContext
    private let entity: String
    private let sortKey: String?
    private let feed: ObjectFeed
    private let hasHistory: Bool

    init(_ container: NSPersistentContainer, entity: String, sortKey: String?, feed: ObjectFeed) {
        coordinator = container.persistentStoreCoordinator
        context = container.newBackgroundContext()
        self.entity = entity
        self.sortKey = sortKey
        self.feed = feed
        hasHistory = container.persistentStoreDescriptions.allSatisfy {
            ($0.options[NSPersistentHistoryTrackingKey] as? NSNumber)?.boolValue == true
        }
        // Without history, a batch request is seen when the app merges its result into a context.
        let names = [
            NSManagedObjectContext.didSaveObjectIDsNotification,
            NSManagedObjectContext.didMergeChangesObjectIDsNotification,
        ]
        for name in names {
            feed.observe(name) { [coordinator] in Self.changedObjects(in: $0, of: coordinator) }
        }
        guard hasHistory else { return }
        // Another process has saved, and the history says what.
        feed.observe(.NSPersistentStoreRemoteChange) { [signal = feed.reports.signal] _ in
            signal.send()
            return []
        }
    }

    private static func changedObjects(
        in notification: Notification, of coordinator: NSPersistentStoreCoordinator
    ) -> [ObjectFeed.Change] {
        let context = notification.object as? NSManagedObjectContext
        guard context?.persistentStoreCoordinator === coordinator else { return [] }
        let ids = [NSInsertedObjectIDsKey, NSUpdatedObjectIDsKey, NSDeletedObjectIDsKey].flatMap {
            notification.userInfo?[$0] as? Set<NSManagedObjectID> ?? []
        }
        // A child context's new objects are reported again when its parent saves them.
        return ids.filter { !$0.isTemporaryID }.map(\.change)
    }

    func withSnapshot<Value>(_ body: () throws -> Value) throws -> Value {
        feed.reports.collect()
        return try withoutActuallyEscaping(body) { body in
            // The caller waits, so only one thread has the closure at a time.
            nonisolated(unsafe) let body = body
            return try context.performAndWait { try body() }
        }
    }

    func changes(since old: FeedPosition?) throws -> RecordChanges {
        guard hasHistory, let token = coordinator.currentPersistentHistoryToken(fromStores: nil) else {
            return feed.reports.changes(since: old)
        }
        let oldToken = old.flatMap { Data(base64Encoded: $0.token) }.flatMap {
            try? NSKeyedUnarchiver.unarchivedObject(ofClass: NSPersistentHistoryToken.self, from: $0)
        }
        if let old, oldToken == token { return feed.changes(fromHistory: [], upTo: old) }
        let archive = try NSKeyedArchiver.archivedData(withRootObject: token, requiringSecureCoding: true)
        return feed.changes(
            fromHistory: oldToken.flatMap(history), upTo: FeedPosition(archive.base64EncodedString()))
    }

    /// Nil if the history no longer leads from the token to the present: it was purged, or the store restored.
    private func history(after token: NSPersistentHistoryToken) -> [ObjectFeed.Change]? {
        let request = NSPersistentHistoryChangeRequest.fetchHistory(after: token)
        let result = try? context.execute(request) as? NSPersistentHistoryResult
        guard let transactions = result?.result as? [NSPersistentHistoryTransaction], !transactions.isEmpty
        else {
            return nil
        }
        return transactions.flatMap { $0.changes ?? [] }.map(\.changedObjectID.change)
    }

    func scan(_ visit: (RecordKey, Object) throws -> Void) throws {
        let request = NSFetchRequest<NSManagedObjectID>(entityName: entity)
        request.resultType = .managedObjectIDResultType
        request.sortDescriptors = sortKey.map { [NSSortDescriptor(key: $0, ascending: true)] }
        try fetch(ids: context.fetch(request), visit)
    }

    func fetch(_ keys: [RecordKey], _ visit: (RecordKey, Object) throws -> Void) throws {
        let urls = keys.compactMap { URL(string: String(utf8: $0)) }
        try fetch(ids: urls.compactMap(coordinator.managedObjectID(forURIRepresentation:)), visit)
    }

    private func fetch(ids: [NSManagedObjectID], _ visit: (RecordKey, Object) throws -> Void) throws {
        for batch in ids.batches {
            // Forgetting the objects bounds the memory, and makes the next fetch give fresh values.
            defer { context.reset() }
            try withAutoreleasePool {
                for object in try context.existingObjects(of: entity, ids: batch) as [Object] {
                    try visit(object.objectID.key, object)
                }
            }
        }
    }
}

extension NSManagedObjectContext {
    /// The objects in the order of their ids, in one fetch.
    func existingObjects<Object: NSManagedObject>(of entity: String, ids: [NSManagedObjectID]) throws
        -> [Object]
    {
        let request = NSFetchRequest<Object>(entityName: entity)
        request.predicate = NSPredicate(format: "self IN %@", argumentArray: [ids])
        request.returnsObjectsAsFaults = false
        let objects = Dictionary(try fetch(request).map { ($0.objectID, $0) }) { first, _ in first }
        return ids.compactMap { objects[$0] }
    }
}

extension NSManagedObjectID {
    fileprivate var key: RecordKey { Array(uriRepresentation().absoluteString.utf8) }
    fileprivate var change: ObjectFeed.Change { ObjectFeed.Change(entity: entity.name ?? "", key: key) }
}
#endif
