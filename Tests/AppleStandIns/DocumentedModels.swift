// The models that docs/swiftdata.md speaks of, in place of what `@Model` and Xcode would generate.

import CoreData
import SwiftData

nonisolated final class Note: PersistentModel {
    let persistentModelID: PersistentIdentifier
    var title = ""
    var folder: String?
    var edited = Date()

    init(id: PersistentIdentifier, values: [String: String]) { persistentModelID = id }
}

nonisolated final class Memo: NSManagedObject {
    var title: String?
    var folder: String?
    var edited: Date?
}
