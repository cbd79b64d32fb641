import Foundation

private let secondsPerDay = 86_400.0

/// A date as seconds since 1970, either in UTC or on a wall clock whose zone the cell does not name.
struct Moment {
    let seconds: Double
    let isLocal: Bool

    init?(_ cell: Bytes, order: DateOrder) {
        guard let spelling = DateSpelling(cell), let day = spelling.day(in: order) else { return nil }
        seconds = Double(day) * secondsPerDay + spelling.secondsIntoDay - Double(spelling.offset ?? 0)
        isLocal = spelling.offset == nil
    }

    /// Reads a bare number by its size. Only a column that the user declared to be dates holds these.
    init?(number cell: Bytes) {
        guard let value = NumberSpelling.value(of: cell, mark: .point) else { return nil }
        var day: Double?
        switch value {
        case 1000..<3000:
            day = Int(exactly: value).flatMap { DateSpelling.day(year: $0, month: 1, day: 1) }.map(
                Double.init)
        case 10_000..<100_000:
            // A spreadsheet counts days from 30 December 1899.
            day = value - 25_569
        case 10_000_000..<30_000_000:
            day = Int(exactly: value)
                .flatMap { DateSpelling.day(year: $0 / 10_000, month: $0 / 100 % 100, day: $0 % 100) }
                .map(Double.init)
        case 1e8..<1e14:
            seconds = value < 1e11 ? value : value / 1000
            isLocal = false
            return
        default: break
        }
        guard let day else { return nil }
        seconds = (day * secondsPerDay).rounded()
        isLocal = true
    }
}

extension Date {
    /// Reads any spelling of a date that a cell could have, if it has only one reading.
    package init?(spelled text: String, timeZone: TimeZone) {
        let moments = DateOrder.allCases.compactMap { order in text.withBytes { Moment($0, order: order) } }
        guard let moment = moments.first, moment.seconds == moments.last?.seconds else { return nil }
        var clock = WallClock(timeZone)
        self.init(timeIntervalSince1970: clock.instant(of: moment))
    }
}

/// Finds the instant at which a zone's clocks show a time. It remembers days, since asking the zone is slow.
struct WallClock {
    private let zone: TimeZone
    private var offsetsByDay: [Int: (before: Double, after: Double)] = [:]

    init(_ zone: TimeZone) { self.zone = zone }

    /// A time that the clocks show twice is the first. One that they skip lies after the change.
    mutating func instant(of moment: Moment) -> Double {
        let wall = moment.seconds
        guard moment.isLocal else { return wall }
        let day = Int((wall / secondsPerDay).rounded(.down))
        let offsets = offsetsByDay[day] ?? remember(day)
        let early = wall - offsets.before
        let late = wall - offsets.after
        if early == late { return early }
        return offset(at: early) != offsets.before && offset(at: late) == offsets.after ? late : early
    }

    private mutating func remember(_ day: Int) -> (before: Double, after: Double) {
        let offsets = (
            offset(at: Double(day - 1) * secondsPerDay), offset(at: Double(day + 2) * secondsPerDay)
        )
        offsetsByDay[day] = offsets
        return offsets
    }

    private func offset(at instant: Double) -> Double {
        Double(zone.secondsFromGMT(for: Date(timeIntervalSince1970: instant)))
    }
}
