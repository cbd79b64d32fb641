import Foundation

extension Term.Value {
    static let flags = ["yes": true, "true": true, "no": false, "false": false]

    /// The numbers, seconds or flags that the value stands for; nil if it does not fit `kind`.
    func interval(as kind: SearchFieldKind, in environment: SearchEnvironment) -> Range<Double>? {
        func read(_ text: String, isBound: Bool = true) -> Range<Double>? {
            // Folding lets full-width digits and any case through.
            let text = text.folded
            switch kind {
            case .date: return DateText(text, environment: environment).interval(isBound: isBound)
            case .flag: return Term.Value.flags[text].map { Range(only: $0 ? 1 : 0) }
            default: return Double(decimal: text).map(Range.init(only:))
            }
        }
        switch self {
        case .plain(let text): return read(text, isBound: false)
        case .compared(.below, let text): return read(text).map { -.infinity..<$0.lowerBound }
        case .compared(.atMost, let text): return read(text).map { -.infinity..<$0.upperBound }
        case .compared(.atLeast, let text): return read(text).map { $0.lowerBound ..< .infinity }
        case .compared(.above, let text): return read(text).map { $0.upperBound ..< .infinity }
        case .range(let lower, let upper):
            guard let start = lower.isEmpty ? -.infinity : read(lower)?.lowerBound,
                let end = upper.isEmpty ? .infinity : read(upper)?.upperBound
            else { return nil }
            return start..<max(start, end)
        case .prefix, .whole: return nil
        }
    }
}

extension Range<Double> {
    init(only value: Double) { self = value..<value.nextUp }
}

extension Double {
    /// Unlike `init(_:)`, this takes no hexadecimal, infinity or NaN.
    init?(decimal text: String) {
        guard text.utf8.allSatisfy("0123456789+-.e".utf8.contains), let value = Double(text), value.isFinite
        else { return nil }
        self = value + 0
    }

    /// The shortest text that reads back as this number.
    var queryText: String {
        magnitude < 1e15 ? Int(exactly: self).map(String.init) ?? description : description
    }
}

/// A date as a query writes it.
private struct DateText {
    private static let units: [String: Calendar.Component] = [
        "min": .minute, "h": .hour, "d": .day, "w": .weekOfYear, "mo": .month, "y": .year,
    ]

    let text: String
    let environment: SearchEnvironment

    init(_ text: String, environment: SearchEnvironment) {
        (self.text, self.environment) = (text, environment)
    }

    /// As a bound, `-7d` is an instant. On its own it is the day that holds that instant.
    func interval(isBound: Bool) -> Range<Double>? {
        if text == "today" || text == "yesterday" {
            return shifted(by: text == "today" ? 0 : -1, .day).flatMap { period(.day, around: $0) }
        }
        guard text.first == "-" || text.first == "+" else { return absolute }
        let number = text.prefix { !$0.isLetter }
        guard let amount = Int(number), amount.magnitude < 100_000_000,
            let unit = Self.units[String(text.dropFirst(number.count))], let date = shifted(by: amount, unit)
        else { return nil }
        return isBound ? Range(only: date.timeIntervalSince1970) : period(unit, around: date)
    }

    private var absolute: Range<Double>? {
        let parts = text.split(separator: "-", omittingEmptySubsequences: false)
        let numbers = parts.compactMap { $0.first == "+" || $0.count > 4 ? nil : Int($0) }
        guard parts.count <= 3, numbers.count == parts.count, parts[0].count == 4 else { return nil }
        // Noon exists on every day, where midnight can be lost to daylight saving.
        let (month, day) = (numbers.dropFirst().first ?? 1, numbers.dropFirst(2).first ?? 1)
        let components = DateComponents(year: numbers[0], month: month, day: day, hour: 12)
        guard let date = environment.calendar.date(from: components) else { return nil }
        let real = environment.calendar.dateComponents([.month, .day], from: date)
        guard real.month == month, real.day == day else { return nil }
        return period([.year, .month, .day][numbers.count - 1], around: date)
    }

    private func shifted(by amount: Int, _ unit: Calendar.Component) -> Date? {
        environment.calendar.date(byAdding: unit, value: amount, to: environment.now())
    }

    private func period(_ unit: Calendar.Component, around date: Date) -> Range<Double>? {
        environment.calendar.dateInterval(of: unit, for: date).map {
            $0.start.timeIntervalSince1970..<$0.end.timeIntervalSince1970
        }
    }
}
