import Foundation
import TokenSearch
import TokqTable

/// Counts the values of a text, number or date column, for which a back end keeps no counts.
///
/// Text is grouped after folding, numbers by value and dates by day.
struct ValueTally {
    let column: Column
    let calendar: Calendar

    /// Each value in its first spelling, by falling count and then by value.
    func lines(count: Int, row: @escaping (Int) -> Row) -> some Sequence<(String, Int)> {
        // Sorting keys that lie end to end takes a fraction of a dictionary's memory.
        var (keys, offsets) = ([UInt8](), [0])
        for index in 0..<count {
            keys += sortKey(for: row(index))
            offsets.append(keys.count)
        }
        func key(at index: Int) -> ArraySlice<UInt8> { keys[offsets[index]..<offsets[index + 1]] }

        var groups: [(first: Int, count: Int)] = []
        let filled = (0..<count).filter { !key(at: $0).isEmpty }
        for index in filled.sorted(by: { key(at: $0).lexicographicallyPrecedes(key(at: $1)) }) {
            if let last = groups.last, key(at: last.first) == key(at: index) {
                groups[groups.count - 1].count += 1
            } else {
                groups.append((index, 1))
            }
        }
        groups.sort { $0.count > $1.count }
        return groups.lazy.map { (spelling(in: row($0.first)), $0.count) }
    }

    /// Bytes that order as the values do, or none if there is no value.
    private func sortKey(for row: Row) -> [UInt8] {
        if column.kind == .text { return row.strings(in: column).first.map(TextNormalizer.fold) ?? [] }
        guard let number = number(in: row) else { return [] }
        let bits = number < 0 ? ~number.bitPattern : number.bitPattern | 1 << 63
        return stride(from: 56, through: 0, by: -8).map { UInt8(truncatingIfNeeded: bits >> $0) }
    }

    /// A number, or the start of a date's day.
    private func number(in row: Row) -> Double? {
        let number = row.number(in: column, timeZone: calendar.timeZone)
        guard column.kind == .date, let number else { return number }
        return calendar.startOfDay(for: Date(timeIntervalSince1970: number)).timeIntervalSince1970
    }

    private func spelling(in row: Row) -> String {
        guard column.kind == .date, let day = number(in: row) else {
            return row.text(in: column).trimmingCharacters(in: .whitespacesAndNewlines)
        }
        let style = Date.ISO8601FormatStyle(timeZone: calendar.timeZone).year().month().day()
        return Date(timeIntervalSince1970: day).formatted(style)
    }
}
