import Foundation
import TokenSearch
import TokqTable

/// Counts the values of a text, number or date column, for which a back end keeps no counts.
///
/// Text is grouped after folding, numbers by value and dates by day. Sorting keys that lie end to end takes
/// a fraction of the time and the memory of a dictionary.
struct ValueTally {
    private struct Entry {
        /// The key's first eight bytes, which decide most comparisons.
        var prefix: UInt64
        var key: Range<Int>
        /// The record's place among those that are counted.
        var place: Int
    }

    private let column: Column
    private let calendar: Calendar
    private var normalizer = TextNormalizer()
    /// Bytes that order as the values do.
    private var keys: [UInt8] = []
    private var entries: [Entry] = []

    init(column: Column, calendar: Calendar) {
        self.column = column
        self.calendar = calendar
    }

    mutating func add(_ text: UnsafeBufferPointer<UInt8>, at place: Int) {
        let start = keys.count
        normalizer.append(text, to: &keys)
        addKey(from: start, at: place)
    }

    mutating func add(_ number: Double, at place: Int) {
        // Adding zero turns -0 into 0.
        let value = column.kind == .date ? startOfDay(number).timeIntervalSince1970 : number + 0
        let bits = value < 0 ? ~value.bitPattern : value.bitPattern | 1 << 63
        let start = keys.count
        withUnsafeBytes(of: bits.bigEndian) { keys += $0 }
        addKey(from: start, at: place)
    }

    private mutating func addKey(from start: Int, at place: Int) {
        guard start < keys.count else { return }
        var prefix: UInt64 = 0
        for index in start..<start + 8 { prefix = prefix << 8 | UInt64(index < keys.count ? keys[index] : 0) }
        entries.append(Entry(prefix: prefix, key: start..<keys.count, place: place))
    }

    /// The first record and the count of each value, by falling count and then by value.
    mutating func groups() -> [(place: Int, count: Int)] {
        var groups: [(place: Int, count: Int)] = []
        keys.withUnsafeBufferPointer { [entries] keys in
            func precedes(_ left: Entry, _ right: Entry) -> Bool {
                guard left.prefix == right.prefix else { return left.prefix < right.prefix }
                return keys[left.key].lexicographicallyPrecedes(keys[right.key])
            }
            var previous: Entry?
            for entry in entries.sorted(by: precedes) {
                if let previous, !precedes(previous, entry) {
                    groups[groups.count - 1].count += 1
                } else {
                    groups.append((entry.place, 1))
                }
                previous = entry
            }
        }
        // The sort is stable, so equal counts stay in the order of their values.
        return groups.sorted { $0.count > $1.count }
    }

    /// A date's day, or any other value as the row spells it.
    func spelling(in row: Row) -> String {
        guard column.kind == .date, let number = row.number(in: column, timeZone: calendar.timeZone) else {
            return row.strings(in: column).first
                ?? row.text(in: column).trimmingCharacters(in: .whitespacesAndNewlines)
        }
        return startOfDay(number).formatted(
            Date.ISO8601FormatStyle(timeZone: calendar.timeZone).year().month().day())
    }

    private func startOfDay(_ seconds: Double) -> Date {
        calendar.startOfDay(for: Date(timeIntervalSince1970: seconds))
    }
}

extension Source {
    /// Each value of a column among `records`, in its first spelling, with its count.
    func valueCounts(of column: Column, in records: [Record], calendar: Calendar, limit: Int?) -> [(
        String, Int
    )] {
        var tally = ValueTally(column: column, calendar: calendar)
        guard let table = table?(records) else {
            for (place, record) in records.enumerated() {
                let row = row(record)
                if var text = row.strings(in: column).first { text.withUTF8 { tally.add($0, at: place) } }
                if let number = row.number(in: column, timeZone: calendar.timeZone) {
                    tally.add(number, at: place)
                }
            }
            return tally.groups().prefix(limit ?? .max).map {
                (tally.spelling(in: row(records[$0.place])), $0.count)
            }
        }

        table.whole.visit(
            rows: table.rows, columns: [column], timeZone: calendar.timeZone,
            text: { place, _, text in tally.add(text, at: place) },
            number: { place, _, number in tally.add(number, at: place) })
        let groups = tally.groups().prefix(limit ?? .max)
        guard column.kind == .text else {
            return groups.map { (tally.spelling(in: row(records[$0.place])), $0.count) }
        }
        var lines: [(String, Int)] = []
        table.whole.visit(
            rows: groups.map { table.rows[$0.place] }, columns: [column], timeZone: calendar.timeZone,
            text: { index, _, text in
                lines.append((String(decoding: text, as: UTF8.self), groups[index].count))
            },
            number: { _, _, _ in })
        return lines
    }
}
