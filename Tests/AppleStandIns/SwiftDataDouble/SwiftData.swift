// swift-format-ignore-file: AllPublicDeclarationsHaveDocumentation
// The part of SwiftData that TokenSearchSwiftData uses, over the Core Data double's store. See ../README.md.

import CoreData
import Foundation

@available(iOS 17, macOS 14, tvOS 17, watchOS 10, *)
public protocol PersistentModel: AnyObject, SendableMetatype {
    var persistentModelID: PersistentIdentifier { get }
    /// In place of what the `@Model` macro writes.
    init(id: PersistentIdentifier, values: [String: String])
}

@available(iOS 17, macOS 14, tvOS 17, watchOS 10, *)
public struct PersistentIdentifier: Hashable, Codable, Sendable {
    public let entityName: String
    public let number: Int

    init(_ id: NSManagedObjectID) {
        entityName = id.entity.name ?? ""
        number = id.number
    }
}

@available(iOS 17, macOS 14, tvOS 17, watchOS 10, *)
public final class Schema {
    public final class Entity: Hashable {
        public let name: String
        public var subentities: Set<Entity> { [] }

        init(_ name: String) { self.name = name }

        public static func == (left: Entity, right: Entity) -> Bool { left === right }
        public func hash(into hasher: inout Hasher) { hasher.combine(name) }
    }

    public internal(set) var entitiesByName: [String: Entity] = [:]
}

@available(iOS 17, macOS 14, tvOS 17, watchOS 10, *)
public struct ModelConfiguration: Hashable {
    public let url: URL
    public let isStoredInMemoryOnly: Bool
}

@available(iOS 17, macOS 14, tvOS 17, watchOS 10, *)
public final class ModelContainer: Equatable, @unchecked Sendable {
    public let schema = Schema()
    public let configurations: Set<ModelConfiguration>
    let store: NSPersistentStore

    public init(_ store: NSPersistentStore, entities: [String]) {
        self.store = store
        for name in entities { schema.entitiesByName[name] = Schema.Entity(name) }
        let url = store.url ?? URL(fileURLWithPath: "/dev/null")
        configurations = [ModelConfiguration(url: url, isStoredInMemoryOnly: store.url == nil)]
    }

    public static func == (left: ModelContainer, right: ModelContainer) -> Bool { left === right }

    /// Saves as a context of this process would. Nil values delete the object.
    public func save(_ id: NSManagedObjectID, _ values: [String: String]?) {
        store.write(id, values)
        let key: ModelContext.NotificationKey = values == nil ? .deletedIdentifiers : .updatedIdentifiers
        NotificationCenter.default.post(
            name: ModelContext.didSave, object: ModelContext(self),
            userInfo: [key.rawValue: [PersistentIdentifier(id)]])
    }
}

@available(iOS 17, macOS 14, tvOS 17, watchOS 10, *)
public struct FetchDescriptor<T: PersistentModel> {
    public var predicate: Predicate<T>?
    public var sortBy: [SortDescriptor<T>]

    public init(predicate: Predicate<T>? = nil, sortBy: [SortDescriptor<T>] = []) {
        self.predicate = predicate
        self.sortBy = sortBy
    }
}

@available(iOS 17, macOS 14, tvOS 17, watchOS 10, *)
public final class ModelContext {
    public enum NotificationKey: String {
        case insertedIdentifiers, updatedIdentifiers, deletedIdentifiers
    }

    public static let didSave = Notification.Name("ModelContext.didSave")

    public let container: ModelContainer
    private var registeredCount = 0

    public init(_ container: ModelContainer) { self.container = container }

    public func fetch<T>(_ descriptor: FetchDescriptor<T>) throws -> [T] {
        let models = try select(descriptor)
        registeredCount += models.count
        container.store.withState {
            $0.fetchedCount += models.count
            $0.mostRegistered = max($0.mostRegistered, registeredCount)
        }
        return models
    }

    public func fetchIdentifiers<T>(_ descriptor: FetchDescriptor<T>) throws -> [PersistentIdentifier] {
        try select(descriptor).map(\.persistentModelID)
    }

    private func select<T>(_ descriptor: FetchDescriptor<T>) throws -> [T] {
        let rows = container.store.withState { $0.rows }.filter { $0.key.entity.name == "\(T.self)" }
        let models = rows.map { T(id: PersistentIdentifier($0), values: $1) }
        return try (descriptor.predicate.map(models.filter) ?? models).sorted(using: descriptor.sortBy)
    }

    @available(iOS 18, macOS 15, tvOS 18, watchOS 11, visionOS 2, *)
    public func fetchHistory(_ descriptor: HistoryDescriptor<DefaultHistoryTransaction>) throws
        -> [DefaultHistoryTransaction]
    {
        let state = container.store.withState { $0 }
        let transactions = state.history.enumerated().dropFirst(state.purgedCount).map { number, entry in
            DefaultHistoryTransaction(
                transactionIdentifier: Int64(number + 1), storeIdentifier: container.store.identifier,
                timestamp: entry.time, changes: [HistoryChange(changedPersistentIdentifier: .init(entry.id))])
        }
        return try descriptor.predicate.map(transactions.filter) ?? transactions
    }
}

@available(*, unavailable)
extension ModelContext: Sendable {}

@available(iOS 18, macOS 15, tvOS 18, watchOS 11, visionOS 2, *)
public struct HistoryDescriptor<TransactionType> {
    public var predicate: Predicate<TransactionType>?

    public init() {}
}

@available(iOS 18, macOS 15, tvOS 18, watchOS 11, visionOS 2, *)
public struct DefaultHistoryTransaction: Sendable {
    public let transactionIdentifier: Int64
    public let storeIdentifier: String
    public let timestamp: Date
    public let changes: [HistoryChange]
}

@available(iOS 18, macOS 15, tvOS 18, watchOS 11, visionOS 2, *)
public struct HistoryChange: Sendable {
    public let changedPersistentIdentifier: PersistentIdentifier
}
