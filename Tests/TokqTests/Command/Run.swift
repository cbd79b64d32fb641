import Foundation

@testable import TokqCommand

/// One run of the command in this process, with no terminal unless a test gives it one.
@MainActor
struct Run {
    private(set) var status: Int32 = 0
    private(set) var output = ""
    private(set) var errors = ""

    var lines: [String] { output.split(separator: "\n").map(String.init) }

    init(_ arguments: [String], configure: (inout Console) -> Void = { _ in }) async {
        var (output, errors) = ("", "")
        var console = Console(
            environment: ["TZ": "UTC"], writeOutput: { output += $0 }, writeError: { errors += $0 })
        configure(&console)
        status = await Tokq.run(arguments, on: console)
        (self.output, self.errors) = (output, errors)
    }
}

/// A folder that is removed with its files when the test lets go of it.
final class Scratch {
    let folder = FileManager.default.temporaryDirectory.appendingPathComponent(UUID().uuidString)

    init() throws { try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true) }

    deinit { try? FileManager.default.removeItem(at: folder) }

    func path(_ name: String) -> String { folder.appendingPathComponent(name).path }

    func save(_ text: String, as name: String = "data.csv", encoding: String.Encoding = .utf8) throws
        -> String
    {
        try text.data(using: encoding)?.write(to: URL(fileURLWithPath: path(name)))
        return path(name)
    }
}
