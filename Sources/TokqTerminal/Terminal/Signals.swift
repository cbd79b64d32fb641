import Foundation

/// The signal handlers that are in place while the screen is open.
enum Signals {
    private static let fatal = [
        SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU, SIGXFSZ, SIGPIPE,
        SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGTRAP,
    ]
    private static let forwarded = [SIGWINCH, SIGTSTP, SIGCONT]

    nonisolated(unsafe) private static var pipe: Int32 = -1
    /// The actions from before, by signal number. A handler may not touch a Swift collection.
    nonisolated(unsafe) private static let previous = UnsafeMutablePointer<sigaction>.allocate(capacity: 64)

    /// A fatal signal then restores the terminal and takes its course, however busy the program is.
    /// The numbers of the others are written to `descriptor`.
    static func install(forwardingTo descriptor: Int32) {
        pipe = descriptor
        for number in fatal {
            handle(number) { number in
                RawMode.leave()
                Signals.unblockOnThisThread()
                Signals.restore(number)
                raise(number)
                // Swift's crash handler prints a backtrace and returns.
                signal(number, SIG_DFL)
                raise(number)
            }
        }
        forwarded.forEach(forward)
    }

    static func uninstall() { (fatal + forwarded).forEach(restore) }

    /// Threads of the concurrency runtime block signals, and so does a thread that one of them starts.
    static func unblockOnThisThread() {
        var none = sigset_t()
        sigemptyset(&none)
        pthread_sigmask(SIG_SETMASK, &none, nil)
    }

    /// Stops the process as if it had no handler, and returns once it is continued.
    static func stop() {
        restore(SIGTSTP)
        raise(SIGTSTP)
        forward(SIGTSTP)
    }

    private static func forward(_ number: Int32) {
        handle(number) { number in
            var byte = UInt8(truncatingIfNeeded: number)
            let savedError = errno
            _ = write(Signals.pipe, &byte, 1)
            errno = savedError
        }
    }

    private static func handle(_ number: Int32, with handler: @convention(c) (Int32) -> Void) {
        sigaction(number, nil, previous + Int(number))
        let wasIgnored =
            unsafeBitCast(signal(number, handler), to: Int.self) == unsafeBitCast(SIG_IGN, to: Int.self)
        if wasIgnored, fatal.contains(number) { restore(number) }
    }

    private static func restore(_ number: Int32) { sigaction(number, previous + Int(number), nil) }
}
