import TokenSearch

/// An answer of the server's that is not what was asked for.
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

    var status: Int
    var message: String
    var isMissingIndex = false
    var retryAfter: Double?

    var isTemporary: Bool { status == 429 || status == 503 }
}

extension Fault {
    init(status: Int, _ cause: Cause?, prefix: String = "") {
        let detail = cause?.text ?? ([401, 403].contains(status) ? "Check the credentials." : "")
        self.init(
            status: status, message: "\(prefix)answered \(status)" + (detail.isEmpty ? "." : ": \(detail)"),
            isMissingIndex: cause?.type == "index_not_found_exception")
    }
}

struct Acknowledgement: Decodable { var acknowledged: Bool }

struct Refreshed: Decodable { var _shards: Shards }

struct Shards: Decodable {
    struct Failure: Decodable { var reason: Fault.Cause? }

    var total: Int
    var successful: Int
    var failed: Int
    var failures: [Failure]?

    /// A search asks one copy of each shard and needs them all. A refresh also counts unassigned replicas.
    func check(needsAll: Bool) throws {
        guard failed > 0 || (needsAll && successful < total) else { return }
        let cause = failures?.first?.reason.map { ": \($0.text)" } ?? "."
        throw Fault(status: 503, message: "got an answer from only \(successful) of \(total) shards\(cause)")
    }
}

struct SearchReply: Decodable {
    struct Hit: Decodable {
        struct Source: Decodable { var record: String }

        var _id: String
        var _source: Source?
        var sort: [JSON]?
    }

    struct Hits: Decodable {
        struct Total: Decodable { var value: Int }

        var total: Total?
        var hits: [Hit]
    }

    struct Bucket: Decodable {
        var key: JSON
        var docCount: Int

        /// The key of a terms aggregation, or of a composite one whose source is named `value`.
        var text: String {
            if case .object(let parts) = key, case .string(let text)? = parts["value"] { return text }
            return if case .string(let text) = key { text } else { "" }
        }
    }

    struct Aggregation: Decodable {
        var value: Double?
        var buckets: [Bucket]?
        var afterKey: JSON?
    }

    var error: Fault.Cause?
    var status: Int?
    var timedOut: Bool?
    var _shards: Shards?
    var hits: Hits?
    var aggregations: [String: Aggregation]?

    var total: Int { hits?.total?.value ?? 0 }

    /// Throws unless the answer is whole.
    func check() throws {
        if let error { throw Fault(status: status ?? 500, error) }
        if timedOut == true { throw Fault(status: 504, message: "ran out of time for the search.") }
        guard let _shards, hits != nil else { throw Fault(status: 502, message: "sent no results.") }
        try _shards.check(needsAll: true)
    }
}

struct BulkReply: Decodable {
    struct Item: Decodable {
        var _id: String?
        var status: Int
        var error: Fault.Cause?
    }

    /// Each is keyed by its action.
    var items: [[String: Item]]
}
