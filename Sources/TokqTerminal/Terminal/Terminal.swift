import Foundation

/// The controlling terminal, whatever the standard streams are. A thread of its own reads keys and signals.
final class Terminal: Sendable {
    enum Event: Sendable {
        case keys([Key])
        /// The screen is new, or has another size, and must be drawn whole.
        case resized(Size)
    }

    struct Unavailable: Error, CustomStringConvertible {
        let reason: String

        var description: String { "cannot open the screen: \(reason); --query searches without one" }
    }

    /// How long a lone escape byte waits for the rest of a sequence.
    private static let escapeMicroseconds = 50_000
    /// Goes through the signals' pipe to end the thread. No signal has this number.
    private static let closeRequest: UInt8 = 0

    /// Whether Ctrl-C has been read. It may still be behind other keys in ``events``.
    var isInterrupted: Bool { lock.withLock { hasReadInterrupt } }
    /// Guarded by `lock`.
    private nonisolated(unsafe) var hasReadInterrupt = false

    /// Ends when the terminal hangs up.
    let events: AsyncStream<Event>
    private let continuation: AsyncStream<Event>.Continuation
    private let descriptor: Int32
    private let signals = Pipe()
    /// Keeps a frame from being written while the modes change.
    private let lock = NSLock()
    private let finished = DispatchSemaphore(value: 0)

    init() throws {
        descriptor = open("/dev/tty", O_RDWR | O_CLOEXEC)
        guard descriptor >= 0, descriptor < FD_SETSIZE - 2 else {
            throw Unavailable(reason: "/dev/tty: \(String(cString: strerror(errno)).lowercased())")
        }
        (events, continuation) = AsyncStream.makeStream()
        Signals.install(forwardingTo: signals.fileHandleForWriting.fileDescriptor)
        Thread.detachNewThread { [self] in
            Signals.unblockOnThisThread()
            takeOver()
            listen()
            lock.withLock(RawMode.leave)
            continuation.finish()
            finished.signal()
        }
    }

    /// Returns once the terminal is as it was found, and nothing more will be read from it.
    func restore() {
        signals.fileHandleForWriting.write(Data([Self.closeRequest]))
        finished.wait()
        Signals.uninstall()
        close(descriptor)
    }

    func send(_ text: String) {
        lock.withLock {
            // A write fails only once the terminal is gone, which the reading thread reports.
            if RawMode.isOn { try? FileHandle(fileDescriptor: descriptor).write(contentsOf: Data(text.utf8)) }
        }
    }

    /// Stops the whole pipeline, as Ctrl-Z does outside raw mode.
    func suspend() {
        // The shell may take the terminal as soon as any process of the job has stopped.
        lock.withLock(RawMode.leave)
        kill(0, SIGTSTP)
    }

    private func takeOver() {
        lock.withLock { RawMode.enter(descriptor) }
        reportSize()
    }

    private func reportSize() {
        var size = winsize()
        let isKnown = ioctl(descriptor, UInt(TIOCGWINSZ), &size) == 0 && size.ws_col > 0 && size.ws_row > 0
        continuation.yield(
            .resized(isKnown ? Size(width: Int(size.ws_col), height: Int(size.ws_row)) : .standard))
    }

    private func listen() {
        let pipe = signals.fileHandleForReading.fileDescriptor
        var decoder = KeyDecoder()
        var isQuiet = true
        var buffer = [UInt8](repeating: 0, count: 1024)
        while true {
            guard let ready = Self.firstReadable(of: [pipe, descriptor], waitsForever: isQuiet) else {
                isQuiet = true
                continuation.yield(.keys(decoder.pause()))
                continue
            }
            let count = read(ready, &buffer, ready == pipe ? 1 : buffer.count)
            if count < 0, errno == EINTR || errno == EAGAIN { continue }
            guard count > 0 else { return }
            guard ready == pipe else {
                isQuiet = false
                let keys = decoder.feed(buffer[..<count])
                if keys.contains(.control("C")) { lock.withLock { hasReadInterrupt = true } }
                continuation.yield(.keys(keys))
                continue
            }
            switch Int32(buffer[0]) {
            case SIGWINCH: reportSize()
            case SIGCONT: takeOver()
            case SIGTSTP:
                lock.withLock(RawMode.leave)
                Signals.stop()
                takeOver()
            default: return
            }
        }
    }

    /// Uses `select`, since on macOS neither `poll` nor `kqueue` works on /dev/tty.
    private static func firstReadable(of descriptors: [Int32], waitsForever: Bool) -> Int32? {
        func place(_ descriptor: Int32) -> (byte: Int, bit: UInt8) {
            (Int(descriptor / 8), 1 << (descriptor % 8))
        }
        while true {
            var set = fd_set()
            var timeout = timeval(tv_sec: 0, tv_usec: .init(escapeMicroseconds))
            withUnsafeMutableBytes(of: &set) { for (byte, bit) in descriptors.map(place) { $0[byte] |= bit } }
            let end = (descriptors.max() ?? 0) + 1
            let count =
                waitsForever ? select(end, &set, nil, nil, nil) : select(end, &set, nil, nil, &timeout)
            if count < 0, errno == EINTR { continue }
            return withUnsafeBytes(of: set) { set in
                descriptors.first { set[place($0).byte] & place($0).bit != 0 }
            }
        }
    }
}
