import Foundation

/// A unit of relative dates, by its spelling in queries.
enum TimeUnit: String, CaseIterable, Sendable {
    case minute = "min"
    case hour = "h"
    case day = "d"
    case week = "w"
    case month = "mo"
    case quarter = "q"
    case year = "y"

    /// The key for "last {0} days".
    var lastKey: SearchStrings.Key? {
        switch self {
        case .minute, .quarter: nil
        case .hour: .lastHours
        case .day: .lastDays
        case .week: .lastWeeks
        case .month: .lastMonths
        case .year: .lastYears
        }
    }

    fileprivate var component: Calendar.Component {
        switch self {
        case .minute: .minute
        case .hour: .hour
        case .day: .day
        case .week: .weekOfYear
        case .month, .quarter: .month
        case .year: .year
        }
    }
}

extension Calendar {
    func adding(_ amount: Int, _ unit: TimeUnit, to date: Date) -> Date? {
        self.date(byAdding: unit.component, value: unit == .quarter ? 3 * amount : amount, to: date)
    }

    /// The day, week or other unit that holds `date`.
    func period(_ unit: TimeUnit, around date: Date) -> Range<Date>? {
        guard unit == .quarter else {
            return dateInterval(of: unit.component, for: date).map { $0.start..<$0.end }
        }
        let monthsIn = (component(.month, from: date) - 1) % 3
        guard let first = adding(-monthsIn, .month, to: date).flatMap({ period(.month, around: $0) }),
            let last = adding(2 - monthsIn, .month, to: date).flatMap({ period(.month, around: $0) })
        else { return nil }
        return first.lowerBound..<last.upperBound
    }

    /// Noon of a day, or nil if there is no such day. Midnight can be lost to daylight saving.
    func noon(year: Int, month: Int = 1, day: Int = 1) -> Date? {
        guard let date = date(from: DateComponents(year: year, month: month, day: day, hour: 12)) else {
            return nil
        }
        let real = dateComponents([.month, .day], from: date)
        return real.month == month && real.day == day ? date : nil
    }
}

extension SearchStrings {
    /// The periods that have strings of their own, since Foundation has no words for an offset of zero.
    static let namedPeriods: [(offset: Int, unit: TimeUnit, key: Key)] = [
        (0, .day, .today), (-1, .day, .yesterday), (0, .week, .thisWeek), (0, .month, .thisMonth),
        (0, .quarter, .thisQuarter), (-1, .quarter, .lastQuarter), (0, .year, .thisYear),
    ]

    /// Words for the period at an offset from now, such as "last week" or "3 days ago".
    func relativeDate(_ offset: Int, _ unit: TimeUnit) -> String? {
        if let named = Self.namedPeriods.first(where: { $0.offset == offset && $0.unit == unit }) {
            return self[named.key]
        }
        return offset == 0 || unit == .quarter ? nil : locale.relativeDate(offset, unit, isNamed: true)
    }
}

extension Locale {
    /// Foundation's words for an offset in one unit. `Date.RelativeFormatStyle` would choose the unit itself,
    /// and call ten days a week.
    func relativeDate(_ offset: Int, _ unit: TimeUnit, isNamed: Bool) -> String? {
        #if canImport(Darwin)
        let formatter = RelativeDateTimeFormatter()
        formatter.locale = self
        formatter.dateTimeStyle = isNamed ? .named : .numeric
        var components = DateComponents()
        components.setValue(offset, for: unit == .week ? .weekOfMonth : unit.component)
        return formatter.localizedString(from: components)
        #else
        guard #available(iOS 18, macOS 15, tvOS 18, watchOS 11, visionOS 2, *) else { return nil }
        var calendar = Calendar(identifier: .gregorian)
        calendar.timeZone = .gmt
        let fields: [TimeUnit: Date.RelativeFormatStyle.Field] = [
            .minute: .minute, .hour: .hour, .day: .day, .week: .week, .month: .month, .year: .year,
        ]
        guard let field = fields[unit], let reference = calendar.noon(year: 2000, month: 6, day: 14),
            let date = calendar.adding(offset, unit, to: reference)
        else { return nil }
        return Date.AnchoredRelativeFormatStyle(
            anchor: date, allowedFields: [field], presentation: isNamed ? .named : .numeric,
            unitsStyle: .wide,
            locale: self, calendar: calendar
        ).format(reference)
        #endif
    }
}
