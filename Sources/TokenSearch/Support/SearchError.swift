import Foundation

/// A fault in a schema, a setting or stored data, or a request that a back end cannot answer.
public struct SearchError: LocalizedError, Hashable, Sendable, CustomStringConvertible {
    /// The kind of fault. Compare this, not the description, whose wording may change.
    ///
    /// Later releases add codes, and an app can make its own.
    public struct Code: RawRepresentable, Hashable, Codable, Sendable {
        /// A name that stays the same in every release, so a server can send it to its app.
        public let rawValue: String

        /// Creates a code from its name.
        public init(rawValue: String) { self.rawValue = rawValue }

        /// A fault that has no code of its own.
        public static let other = Code(rawValue: "other")
        /// The schema is faulty, for example because two fields have one name.
        public static let invalidSchema = Code(rawValue: "invalidSchema")
        /// A setting or an argument cannot be used.
        public static let invalidArgument = Code(rawValue: "invalidArgument")
        /// A setting or a filter names a field that the schema lacks.
        public static let unknownField = Code(rawValue: "unknownField")
        /// A filter or a request does not fit the schema, or is past a limit.
        public static let invalidFilter = Code(rawValue: "invalidFilter")
        /// The back end cannot run this query.
        public static let unsupportedQuery = Code(rawValue: "unsupportedQuery")
        /// A later release wrote the stored data.
        public static let unsupportedVersion = Code(rawValue: "unsupportedVersion")
        /// The store was made with other fields.
        public static let schemaMismatch = Code(rawValue: "schemaMismatch")
        /// The store holds records, and the load was not allowed to replace them.
        public static let storeNotEmpty = Code(rawValue: "storeNotEmpty")
        /// There is no store at the path or the URL.
        public static let notFound = Code(rawValue: "notFound")
        /// Stored data cannot be read.
        public static let damaged = Code(rawValue: "damaged")
        /// A file cannot be opened or written.
        public static let storage = Code(rawValue: "storage")
        /// The server cannot be reached or is busy, or the file is locked. Trying again may help.
        public static let unavailable = Code(rawValue: "unavailable")
        /// The back end did not answer in time.
        public static let timedOut = Code(rawValue: "timedOut")
        /// The server refused the credentials.
        public static let unauthorized = Code(rawValue: "unauthorized")
        /// The back end's answer makes no sense.
        public static let invalidResponse = Code(rawValue: "invalidResponse")
    }

    /// The kind of fault.
    public let code: Code
    /// The cause and its place, for the developer.
    public let description: String

    /// Creates an error, for example in an app's own source.
    public init(_ description: String, code: Code = .other) {
        self.description = description
        self.code = code
    }

    /// The description, so that `localizedDescription` names the cause too.
    public var errorDescription: String? { description }
}
