/// A date as people write it, before the order of its day and month is settled.
///
/// Reads `2024-03-05`, `2024/3/5`, `2024-03`, `2024年3月5日`, `05/03/2024`, `05.03.24`, `5 Mar 2024`, `5-Mar-24`
/// and `Tuesday, March 5th, 2024`, each with an optional time and offset.
struct DateSpelling {
    private var year = 0
    /// The day and the month if the order is `dmy`, or if the spelling leaves no choice.
    private var first = 1
    private var second = 1
    private(set) var needsOrder = false
    /// Written with points, as only day-first countries do.
    private(set) var isDotted = false
    private(set) var secondsIntoDay = 0.0
    /// Seconds east of Greenwich, if the cell says.
    private(set) var offset: Int?

    init?(_ text: Bytes) {
        guard (6...64).contains(text.count) else { return nil }
        var cursor = Cursor(text: text)
        guard readDay(&cursor), cursor.isAtEnd || readTime(&cursor), cursor.isAtEnd else { return nil }
    }

    /// Days since 1970 in the Gregorian calendar, or `nil` if there is no such day.
    func day(in order: DateOrder) -> Int? {
        let (day, month) = needsOrder && order == .monthFirst ? (second, first) : (first, second)
        return Self.day(year: year, month: month, day: day)
    }

    static func day(year: Int, month: Int, day: Int) -> Int? {
        let isLeap = year.isMultiple(of: 4) && (!year.isMultiple(of: 100) || year.isMultiple(of: 400))
        let length = month == 2 ? (isLeap ? 29 : 28) : 30 + (month + month / 8) % 2
        guard year > 0, (1...12).contains(month), (1...length).contains(day) else { return nil }
        // Years that start in March put the leap day last.
        let (years, months) = month > 2 ? (year, month - 3) : (year - 1, month + 9)
        return 365 * years + years / 4 - years / 100 + years / 400 + (153 * months + 2) / 5 + day - 719_469
    }

    private mutating func readDay(_ cursor: inout Cursor) -> Bool {
        if cursor.name(among: "monday tuesday wednesday thursday friday saturday sunday ") != nil {
            cursor.skipPunctuation()
        }
        if let month = cursor.month() {
            cursor.skipPunctuation()
            guard let day = cursor.number(1...2) else { return false }
            (first, second) = (day, month)
            cursor.skipOrdinalSuffix()
            return cursor.skipPunctuation() && readYear(&cursor)
        }
        if let year = cursor.number(4...4) {
            self.year = year
            return readAfterYear(&cursor)
        }
        guard let day = cursor.number(1...2) else { return false }
        first = day
        var named = cursor
        named.skipOrdinalSuffix()
        named.skipPunctuation()
        if let month = named.month() {
            (cursor, second) = (named, month)
            cursor.skipPunctuation()
            return readYear(&cursor)
        }
        guard let separator = cursor.dateSeparator(), let month = cursor.number(1...2),
            cursor.dateSeparator() == separator, readYear(&cursor)
        else { return false }
        (second, needsOrder, isDotted) = (month, true, separator == .point)
        // 1.2.10 is a version number, and 24-01-05 may start with its year.
        let hasShortYear = !cursor.text[cursor.position - 3].isDigit
        return !hasShortYear || separator == .slash || (isDotted && cursor.position >= 8)
    }

    private mutating func readAfterYear(_ cursor: inout Cursor) -> Bool {
        if cursor.take("年") {
            guard let month = cursor.number(1...2), cursor.take("月"), let day = cursor.number(1...2) else {
                return false
            }
            (first, second) = (day, month)
            return cursor.take("日")
        }
        guard let separator = cursor.dateSeparator(), let month = cursor.number(1...2) else { return false }
        second = month
        if cursor.isAtEnd { return separator == .minus && cursor.position == 7 }
        guard cursor.dateSeparator() == separator, let day = cursor.number(1...2) else { return false }
        first = day
        return true
    }

