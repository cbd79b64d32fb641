import Foundation
import TokenSearch
import TokenSearchTestSupport

extension Measurement {
    private static var changesPerSecond: Double { 1000 }
    private static var secondsOfTyping: Double { 5 }

    /// Keystrokes on a live index, first quiet and then under a steady stream of changes.
    func whileRecordsChange(schema: SearchSchema<Record>) async throws -> Figures {
        let live = SearchLiveIndex(records, schema: schema)
        let quiet = try await type(on: live)
        let start = now()
        let writer = Task { try await change(live) }
        let busy = try await type(on: live)
        writer.cancel()
        let delays = try await writer.value
        return [
            "rows": records.count, "quiet": quiet, "busy": busy, "delays": delays,
            "rate": Double(delays.count) / (now() - start), "churn": churn(schema: schema),
        ]
    }

    /// Every single time, not medians, so that a stall counts.
    private func type(on live: SearchLiveIndex<Record>) async throws -> [Double] {
        let end = now() + Self.secondsOfTyping
        var times: [Double] = []
        while now() < end { times += try await Self.replay(keystrokes, on: live) }
        return times
    }

    /// Inserts, updates and removes in turn until it is cancelled, one record in each call.
    ///
    /// Returns how long each change took from its call until searches see it.
    private func change(_ live: SearchLiveIndex<Record>) async throws -> [Double] {
        var random = Seeded(1)
        var delays: [Double] = []
        let start = now()
        while !Task.isCancelled {
            let wait = start + Double(delays.count) / Self.changesPerSecond - now()
            if wait > 0 { try? await Task.sleep(nanoseconds: UInt64(wait * 1e9)) }
            let id = delays.count % 3 == 0 ? records.count + delays.count : random.below(records.count)
            let record = copy(of: random.below(records.count), id: id)
            let called = now()
            try await delays.count % 3 == 2 ? live.remove(ids: [id]) : live.upsert([record])
            delays.append(now() - called)
        }
        return delays
    }

    /// Letters only, so that a forgiving index has to keep it among its words.
    private static func word(numbered number: Int) -> String {
        String(decoding: String(1_000_000 + number).utf8.map { $0 + 49 }, as: UTF8.self)
    }

    /// A million updates to a thousand records, each with a category or tag that no record had before.
    ///
    /// The index is compacted now and then, so each stage is the mean of samples across a few thousand updates.
    private func churn(schema: SearchSchema<Record>) -> [Figures] {
        let size = 1000
        var index = SearchIndex((0..<size).map { copy(of: $0, id: $0) }, schema: schema)
        var updates = 0
        func update(times: Int) {
            for _ in 0..<times {
                var record = copy(of: updates % size, id: updates % size)
                record.choice = Self.word(numbered: updates)
                index.upsert(record)
                updates += 1
            }
        }
        return [size, 1_000_000].map { target in
            update(times: target - updates)
            let samples = (0..<8).map { _ in
                let updating = seconds { update(times: 500) } / 500
                return [
                    "update": updating, "keystroke": replayInTurn([(keystrokes, index)])[0].median,
                    "bytes": Double(index.byteCount),
                ]
            }
            var stage: Figures = ["updates": target]
            for key in ["update", "keystroke", "bytes"] {
                stage[key] = samples.reduce(0) { $0 + $1[key, default: 0] } / Double(samples.count)
            }
            return stage
        }
    }
}
