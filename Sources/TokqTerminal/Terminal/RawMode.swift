import Foundation

/// Takes the terminal over and gives it back.
///
/// The state is global because a signal handler has to reach it. ``leave()`` makes only calls that are safe
/// in a handler.
enum RawMode {
    /// The other screen, no wrapping at the right edge, and bracketed paste.
    private static let opening: StaticString = "\u{1B}[?1049h\u{1B}[?7l\u{1B}[?2004h"
    private static let closing: StaticString =
        "\u{1B}[?2026l\u{1B}[0m\u{1B}[?2004l\u{1B}[?7h\u{1B}[?25h\u{1B}[?1049l"

    nonisolated(unsafe) private static var descriptor: Int32 = -1
    nonisolated(unsafe) private static var original = termios()

    static var isOn: Bool { descriptor >= 0 }

    /// Can be called again, to undo what a shell did to the terminal while the process was stopped.
    static func enter(_ terminal: Int32) {
        // A background job stops here until it is in front, so the modes saved are not a line editor's.
        tcdrain(terminal)
        if !isOn { tcgetattr(terminal, &original) }
        descriptor = terminal
        var raw = original
        cfmakeraw(&raw)
        tcsetattr(terminal, TCSANOW, &raw)
        _ = write(terminal, opening.utf8Start, opening.utf8CodeUnitCount)
    }

    static func leave() {
        let terminal = descriptor
        guard terminal >= 0 else { return }
        descriptor = -1
        tcsetattr(terminal, TCSANOW, &original)
        _ = write(terminal, closing.utf8Start, closing.utf8CodeUnitCount)
    }
}
