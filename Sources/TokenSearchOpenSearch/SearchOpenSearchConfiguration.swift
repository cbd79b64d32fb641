import Foundation
import TokenSearch

/// How to talk to an OpenSearch server, and how to lay out a new index.
public struct SearchOpenSearchConfiguration: Sendable {
    /// What proves who is asking. It shows in no error, description or dump.
    public struct Credentials: Sendable, CustomStringConvertible, CustomReflectable {
        let header: String
        /// What to blank out, should a server or a proxy repeat it.
        let secrets: [String]

        /// HTTP Basic authentication.
        public static func basic(user: String, password: String) -> Credentials {
            let encoded = Data("\(user):\(password)".utf8).base64EncodedString()
            return Credentials(
                header: "Basic " + encoded, secrets: [encoded, password].filter { !$0.isEmpty })
        }

        /// A bearer token, such as a JWT.
        public static func token(_ token: String) -> Credentials {
            Credentials(header: "Bearer " + token, secrets: [token].filter { !$0.isEmpty })
        }

        /// Says only that there are credentials.
        public var description: String { "(credentials)" }
        /// Shows nothing.
        public var customMirror: Mirror { Mirror(self, children: []) }
    }

    /// Sent with every request; nil for none.
    public var credentials: Credentials?
    /// The seconds that one attempt at a search may take. A write gets twelve times as long.
    public var timeout: TimeInterval
    /// How often to try again when the server answers 429 or 503, or a shard fails.
    public var retries: Int
    /// The number of shards of a new index; nil for the server's default.
    public var shards: Int?
    /// The number of replicas of a new index; nil for the server's default.
    public var replicas: Int?

    /// Creates a configuration.
    public init(
        credentials: Credentials? = nil, timeout: TimeInterval = 10, retries: Int = 3, shards: Int? = nil,
        replicas: Int? = nil
    ) {
        (self.credentials, self.timeout, self.retries) = (credentials, timeout, retries)
        (self.shards, self.replicas) = (shards, replicas)
    }

    func validate() throws {
        guard (0.001...86_400).contains(timeout), retries >= 0 else {
            throw SearchError("The time-out must be between a millisecond and a day, and retries at least 0.")
        }
        guard credentials?.header.utf8.allSatisfy({ $0 >= 0x20 && $0 < 0x7F }) ?? true else {
            throw SearchError("The token holds a line break or another character that HTTP cannot carry.")
        }
    }
}
