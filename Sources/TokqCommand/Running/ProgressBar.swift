import Foundation

/// One line on standard error that follows a long job. A quick job, or a run without a terminal, shows none.
final class ProgressBar {
    private static let delay = 0.3
    private static let width = 30

    private let console: Console
    private let start = ProcessInfo.processInfo.systemUptime
    private var shown = ""

    init(on console: Console) { self.console = console }

    func show(_ label: String, share: Double) {
        guard console.errorIsTerminal, ProcessInfo.processInfo.systemUptime - start > Self.delay else {
            return
        }
        let percent = Int(min(1, max(0, share)) * 100)
        let filled = percent * Self.width / 100
        let bar = String(repeating: "█", count: filled) + String(repeating: "░", count: Self.width - filled)
        draw("\(label) \(bar) \(percent)%")
    }

    func clear() { draw("") }

    private func draw(_ line: String) {
        guard line != shown else { return }
        console.writeError("\r\(line)\u{1B}[K")
        shown = line
    }
}
