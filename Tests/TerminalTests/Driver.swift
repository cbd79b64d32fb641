import Foundation
import Testing
import TokenSearch
import TokenSearchExamples

@testable import TokqTerminal

/// A screen with no terminal: bytes go in, and lines come out.
@MainActor
final class Driver<Record: Sendable> {
    let controller: Controller<Record>
    /// The controller's timers end only while this is open.
    let timers = Gate(isOpen: false)
    var theme = Theme()
    private(set) var outcome: ScreenOutcome<Record>?
    private(set) var copied: [String] = []
    private(set) var drawCount = 0
    private var decoder = KeyDecoder()

    init(
        _ backend: some SearchBackend<Record>, configuration: SearchConfiguration = SearchConfiguration(),
        size: Size = .standard, cell: @escaping (Record, _ field: String) -> String,
        setUp: (inout Screen<Record>) -> Void = { _ in }
    ) {
        var configuration = configuration
        configuration.environment.strings = .english
        configuration.environment.sleep = { [timers] _ in try await timers.pass() }
        let columns = backend.schema.fields.map { field in ScreenColumn(field: field) { cell($0, field.name) }
        }
        var screen = Screen(title: "test", columns: columns)
        setUp(&screen)
        controller = Controller(screen, session: SearchSession(backend, configuration: configuration))
        controller.emit = { [unowned self] effect in
            if case .draw = effect { drawCount += 1 }
            if case .leave(let left) = effect { outcome = left }
            if case .copy(let text) = effect { copied.append(text) }
        }
        controller.resize(to: size)
    }

    var session: SearchSession<Record> { controller.session }
    var frame: Frame { controller.frame(theme: theme) }
    var lines: [String] { frame.lines.map(\.text) }
    /// The lines with each run of spaces as one.
    var words: [String] { lines.map { $0.split(separator: " ").joined(separator: " ") } }
    var field: String { words[0] }
    var message: String { words[words.count - 2] }
    var highlightedRow: String? { words.first { $0.hasPrefix("▌") }.map { String($0.dropFirst(2)) } }

    /// Sends the bytes in one burst, faster than any answer.
    func send(_ text: String) { (decoder.feed(text.utf8) + decoder.pause()).forEach(controller.press) }

    /// Sends the bytes, and waits until all that they started is done.
    func type(_ text: String = "") async {
        await session.settled()
        send(text)
        while let waiting = controller.waiting { await waiting.value }
        await session.settled()
    }

    func wait(until condition: () -> Bool) async {
        for _ in 0..<60_000 {
            if condition() { return }
            try? await Task.sleep(nanoseconds: 1_000_000)
        }
        Issue.record("The screen never got there: \(words)")
    }
}

/// The bytes of keys.
enum Press {
    static let (up, down, right, left) = ("\u{1B}[A", "\u{1B}[B", "\u{1B}[C", "\u{1B}[D")
    static let (altLeft, shiftLeft, shiftTab) = ("\u{1B}[1;3D", "\u{1B}[1;2D", "\u{1B}[Z")
    static let (pageUp, pageDown, escape, backspace) = ("\u{1B}[5~", "\u{1B}[6~", "\u{1B}", "\u{7F}")

    static func control(_ letter: Unicode.Scalar) -> String {
        String(Unicode.Scalar(UInt8(letter.value - 0x40)))
    }
    static func paste(_ text: String) -> String { "\u{1B}[200~\(text)\u{1B}[201~" }
}

/// Holds up whoever passes, or turns them away.
actor Gate {
    struct Refusal: Error, CustomStringConvertible {
        var description: String { "the server is down" }
    }

    private var isOpen: Bool
    private var refuses = false

    init(isOpen: Bool) { self.isOpen = isOpen }

    func set(open: Bool, refuses: Bool = false) { (isOpen, self.refuses) = (open, refuses) }

    func pass() async throws {
        while !isOpen { try await Task.sleep(nanoseconds: 1_000_000) }
        if refuses { throw Refusal() }
    }
}

struct Town: Equatable, Sendable {
    var name: String
    var country: String
    var population: Int

    static let schema = SearchSchema<Town>(fields: [
        .text("name", \.name), .category("country", \.country, color: .green),
        .number("population", \.population),
    ])

    static let samples = [
        ("Tokyo", "Japan", 9_733_276), ("Berlin", "Germany", 3_426_354), ("Osaka", "Japan", 2_753_862),
        ("Hamburg", "Germany", 1_845_229), ("Kingston", "Jamaica", 937_700), ("Nara", "Japan", 367_353),
        ("Bern", "Switzerland", 121_631),
    ].map(Town.init)

    static let many = (0..<450).map {
        Town(name: "town \($0)", country: $0 % 2 == 0 ? "Even" : "Odd", population: $0)
    }
}

/// Towns on a server that can be slow or down.
struct Server: SearchBackend {
    let gate: Gate
    let index: SearchIndex<Town>
    var schema: SearchSchema<Town> { index.schema }
    var isRemote: Bool { true }

    func answer(_ request: SearchRequest) async throws -> SearchResponse<Town> {
        try await gate.pass()
        return try await index.answer(request)
    }
}

extension Driver<Town> {
    static func towns(
        _ towns: [Town] = Town.samples, behind gate: Gate = Gate(isOpen: true), size: Size = .standard,
        setUp: (inout Screen<Town>) -> Void = { _ in }
    ) async -> Driver {
        let driver = Driver(
            Server(gate: gate, index: SearchIndex(towns, schema: Town.schema)), size: size,
            cell: { $1 == "name" ? $0.name : $1 == "country" ? $0.country : String($0.population) },
            setUp: setUp)
        await driver.type()
        return driver
    }
}

extension Driver where Record: Identifiable<String> {
    /// An example app, with the record's id in its first column.
    static func example(
        _ records: [Record], _ schema: SearchSchema<Record>, _ configuration: SearchConfiguration,
        setUp: (inout Screen<Record>) -> Void = { _ in }
    ) async -> Driver {
        let driver = Driver(
            SearchIndex(records, schema: schema), configuration: configuration,
            cell: { $1 == schema.fields[0].name ? $0.id : "" },
            setUp: {
                $0.usesShortLabels = true
                setUp(&$0)
            })
        await driver.type()
        return driver
    }
}
