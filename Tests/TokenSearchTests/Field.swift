import Foundation
import Testing
import TokenSearch
import TokenSearchTestSupport

extension SearchSession {
    /// The field as `[token] text`.
    var shown: String { tokens.map { "[\($0.shortLabel)] " }.joined() + text }
    var offered: [SearchSuggestion] { suggestions.flatMap(\.suggestions) }

    func type(_ text: String) { for key in text { send(.typed(String(key))) } }

    func typeAndWait(_ text: String) async {
        type(text)
        await settled()
    }

    func pick(_ text: String) async throws {
        await settled()
        guard let suggestion = offered.first(where: { $0.label.hasSuffix(text) }) else {
            throw SearchError("\(text) is not offered")
        }
        send(.pickedSuggestion(suggestion))
        await settled()
    }
}

extension Thing {
    static let few = [
        Thing(id: 0, name: "ab shed", owner: "Acme", tags: ["red"], delta: 1999),
        Thing(id: 1, name: "a depot", owner: "Birch Wood", delta: 5),
        Thing(id: 2, name: "かいぎ", owner: "Cedar", tags: ["red", "green"], done: true),
    ]
}

@MainActor func field(
    _ backend: any SearchBackend<Thing> = SearchIndex(Thing.few, schema: Thing.schema),
    _ configure: (inout SearchConfiguration) -> Void = { _ in }
) -> SearchSession<Thing> {
    var configuration = SearchConfiguration { $0.environment = Thing.environment }
    configure(&configuration)
    return SearchSession(backend, configuration: configuration)
}

/// A fake clock. Waits end only when the test says so, in any order, and they ignore cancellation.
@MainActor final class Gate {
    private var waiting: [CheckedContinuation<Void, Never>] = []
    private var isOpen = false

    var count: Int { waiting.count }

    func wait() async {
        if !isOpen { await withCheckedContinuation { waiting.append($0) } }
    }

    /// Returns once `count` waits have begun. If they have not in a minute, it fails the test and opens.
    func until(_ count: Int, sourceLocation: SourceLocation = #_sourceLocation) async {
        let deadline = Date(timeIntervalSinceNow: 60)
        while waiting.count < count, !isOpen, Date() < deadline { await Task.yield() }
        guard waiting.count < count else { return }
        Issue.record("Only \(waiting.count) of \(count) waits began.", sourceLocation: sourceLocation)
        open()
    }

    func release(_ index: Int, sourceLocation: SourceLocation = #_sourceLocation) {
        guard waiting.indices.contains(index) else {
            Issue.record("There is no wait at index \(index).", sourceLocation: sourceLocation)
            return
        }
        waiting.remove(at: index).resume()
    }

    func open() {
        isOpen = true
        while !waiting.isEmpty { release(0) }
    }
}

/// An index whose answers wait at a gate, or fail.
struct SlowBackend: SearchBackend {
    let index: SearchIndex<Thing>
    var gate: Gate?
    var isRemote = false
    let isDown = Locked(false)
    let answers = Locked(0)

    init(_ records: [Thing] = Thing.few, gate: Gate? = nil) {
        (index, self.gate) = (SearchIndex(records, schema: Thing.schema), gate)
    }

    var schema: SearchSchema<Thing> { index.schema }

    func answer(_ request: SearchRequest) async throws -> SearchResponse<Thing> {
        await gate?.wait()
        answers.withValue { $0 += 1 }
        if isDown.withValue({ $0 }) { throw SearchError("down") }
        return try index.respond(to: request)
    }
}
