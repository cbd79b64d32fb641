import Foundation
import TokenSearch
import TokqTable

/// Counts the values of a text, number or date column, for which a back end keeps no counts.
///
/// Text is grouped after folding, numbers by value and dates by day.
struct ValueTally {
    typealias Line = (value: String, count: Int)

    private struct Key: Hashable, Comparable {
        var number = 0.0
        var folded: [UInt8] = []

        static func < (left: Key, right: Key) -> Bool {
            left.number == right.number
                ? left.folded.lexicographicallyPrecedes(right.folded) : left.number < right.number
        }
    }

    private let column: Column
    private let calendar: Calendar
    private var counts: [Key: Line] = [:]

    init(of column: Column, calendar: Calendar) { (self.column, self.calendar) = (column, calendar) }

    /// By falling count, then by value. Each value has its first spelling.
    var lines: [Line] {
        counts.sorted { $0.value.count == $1.value.count ? $0.key < $1.key : $0.value.count > $1.value.count }
            .map(\.value)
    }

    mutating func add(_ row: Row) {
        guard let (key, spelling) = value(in: row) else { return }
        counts[key, default: (spelling, 0)].count += 1
    }

    private func value(in row: Row) -> (key: Key, spelling: String)? {
        if let text = row.strings(in: column).first { return (Key(folded: Folder.fold(text)), text) }
        guard let number = row.number(in: column, timeZone: calendar.timeZone) else { return nil }
        guard column.kind == .date else {
            return (Key(number: number), row.text(in: column).trimmingCharacters(in: .whitespaces))
        }
        let day = calendar.startOfDay(for: Date(timeIntervalSince1970: number))
        let style = Date.ISO8601FormatStyle(timeZone: calendar.timeZone).year().month().day()
        return (Key(number: day.timeIntervalSince1970), day.formatted(style))
    }
}
