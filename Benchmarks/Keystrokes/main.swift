// Times the library on one set of records and prints the figures as JSON. `Benchmarks/run` calls it.
//
// usage: keystrokes films|long|places|places-x10 FILE [--export FILE | --store TARGET] [--replays N]

import Foundation
import TokenSearch

func option(_ name: String) -> String? { CommandLine.arguments.drop { $0 != name }.dropFirst().first }

func measure<Record: Dataset>(_ records: [Record], copies: Int = 1) async throws {
    let keystrokes = Typist.keystrokes(over: records, rounds: 5)
    let copied = (0..<records.count * copies).map { id in
        var record = records[id / copies]
        record.id = id
        return record
    }
    let measurement = Measurement(records: copied, keystrokes: keystrokes)
    let replays = option("--replays").flatMap(Int.init) ?? 3
    let report =
        if let target = option("--store") {
            try await measurement.run(inStoreAt: target)
        } else {
            try await measurement.run(exportingTo: option("--export"), replays: replays)
        }
    FileHandle.standardOutput.write(try JSONSerialization.data(withJSONObject: report))
}

let (set, path) = (CommandLine.arguments.dropFirst().first, CommandLine.arguments.dropFirst(2).first ?? "")
switch set {
case "films": try await measure(Film.read(path))
case "long": try await measure(Film.lengthened(Film.read(path)))
case "places": try await measure(Place.read(path))
case "places-x10": try await measure(Place.read(path), copies: 10)
default: throw SearchError("Name a set: films, long, places or places-x10.")
}
