import Foundation

/// One line on standard error that follows a long job. A quick job, or a run without a terminal, shows none.
final class ProgressBar: @unchecked Sendable {
    private static let delay = 0.3

    private let console: Console
    private let start = ProcessInfo.processInfo.systemUptime
    /// Guards the console and all that changes, since indexing reports from several threads.
    private let lock = NSLock()
    private var shown = ""
    private var done = 0

    init(on console: Console) { self.console = console }

    /// Shows text alone, for a job whose length is not known.
    func show(_ text: String) {
        guard let columns = console.errorWidth, ProcessInfo.processInfo.systemUptime - start > Self.delay
        else { return }
        // A line that wraps could not be drawn over.
        draw(String(text.prefix(columns - 1)))
    }

    func show(_ label: String, share: Double) {
        guard let columns = console.errorWidth else { return }
        let width = max(0, min(30, columns - label.count - 7))
        let percent = Int(min(1, max(0, share)) * 100)
        let filled = percent * width / 100
        let bar = String(repeating: "█", count: filled) + String(repeating: "░", count: width - filled)
        show("\(label) \(bar) \(percent)%")
    }

    /// Counts more rows as done.
    func advance(_ label: String, by rows: Int, of total: Int) {
        lock.lock()
        done += rows
        let share = Double(done) / Double(max(1, total))
        lock.unlock()
        show(label, share: share)
    }

    func clear() { draw("") }

    private func draw(_ line: String) {
        lock.lock()
        defer { lock.unlock() }
        guard line != shown else { return }
        console.writeError("\r\(line)\u{1B}[K")
        shown = line
    }
}
