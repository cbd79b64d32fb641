import Foundation

/// All that a search takes from the world around it: the calendar, the clock and the language.
public struct SearchEnvironment: Sendable {
    /// The calendar, with its time zone, in which dates such as `2024-03` and `today` are read.
    public var calendar: Calendar
    /// The built-in labels and messages.
    public var strings: SearchStrings
    /// The clock for relative dates.
    public var now: @Sendable () -> Date
    /// Waits for some seconds, to debounce a search. It throws when its task is cancelled.
    public var sleep: @Sendable (TimeInterval) async throws -> Void = {
        try await Task.sleep(nanoseconds: UInt64(min(max($0, 0), 86_400) * 1e9))
    }

    /// The user's own settings and the system clock.
    public static let current = SearchEnvironment()

    /// Creates an environment. The locale chooses the language of ``strings``.
    public init(
        calendar: Calendar = .autoupdatingCurrent, locale: Locale = .current,
        now: @escaping @Sendable () -> Date = { Date() }
    ) {
        self.calendar = calendar
        self.strings = locale.identifier.prefix(while: \.isLetter) == "ja" ? .japanese : .english
        self.now = now
    }
}