    /// Two digits mean 1969 to 2068, as in POSIX.
    private mutating func readYear(_ cursor: inout Cursor) -> Bool {
        guard let value = cursor.number(4...4) ?? cursor.number(2...2).map({ $0 + ($0 < 69 ? 2000 : 1900) })
        else { return false }
        year = value
        return true
    }

    private mutating func readTime(_ cursor: inout Cursor) -> Bool {
        guard cursor.take("t") || cursor.take(" at ") || cursor.take(", ") || cursor.take(" "),
            var hour = cursor.number(1...2), cursor.take(":"), let minute = cursor.number(2...2)
        else { return false }
        var seconds = 0.0
        if cursor.take(":") {
            guard let whole = cursor.number(2...2), whole <= 60 else { return false }
            seconds = Double(whole)
            if cursor.take(".") || cursor.take(",") {
                let start = cursor.position
                guard let fraction = cursor.number(1...12) else { return false }
                seconds += Double(fraction) / (start..<cursor.position).reduce(1.0) { scale, _ in scale * 10 }
            }
        }
        _ = cursor.take(" ") || cursor.take("\u{202F}")
        let isAfternoon = cursor.take("pm")
        if isAfternoon || cursor.take("am") {
            guard (1...12).contains(hour) else { return false }
            hour = hour % 12 + (isAfternoon ? 12 : 0)
            _ = cursor.take(" ")
        }
        secondsIntoDay = Double(hour * 3600 + minute * 60) + seconds
        return hour < 24 && minute < 60 && readOffset(&cursor)
    }

    private mutating func readOffset(_ cursor: inout Cursor) -> Bool {
        if cursor.take("z") || cursor.take("utc") || cursor.take("gmt") { offset = 0 }
        let isWest = cursor.take("-")
        guard isWest || cursor.take("+") else { return true }
        var (hours, minutes) = (0, 0)
        if let packed = cursor.number(4...4) {
            (hours, minutes) = (packed / 100, packed % 100)
        } else {
            hours = cursor.number(1...2) ?? .max
            if cursor.take(":") { minutes = cursor.number(2...2) ?? .max }
        }
        guard hours < 24, minutes < 60 else { return false }
        offset = (hours * 3600 + minutes * 60) * (isWest ? -1 : 1)
        return true
    }
}

/// A place in a cell. A read that fails leaves it where it was.
private struct Cursor {
    let text: Bytes
    var position = 0

    var isAtEnd: Bool { position == text.count }

    @inline(__always)
    mutating func take(_ literal: StaticString) -> Bool {
        guard text.has(literal, at: position) else { return false }
        position += literal.utf8CodeUnitCount
        return true
    }

    mutating func number(_ lengths: ClosedRange<Int>) -> Int? {
        var (end, value) = (position, 0)
        while text[end].isDigit { (end, value) = (end + 1, value &* 10 &+ Int(text[end] - .digitZero)) }
        guard lengths.contains(end - position) else { return nil }
        position = end
        return value
    }

    mutating func dateSeparator() -> UInt8? {
        take("-") || take("/") || take(".") ? text[position - 1] : nil
    }

    @discardableResult
    mutating func skipPunctuation() -> Bool {
        let start = position
        while take(" ") || take(",") || dateSeparator() != nil {}
        return position > start
    }

    mutating func skipOrdinalSuffix() {
        _ = take("st") || take("nd") || take("rd") || take("th")
    }

    mutating func month() -> Int? {
        name(among: "january february march april may june july august september october november december ")
    }

    /// Reads one of `names`, or its first three letters or more, and returns its place counted from 1.
    mutating func name(among names: StaticString) -> Int? {
        var end = position
        while text[end].isLetter { end += 1 }
        guard end - position >= 3 else { return nil }
        let list = Bytes(names)
        var (start, place) = (0, 1)
        while start < list.count {
            if (position..<end).allSatisfy({ text[$0].lowercased == list[start + $0 - position] }) {
                position = end
                return place
            }
            (start, place) = (list.offset(ofAny: .space, .space, .space, from: start) + 1, place + 1)
        }
        return nil
    }
}
