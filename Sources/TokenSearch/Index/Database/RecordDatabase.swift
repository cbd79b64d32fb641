/// A record's id in its database, as bytes that are equal exactly when the ids are.
package typealias RecordKey = [UInt8]

/// A database that keeps the records for a ``DatabaseIndex``.
///
/// The index calls it from one serial queue, which is what makes it safe to send.
package protocol RecordDatabase<Model>: AnyObject, Sendable {
    /// What the schema's fields read. It never leaves the call that it is passed to.
    associatedtype Model

    /// Runs `body`, which makes the other calls, on one state of the database as far as the database can.
    /// It may run `body` again if that state did not last.
    func withSnapshot<Value>(_ body: () throws -> Value) throws -> Value

    /// What has changed since a position that this database gave, in this process or an earlier one.
    func changes(since position: FeedPosition?) throws -> RecordChanges

    /// Visits every record in source order, without keeping them.
    func scan(_ visit: (RecordKey, Model) throws -> Void) throws

    /// Visits the records that exist of those with these keys, in the order of the keys.
    func fetch(_ keys: [RecordKey], _ visit: (RecordKey, Model) throws -> Void) throws
}

/// A place in a database's feed of changes. It also tells the database from its copies that have diverged.
package struct FeedPosition: Equatable, Sendable {
    package var token: String
    /// Whether the token will mean something to another process. If not, the index is not worth saving.
    package var isLasting: Bool

    package init(_ token: String, isLasting: Bool = true) {
        self.token = token
        self.isLasting = isLasting
    }
}

/// The way from one position in a database's feed to the present one.
package struct RecordChanges {
    package var position: FeedPosition
    /// False if the database cannot tell what changed, so that the index must be filled again.
    package var areKnown = true
    /// Records that were deleted. One that exists again is also in `touched`, and moves to the end.
    package var removed: [RecordKey] = []
    /// Records to read again. New ones are added in this order, and missing ones are removed.
    package var touched: [RecordKey] = []

    package init(upTo position: FeedPosition, areKnown: Bool = true) {
        self.position = position
        self.areKnown = areKnown
    }
}
