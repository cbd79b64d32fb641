import Foundation
import TokenSearch

extension Measurement {
    /// What a user meets after a launch: a new index, the empty query, and then each keystroke for the first time.
    ///
    /// It must be the first thing that the process measures.
    func firstPass(schema: SearchSchema<Record>) throws -> Figures {
        var index = SearchIndex([], schema: schema)
        let build = seconds {
            index = SearchIndex(records, schema: schema)
            // This waits for the part that is built in the background.
            _ = index.byteCount
        }
        let peak = try Self.memory("VmHWM")
        _ = index.search("", options: .keystroke)
        // Nobody types at once.
        Thread.sleep(forTimeInterval: 0.2)
        let phrases = Typist.phrases(over: records, count: 5)
        let scripts = [(keystrokes, index), (phrases, index)]
        let first = replayInTurn(scripts, rounds: 1)
        let replays = replayInTurn(scripts, rounds: 3)
        return [
            "rows": records.count, "build": build, "peakBytes": peak, "textBytes": textBytes,
            "times": first[0], "phrases": first[1], "replays": replays[0] + replays[1],
            "texts": (keystrokes + phrases).map(\.text),
        ]
    }

    /// The UTF-8 of every text, category and tags value.
    var textBytes: Int {
        records.reduce(0) { total, record in
            Record.schema.fields.flatMap { $0.strings(of: record) }.reduce(total) { $0 + $1.utf8.count }
        }
    }

    /// A line of Linux's `/proc/self/status`, in bytes.
    static func memory(_ name: String) throws -> Int {
        let status = try FileHandle(forReadingAtPath: "/proc/self/status")?.readToEnd() ?? Data()
        let line = String(decoding: status, as: UTF8.self).split(separator: "\n").first { $0.hasPrefix(name) }
        guard let kilobytes = line.flatMap({ Int($0.filter(\.isNumber)) }) else {
            throw SearchError("Memory is measured only on Linux.")
        }
        return kilobytes * 1024
    }
}
