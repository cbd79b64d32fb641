import Foundation
import TokqTable

/// A reason to stop with exit status 2.
struct Failure: Error, CustomStringConvertible {
    let description: String

    init(_ description: String) { self.description = description }
}

/// All that one run takes from the process around it. Tests supply their own.
struct Console {
    /// The reader of standard output has gone, which is no fault.
    struct ClosedPipe: Error {}

    var environment: [String: String]
    /// Standard input, unless it is a terminal.
    var input: Int32?
    /// The width of standard output, if it is a terminal.
    var outputWidth: Int?
    /// The width of standard error, if it is a terminal.
    var errorWidth: Int?
    /// Whether someone is there to use the interactive screen.
    var hasTerminal = false
    var writeOutput: (String) throws -> Void
    var writeError: (String) -> Void

    /// The zone that `TZ` names, or the system's.
    var timeZone: TimeZone { environment["TZ"].flatMap(TimeZone.init(identifier:)) ?? .current }

    /// Prints one line to standard error. It may quote data or file names, so controls are made visible.
    func tell(_ message: String) { writeError("tokq: \(message.visible)\n") }
}

extension Console {
    /// The standard streams and environment of this process.
    static func standard() -> Console {
        // A closed pipe then shows as an error from `write`, after which the run ends in order.
        signal(SIGPIPE, SIG_IGN)
        let streams = [STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO]
        return Console(
            environment: ProcessInfo.processInfo.environment,
            input: isatty(STDIN_FILENO) == 1 || fcntl(STDIN_FILENO, F_GETFD) < 0 ? nil : STDIN_FILENO,
            outputWidth: terminalWidth(of: STDOUT_FILENO), errorWidth: terminalWidth(of: STDERR_FILENO),
            hasTerminal: streams.contains { isatty($0) == 1 }
                && FileHandle(forReadingAtPath: "/dev/tty") != nil,
            writeOutput: { try send($0, to: STDOUT_FILENO) }, writeError: { try? send($0, to: STDERR_FILENO) }
        )
    }

    private static func terminalWidth(of descriptor: Int32) -> Int? {
        guard isatty(descriptor) == 1 else { return nil }
        var size = winsize()
        return ioctl(descriptor, UInt(TIOCGWINSZ), &size) == 0 && size.ws_col > 0 ? Int(size.ws_col) : 80
    }

    private static func send(_ text: String, to descriptor: Int32) throws {
        var text = text
        try text.withUTF8 { bytes in
            var sent = 0
            while let start = bytes.baseAddress, sent < bytes.count {
                let count = write(descriptor, start + sent, bytes.count - sent)
                sent += max(0, count)
                guard count < 0, errno != EINTR else { continue }
                if errno == EPIPE { throw ClosedPipe() }
                guard errno == EAGAIN else {
                    throw Failure("cannot write the output: \(String(cString: strerror(errno)).lowercased())")
                }
                var waiting = pollfd(fd: descriptor, events: Int16(POLLOUT), revents: 0)
                poll(&waiting, 1, -1)
            }
        }
    }
}
