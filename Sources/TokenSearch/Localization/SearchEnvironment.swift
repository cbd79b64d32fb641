import Foundation

/// All that a search takes from the world around it: the calendar, the clock and the language.
public struct SearchEnvironment: Sendable {
    private struct Values {
        var calendar: Calendar
        var strings: SearchStrings
        var now: @Sendable () -> Date
        var origin: SearchCoordinate?
        var sleep: @Sendable (TimeInterval) async throws -> Void = {
            try await Task.sleep(nanoseconds: UInt64(min(max($0, 0), 86_400) * 1e9))
        }
    }

    /// Every stage of a search holds the environment.
    @Indirect private var values: Values

    /// Gives the time zone and the first day of the week for dates such as `2024-03` and `today`.
    ///
    /// Years and months are Gregorian under every calendar, so that a query means the same on every device.
    public var calendar: Calendar {
        get { values.calendar }
        set { values.calendar = newValue }
    }
    /// The built-in labels and messages.
    public var strings: SearchStrings {
        get { values.strings }
        set { values.strings = newValue }
    }
    /// The clock for relative dates.
    public var now: @Sendable () -> Date {
        get { values.now }
        set { values.now = newValue }
    }
    /// Where the user is. A location field holds each record's distance from here.
    public var origin: SearchCoordinate? {
        get { values.origin }
        set { values.origin = newValue }
    }
    /// Waits for some seconds, to debounce a search. It throws when its task is cancelled.
    public var sleep: @Sendable (TimeInterval) async throws -> Void {
        get { values.sleep }
        set { values.sleep = newValue }
    }

    /// The user's own settings and the system clock.
    public static let current = SearchEnvironment()

    /// Creates an environment. The locale chooses the language of ``strings``, and how numbers and dates look.
    public init(
        calendar: Calendar = .autoupdatingCurrent, locale: Locale = .current,
        now: @escaping @Sendable () -> Date = { Date() }
    ) {
        values = Values(calendar: calendar, strings: SearchStrings(locale: locale), now: now)
    }

    /// The Gregorian calendar with the time zone and the weeks of ``calendar``.
    package var gregorian: Calendar {
        guard calendar.identifier != .gregorian else { return calendar }
        var gregorian = Calendar(identifier: .gregorian)
        gregorian.timeZone = calendar.timeZone
        gregorian.firstWeekday = calendar.firstWeekday
        gregorian.minimumDaysInFirstWeek = calendar.minimumDaysInFirstWeek
        return gregorian
    }
}
