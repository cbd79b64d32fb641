import Foundation
import TokenSearch

/// Runs `body`, and returns the seconds it took.
func seconds(_ body: () throws -> Void) rethrows -> Double {
    let start = DispatchTime.now().uptimeNanoseconds
    try body()
    return Double(DispatchTime.now().uptimeNanoseconds - start) / 1e9
}

extension [Double] {
    var median: Double { sorted()[count / 2] }
}

/// Times one set of records. What is timed goes through the public API.
struct Measurement<Record: Dataset> {
    let records: [Record]
    let keystrokes: [Keystroke]
    let options = SearchOptions(limit: 50, suggests: true)

    func run(exportingTo path: String?, replays: Int) async throws -> [String: Any] {
        var index = SearchIndex([], schema: Record.schema)
        var report: [String: Any] = [
            "rows": records.count, "kinds": keystrokes.map(\.kind), "texts": keystrokes.map(\.text),
        ]
        report["build"] = seconds { index = SearchIndex(records, schema: Record.schema) }
        report["indexBytes"] = index.byteCount
        report["textBytes"] = records.reduce(0) { total, record in
            Record.schema.fields.flatMap { $0.strings(of: record) }.reduce(total) { $0 + $1.utf8.count }
        }
        report["totals"] = keystrokes.map { index.search($0.text, options: options).total }
        report["times"] = replay(on: index, times: replays)
        var tuning = Tuning()
        tuning.reusesMatches = false
        report["timesWithoutReuse"] = replay(
            on: SearchIndex(records, schema: Record.schema, tuning: tuning), times: 3)
        report["memchr"] = memchrPass()
        if let path {
            let export = PeerExport(index: index)
            try export.write(records, to: path)
            var searches: [[String: Any]] = []
            for keystroke in keystrokes {
                searches.append(try await export.search(keystroke.text, options: options))
            }
            (report["searches"], report["loop"]) = (searches, loop())
        }
        report["edits"] = edit(&index)
        return report
    }

    /// Each keystroke's median over some replays of the whole script.
    private func replay(on index: SearchIndex<Record>, times: Int) -> [Double] {
        var highlights = 0
        let replays = (0..<times).map { _ in
            keystrokes.map { keystroke in
                seconds {
                    let results = index.search(keystroke.text, options: options)
                    highlights += results.reduce(0) { $0 + $1.highlight(with: results) }
                }
            }
        }
        precondition(highlights > 0)
        return keystrokes.indices.map { key in replays.map { $0[key] }.median }
    }

    /// What apps write today, on a few of the one-word keystrokes, since each takes seconds.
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

    /// One pass over the folded text column for a byte that is not there.
    private func memchrPass() -> Double {
        let text = records.flatMap { TextNormalizer.fold($0.text) }
        return (1...9).map { absent in
            seconds { precondition(memchr(text, Int32(absent), text.count) == nil) }
        }.median
    }

    /// The mean seconds for one edit of each kind. The first edit, which builds the table of ids, is apart.
    private func edit(_ index: inout SearchIndex<Record>) -> [String: Double] {
        let count = min(20_000, records.count / 4)
        func mean(_ edit: (_ step: Int, _ id: Int) -> Void) -> Double {
            seconds { for step in 0..<count { edit(step, step * (records.count / count)) } } / Double(count)
        }
        func copy(_ position: Int, id: Int) -> Record {
            var record = records[position]
            record.id = id
            return record
        }
        return [
            "first": seconds { index.upsert(records[0]) },
            "insert": mean { index.upsert(copy($1, id: records.count + $0)) },
            "update": mean { index.upsert(copy($0, id: $1)) },
            "remove": mean { index.remove(id: $1) },
        ]
    }
}
