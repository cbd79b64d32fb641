#if canImport(SwiftData)
import CoreData
import Foundation
import SwiftData
import TokenSearch
import TokenSearchStoreSupport

/// Fetches a model's objects for the index. Each batch has a new context, which holds no stale objects.
@available(iOS 17, macOS 14, tvOS 17, watchOS 10, *)
final class SwiftDataRecords<Model: PersistentModel>: RecordDatabase, @unchecked Sendable {
    private let container: ModelContainer
    private let sortBy: [SortDescriptor<Model>]
    private let feed: ObjectFeed
    /// The store's file, if its history can be followed. Each store numbers its transactions by itself, so
    /// that takes a container with a single store.
    let storeWithHistory: URL?

    init(_ container: ModelContainer, sortBy: [SortDescriptor<Model>], feed: ObjectFeed) {
        self.container = container
        self.sortBy = sortBy
        self.feed = feed
        if #available(iOS 18, macOS 15, tvOS 18, watchOS 11, visionOS 2, *) {
            let stores = container.configurations
            storeWithHistory = stores.count == 1 ? stores.first { !$0.isStoredInMemoryOnly }?.url : nil
            feed.observe(ModelContext.didSave) { [container] in Self.savedObjects(in: $0, of: container) }
            if storeWithHistory != nil {
                // Another process has saved, and the history says what.
                feed.observe(.NSPersistentStoreRemoteChange) { [signal = feed.reports.signal] _ in
                    signal.send()
                    return []
                }
            }
        } else {
            storeWithHistory = nil
            // `didSave` is not posted reliably before iOS 18, but the Core Data stack beneath it tells of saves.
            feed.observe(.NSManagedObjectContextDidSave) { _ in nil }
        }
    }

    private static func savedObjects(in notification: Notification, of container: ModelContainer)
        -> [ObjectFeed.Change]?
    {
        guard (notification.object as? ModelContext)?.container == container else { return [] }
        let keys: [ModelContext.NotificationKey] = [
            .insertedIdentifiers, .updatedIdentifiers, .deletedIdentifiers,
        ]
        let lists = keys.compactMap { notification.userInfo?[$0.rawValue] as? [PersistentIdentifier] }
        return lists.isEmpty ? nil : try? lists.joined().map { try $0.change }
    }

    func withSnapshot<Value>(_ body: () throws -> Value) throws -> Value {
        feed.reports.collect()
        return try body()
    }

    func changes(since old: FeedPosition?) throws -> RecordChanges {
        if #available(iOS 18, macOS 15, tvOS 18, watchOS 11, visionOS 2, *), storeWithHistory != nil {
            if let changes = try changesInHistory(since: old) { return changes }
        }
        return feed.reports.changes(since: old)
    }

    /// Nil while the history is empty, and so has no position.
    @available(iOS 18, macOS 15, tvOS 18, watchOS 11, visionOS 2, *)
    private func changesInHistory(since old: FeedPosition?) throws -> RecordChanges? {
        func transactions(from number: Int64) throws -> [DefaultHistoryTransaction] {
            var descriptor = HistoryDescriptor<DefaultHistoryTransaction>()
            descriptor.predicate = #Predicate { $0.transactionIdentifier >= number }
            return try ModelContext(container).fetchHistory(descriptor)
        }
        // The time tells a transaction from the one with its number in a store restored from a backup.
        func position(_ transaction: DefaultHistoryTransaction) -> FeedPosition {
            let time = transaction.timestamp.timeIntervalSince1970
            return FeedPosition("\(transaction.transactionIdentifier) \(transaction.storeIdentifier) \(time)")
        }
        if let old, old.isLasting, let number = Int64(old.token.prefix { $0 != " " }) {
            let recent = try transactions(from: number)
            if recent.first.map(position) == old, let last = recent.last {
                let changes = try recent.dropFirst().flatMap(\.changes).map {
                    try $0.changedPersistentIdentifier.change
                }
                return feed.changes(fromHistory: changes, upTo: position(last))
            }
        }
        return try transactions(from: 0).last.map { feed.changes(fromHistory: nil, upTo: position($0)) }
    }

    func scan(_ visit: (RecordKey, Model) throws -> Void) throws {
        try fetch(
            ids: ModelContext(container).fetchIdentifiers(FetchDescriptor<Model>(sortBy: sortBy)), visit)
    }

    func fetch(_ keys: [RecordKey], _ visit: (RecordKey, Model) throws -> Void) throws {
        let decoder = JSONDecoder()
        try fetch(ids: keys.map { try decoder.decode(PersistentIdentifier.self, from: Data($0)) }, visit)
    }

    private func fetch(ids: [PersistentIdentifier], _ visit: (RecordKey, Model) throws -> Void) throws {
        for batch in ids.batches {
            let context = ModelContext(container)
            defer { withExtendedLifetime(context) {} }
            try withAutoreleasePool {
                for model in try context.existingModels(of: Model.self, ids: batch) {
                    try visit(model.persistentModelID.key, model)
                }
            }
        }
    }
}

@available(iOS 17, macOS 14, tvOS 17, watchOS 10, *)
extension ModelContext {
    /// The objects in the order of their ids. `model(for:)` would give a deleted one, which traps when read.
    func existingModels<Model: PersistentModel>(of type: Model.Type, ids: [PersistentIdentifier]) throws
        -> [Model]
    {
        let models = try fetch(
            FetchDescriptor(predicate: #Predicate<Model> { ids.contains($0.persistentModelID) }))
        // By key, since an identifier that was decoded may not equal the one it was encoded from.
        let byKey = Dictionary(try models.map { (try $0.persistentModelID.key, $0) }) { first, _ in first }
        return try ids.compactMap { byKey[try $0.key] }
    }
}

@available(iOS 17, macOS 14, tvOS 17, watchOS 10, *)
extension PersistentIdentifier {
    fileprivate var key: RecordKey {
        get throws {
            let encoder = JSONEncoder()
            encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
            return Array(try encoder.encode(self))
        }
    }

    fileprivate var change: ObjectFeed.Change {
        get throws { ObjectFeed.Change(entity: entityName, key: try key) }
    }
}
#endif
