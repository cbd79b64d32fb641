import TokenSearch

/// An answer of the server's that is not what was asked for, or the lack of an answer.
struct Fault: Error {
    /// OpenSearch's description of an error.
    struct Cause: Decodable {
        var type: String?
        var reason: String?
        var rootCause: [Cause]?

        var text: String {
            rootCause?.first?.text
                ?? [reason, type.map { "(\($0))" }].compactMap { $0 }.joined(separator: " ")
        }
    }

    /// The end of a sentence that starts with the server's name.
    var message: String
    var code: SearchError.Code
    /// Whether the same request may succeed a little later.
    var isTemporary: Bool
    /// The HTTP status, if there was an answer.
    var status: Int?
    /// OpenSearch's name for the kind of error.
    var type: String?
    /// The seconds that the server asks to be left alone for.
    var retryAfter: Int?

    static let missingIndexType = "index_not_found_exception"

    var isMissingIndex: Bool { type == Self.missingIndexType }

    init(_ message: String, code: SearchError.Code, isTemporary: Bool = false) {
        self.message = message
        self.code = code
        self.isTemporary = isTemporary
    }

    init(status: Int, _ cause: Cause?, prefix: String = "") {
        let isRefusal = status == 401 || status == 403
        let detail = cause?.text ?? (isRefusal ? "Check the credentials." : "")
        message = "\(prefix)answered \(status)" + (detail.isEmpty ? "." : ": \(detail)")
        self.status = status
        type = cause?.type

        let isLostShard = status == 500 && Self.lostShardTypes.contains(cause?.type ?? "")
        isTemporary = [408, 429, 502, 503, 504].contains(status) || isLostShard
        code =
            switch status {
            case 401, 403: .unauthorized
            case 404: .notFound
            case 408, 504: .timedOut
            case 429, 500...: .unavailable
            case 400..<500: .invalidArgument
            default: .invalidResponse
            }
    }

    /// What comes with a 500 when a shard fails, or its node leaves the cluster during a request.
    private static let lostShardTypes = [
        "search_phase_execution_exception", "node_closed_exception", "node_disconnected_exception",
        "node_not_connected_exception", "connect_transport_exception",
    ]
}
