import Foundation

/// A fault in a schema, a setting or stored data, or a request that a back end cannot answer.
public struct SearchError: LocalizedError, Hashable, Sendable, CustomStringConvertible {
    /// The cause and its place, for the developer.
    public let description: String

    package init(_ description: String) { self.description = description }

    /// The description.
    public var errorDescription: String? { description }
}
