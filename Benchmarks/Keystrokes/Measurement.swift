import Foundation
import TokenSearch

typealias Figures = [String: Any]

/// Seconds on a clock that never jumps.
func now() -> Double { Double(DispatchTime.now().uptimeNanoseconds) / 1e9 }

/// Runs `body`, and returns the seconds it took.
func seconds(_ body: () throws -> Void) rethrows -> Double {
    let start = now()
    try body()
    return now() - start
}

extension [Double] {
    var median: Double { sorted()[count / 2] }
}

extension SearchOptions {
    static let keystroke = SearchOptions(limit: 50, suggests: true)
}

/// Times one set of records. What is timed goes through the public API.
struct Measurement<Record: Dataset> {
    static var replayCount: Int { 3 }

    let records: [Record]
    let keystrokes: [Keystroke]

    /// The index in memory, with an exact schema and a forgiving one.
    func inMemory(exportingTo path: String?) async throws -> Figures {
        var figures: Figures = [
            "rows": records.count, "kinds": keystrokes.map(\.kind), "texts": keystrokes.map(\.text),
        ]
        figures["textBytes"] = textBytes
        var (index, exact) = measureIndex(Record.schema)
        var (forgivingIndex, forgiving) = measureIndex(Record.schema.forgiving())
        let withoutPhrases = SearchIndex(records, schema: Record.schema.forgiving().readingPhrases(false))
        let sentences = Typist.sentences(over: records, count: 20)
        let times = replayInTurn([(keystrokes, forgivingIndex), (keystrokes, withoutPhrases)])
        (figures["withPhrases"], figures["withoutPhrases"]) = (times[0], times[1])
        forgiving["sentences"] = sentences.map(\.text)
        forgiving["sentencesRead"] = sentences.count {
            forgivingIndex.search($0.text, options: .keystroke).reading != nil
        }
        forgiving["edits"] = edit(&forgivingIndex)
        figures["forgiving"] = forgiving
        if let path {
            let export = PeerExport(index: index)
            try export.write(records, to: path)
            var searches: [Figures] = []
            for keystroke in keystrokes {
                searches.append(try await export.search(keystroke.text, options: .keystroke))
            }
            figures["searches"] = searches
        }
        exact["edits"] = edit(&index)
        figures["exact"] = exact
        figures["loop"] = loop()
        return figures
    }

    private func measureIndex(_ schema: SearchSchema<Record>) -> (
        index: SearchIndex<Record>, figures: Figures
    ) {
        var index = SearchIndex([], schema: schema)
        let builds = (0..<Self.replayCount).map { _ in
            seconds { index = SearchIndex(records, schema: schema) }
        }
        let totals = keystrokes.map { index.search($0.text, options: .keystroke).total }
        return (index, ["build": builds.median, "totals": totals, "indexBytes": index.byteCount])
    }

    /// For each script, each keystroke's median over some replays.
    ///
    /// The scripts take turns, so that a slow spell of the machine does not change their ratios.
    func replayInTurn(
        _ scripts: [(keystrokes: [Keystroke], index: SearchIndex<Record>)], rounds: Int = 5,
        options: SearchOptions = .keystroke
    )
        -> [[Double]]
    {
        var highlights = 0
        let rounds = (0..<rounds).map { _ in
            scripts.map { keystrokes, index in
                keystrokes.map { keystroke in
                    seconds {
                        let results = index.search(keystroke.text, options: options)
                        highlights += results.reduce(0) { $0 + $1.highlight(with: results) }
                    }
                }
            }
        }
        precondition(highlights > 0)
        return scripts.indices.map { script in
            scripts[script].keystrokes.indices.map { key in rounds.map { $0[script][key] }.median }
        }
    }

    /// The time of each keystroke in one replay on any back end.
    static func replay(_ keystrokes: [Keystroke], on backend: some SearchBackend<Record>) async throws
        -> [Double]
    {
        var highlights = 0
        var times: [Double] = []
        for keystroke in keystrokes {
            let start = now()
            let results = try await backend.results(for: keystroke.text, options: .keystroke)
            highlights += results.reduce(0) { $0 + $1.highlight(with: results) }
            times.append(now() - start)
        }
        precondition(highlights > 0)
        return times
    }

    /// Each keystroke's median over some replays on any back end.
    func medians(on backend: some SearchBackend<Record>) async throws -> [Double] {
        var replays: [[Double]] = []
        for _ in 0..<Self.replayCount { replays.append(try await Self.replay(keystrokes, on: backend)) }
        return keystrokes.indices.map { key in replays.map { $0[key] }.median }
    }

    /// A record with the values of the one at `position`.
    func copy(of position: Int, id: Int) -> Record {
        var record = records[position]
        record.id = id
        return record
    }

    /// What apps write without an index, on a few of the one-word keystrokes, since each takes seconds.
    private func loop() -> [Double] {
        let words = keystrokes.filter { $0.kind == "one word" }
        return stride(from: 0, to: words.count, by: words.count / 3 + 1).map { key in
            var found = 0
            let time = seconds {
                found = records.filter { $0.text.localizedCaseInsensitiveContains(words[key].text) }.count
            }
            precondition(found > 0)
            return time
        }
    }

    /// The mean seconds for one edit of each kind. The first edit, which hashes the ids, is apart.
    private func edit(_ index: inout SearchIndex<Record>) -> [String: Double] {
        let count = min(5000, records.count / 16)
        func mean(_ edit: (_ step: Int, _ id: Int) -> Void) -> Double {
            seconds { for step in 0..<count { edit(step, step * (records.count / count)) } } / Double(count)
        }
        return [
            "first": seconds { index.upsert(records[0]) },
            "insert": mean { index.upsert(copy(of: $1, id: records.count + $0)) },
            "update": mean { index.upsert(copy(of: $0, id: $1)) },
            "remove": mean { index.remove(id: $1) },
        ]
    }
}
