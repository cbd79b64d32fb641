import Foundation
import TokenSearch

/// What the SwiftData and Core Data back ends share: it sorts changed objects by entity, and observes saves.
package final class ObjectFeed: @unchecked Sendable {
    /// An object that was inserted, updated or deleted.
    package struct Change {
        let entity: String
        let key: RecordKey

        package init(entity: String, key: RecordKey) {
            self.entity = entity
            self.key = key
        }
    }

    /// The number of objects that are in memory at a time.
    package static let batchSize = 500

    package let reports = ReportedChanges()
    private let searchedEntities: Set<String>
    private let relatedEntities: Set<String>
    /// Written only while the back end is made.
    private var observers: [any NSObjectProtocol] = []

    package init(searched: Set<String>, related: Set<String>) {
        searchedEntities = searched
        relatedEntities = related
    }

    deinit { observers.forEach(NotificationCenter.default.removeObserver) }

    /// Reports the objects that `read` finds in each notification. Nil stands for all objects.
    package func observe(_ name: Notification.Name, read: @escaping @Sendable (Notification) -> [Change]?) {
        let observer = NotificationCenter.default.addObserver(forName: name, object: nil, queue: nil) {
            [weak self] notification in
            guard let self else { return }
            guard let keys = read(notification).flatMap(touchedKeys) else {
                return reports.reportEverything()
            }
            reports.report(keys)
        }
        observers.append(observer)
    }

    /// The changes that a database's history lists, where nil means that it does not reach back far enough.
    package func changes(fromHistory history: [Change]?, upTo position: FeedPosition) -> RecordChanges {
        // The history holds all that was reported.
        _ = reports.changes(since: nil)
        guard let keys = history.flatMap(touchedKeys) else {
            return RecordChanges(upTo: position, areKnown: false)
        }
        var changes = RecordChanges(upTo: position)
        changes.touched = keys
        return changes
    }

    /// Nil if a related object changed, since any record may show its values.
    private func touchedKeys(_ changes: [Change]) -> [RecordKey]? {
        guard !changes.contains(where: { relatedEntities.contains($0.entity) }) else { return nil }
        var seen: Set<RecordKey> = []
        return changes.filter { searchedEntities.contains($0.entity) && seen.insert($0.key).inserted }.map(
            \.key)
    }

    /// Where the index of an entity is saved: in `folder`, or else beside the store.
    package static func savedIndex(
        of entity: String, catalog: Catalog, store: URL?, folder: URL?, identity: [String]
    )
        -> SavedIndex?
    {
        guard let store, store.isFileURL, store.path != "/dev/null" else { return nil }
        let path = SavedIndex.path(database: store, name: entity, catalog: catalog, folder: folder)
        return SavedIndex(
            path: path, identity: ([SavedIndex.appBuild] + identity).description, permissions: 0o600)
    }
}

extension Array {
    /// The elements in runs of ``ObjectFeed/batchSize``.
    package var batches: [[Element]] {
        stride(from: 0, to: count, by: ObjectFeed.batchSize).map {
            Array(self[$0...].prefix(ObjectFeed.batchSize))
        }
    }
}

/// Frees what Objective-C has autoreleased in `body`, so that a long scan holds one batch at a time.
package func withAutoreleasePool(_ body: () throws -> Void) rethrows {
    #if canImport(Darwin)
    try autoreleasepool(invoking: body)
    #else
    try body()
    #endif
}
