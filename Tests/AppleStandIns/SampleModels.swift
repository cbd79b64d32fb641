// Stands in for Examples/SampleApp/Sources/Models, which needs the `@Model` macro and `@NSManaged`.
// It is only ever type-checked.

import CoreData
import SwiftData

@available(iOS 17.0, macOS 14.0, *)
nonisolated final class StoredNote: PersistentModel {
    let persistentModelID: PersistentIdentifier
    var title = ""
    var topic = ""

    init(id: PersistentIdentifier, values: [String: String]) { persistentModelID = id }

    static func makeContainer() throws -> ModelContainer { fatalError("a declaration only") }
    static func addSample(in context: ModelContext) throws { fatalError("a declaration only") }
}

nonisolated final class ManagedNote: NSManagedObject {
    var title = ""
    var topic = ""

    static func makeContainer() throws -> NSPersistentContainer { fatalError("a declaration only") }
    static func addSample(in context: NSManagedObjectContext) throws { fatalError("a declaration only") }
}
