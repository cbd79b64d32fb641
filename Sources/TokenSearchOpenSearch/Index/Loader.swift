import Foundation
import TokenSearch
import TokenSearchStoreSupport

/// Writes records to one index through the bulk API.
struct Loader<Record: Codable & Identifiable> where Record.ID: Encodable {
    /// Each writer has its own places between these steps, so that two at once seldom tie.
    private static var orderStep: Int { 1 << 16 }

    let searcher: Searcher
    let schema: SearchSchema<Record>
    /// Whether the index is still being filled, behind no alias.
    let isNew: Bool

    private var client: Client { searcher.client }

    /// A write through the alias fails if the index has gone, where one by name would make a new index.
    private var path: String {
        isNew ? "\(searcher.index)/_bulk?" : "\(client.index)/_bulk?require_alias=true&"
    }

    func upsert(_ records: some Sequence<Record>) async throws {
        let coder = RecordCoder()
        var order = isNew ? 0 : try await nextOrder()
        var labels = [[[UInt8]: String]](repeating: [:], count: schema.fields.count)
        var iterator = records.makeIterator()
        try await send {
            let batch = (0..<500).compactMap { _ in iterator.next() }
            if !isNew { try await lookUp(&labels, for: batch) }
            return try batch.map { record in
                let parts = Mapping.parts(of: record, schema) { field, folded, spelling in
                    let label = labels[field][folded] ?? Mapping.label(folded, spelling)
                    labels[field][folded] = label
                    return label
                }
                let document = JSON.object(parts).adding(["record": .string(try coder.json(record))])
                let placed = document.adding(["order": .integer(order)])
                order += Self.orderStep
                let id: JSON = ["_id": .string(try coder.key(record.id))]
                // An update leaves a record that is already there in its place.
                let lines: [JSON] =
                    isNew
                    ? [["index": id], placed]
                    : [["update": id.adding(["retry_on_conflict": 3])], ["doc": document, "upsert": placed]]
                return lines[0].line + lines[1].line
            }
        }
    }

    func remove(ids: some Sequence<Record.ID>) async throws {
        let coder = RecordCoder()
        var iterator = ids.makeIterator()
        try await send {
            try (0..<500).compactMap { _ in iterator.next() }.map {
                (["delete": ["_id": .string(try coder.key($0))]] as JSON).line
            }
        }
    }

    /// Sends actions until `next` gives none, and makes them searchable. One request travels while the next is made.
    private func send(_ next: () async throws -> [[UInt8]]) async throws {
        let (client, path) = (client, path)
        try await withThrowingTaskGroup(of: Void.self) { group in
            var (actions, size) = ([[UInt8]](), 0)
            while case let more = try await next(), !more.isEmpty {
                for action in more {
                    actions.append(action)
                    size += action.count
                    guard size >= searcher.tuning.bulkBytes else { continue }
                    try await group.next()
                    group.addTask { [actions] in try await client.bulk(actions, to: path) }
                    (actions, size) = ([], 0)
                }
                try Task.checkCancellation()
            }
            try await group.waitForAll()
            if !actions.isEmpty { try await client.bulk(actions, to: path) }
        }
        try await client.retrying {
            try await client.send("POST", "\(searcher.index)/_refresh", isWrite: true, as: Refreshed.self)
                ._shards.check(needsAll: false)
        }
    }

    private func nextOrder() async throws -> Int {
        let search = Searcher.aggregating(["match_all": [:]], ["last": ["max": ["field": "order"]]])
        let last = try await searcher.run([search])[0].aggregations?["last"]?.value.flatMap(
            Int.init(exactly:))
        return ((last ?? 0) / Self.orderStep + 1) * Self.orderStep + .random(in: 0..<Self.orderStep)
    }

    /// Finds how the index already spells the values of these records.
    private func lookUp(_ labels: inout [[[UInt8]: String]], for records: [Record]) async throws {
        for field in schema.catalog.choiceFields {
            let values = records.flatMap(schema.fields[field].storedValues).map(\.folded)
            let unknown = Set(values).filter { labels[field][$0] == nil }.map { String(utf8: $0) }
            guard !unknown.isEmpty else { continue }
            let listing = Searcher.Listing(
                query: ["terms": [Mapping.Part.value.of(field): .strings(unknown)]],
                part: Mapping.Part.label.of(field), size: searcher.tuning.buckets)
            for bucket in try await searcher.buckets(of: listing) {
                labels[field][Mapping.split(label: bucket.text).folded] = bucket.text
            }
        }
    }
}

extension Client {
    /// The server answers 200 even when items fail. Those it was too busy for are sent again.
    func bulk(_ actions: [[UInt8]], to path: String) async throws {
        var pending = actions
        try await retrying {
            let reply: BulkReply = try await send(
                "POST", path + "filter_path=items.*._id,items.*.status,items.*.error",
                Array(pending.joined()),
                isWrite: true)
            let items = reply.items.flatMap(\.values)
            guard items.count == pending.count else {
                throw Fault(status: 502, message: "left out an answer.")
            }
            let faults = zip(pending, items).filter { $1.error != nil }.map { action, item in
                let prefix = "could not store the record with the id \(item._id ?? "?"). It "
                return (action: action, fault: Fault(status: item.status, item.error, prefix: prefix))
            }
            pending = faults.map(\.action)
            if let worst = faults.first(where: { !$0.fault.isTemporary }) ?? faults.first {
                throw worst.fault
            }
        }
    }
}
