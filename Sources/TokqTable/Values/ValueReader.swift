import Foundation

/// All that it takes to read a column's cells. Unlike a ``Column``, it is copied without reference counting.
struct Spelling {
    let kind: Column.Kind
    let decimalMark: DecimalMark
    let dateOrder: DateOrder
}

extension Column {
    var spelling: Spelling { Spelling(kind: kind, decimalMark: decimalMark, dateOrder: dateOrder) }
}

/// Turns cells into what a search sees. Whole columns and single rows both go through it, so they agree.
struct ValueReader {
    private var clock: WallClock
    private var scratch: [UInt8] = []

    init(timeZone: TimeZone) { clock = WallClock(timeZone) }

    /// Reads a cell of delimited text.
    @inline(__always)
    mutating func read(_ cell: Bytes, as spelling: Spelling, text: (Bytes) -> Void, number: (Double) -> Void)
    {
        let cell = cell.trimmed
        guard !cell.isEmpty else { return }
        switch spelling.kind {
        case .text, .category: text(cell)
        case .tags: Self.forEachTag(in: cell, text)
        case .number, .date, .flag: if let value = clock.number(in: cell, as: spelling) { number(value) }
        }
    }

    /// Reads the source of a JSON value.
    mutating func read(
        json source: Bytes, as spelling: Spelling, text: (Bytes) -> Void, number: (Double) -> Void
    ) {
        let isList = source[0] == .openBracket
        if isList, spelling.kind != .tags {
            guard spelling.kind.isTextual else { return }
            var joined: [UInt8] = []
            JSONScanner.forEachLeaf(in: source, scratch: &scratch) { leaf, _ in
                if !joined.isEmpty { joined += [.comma, .space] }
                joined += leaf.trimmed.buffer
            }
            if !joined.isEmpty { joined.withBytes(text) }
            return
        }
        JSONScanner.forEachLeaf(in: source, scratch: &scratch) { leaf, isString in
            let leaf = leaf.trimmed
            guard !leaf.isEmpty else { return }
            guard !spelling.kind.isTextual else { return text(leaf) }
            let mark = isString ? spelling.decimalMark : .point
            let own = Spelling(kind: spelling.kind, decimalMark: mark, dateOrder: spelling.dateOrder)
            if let value = clock.number(in: leaf, as: own) { number(value) }
        }
    }

    private static func forEachTag(in cell: Bytes, _ body: (Bytes) -> Void) {
        var start = 0
        while start < cell.count {
            let end = cell.offset(ofAny: .bar, .semicolon, .comma, from: start)
            let tag = cell.part(from: start, to: end).trimmed
            if !tag.isEmpty { body(tag) }
            start = end + 1
        }
    }
}

extension WallClock {
    fileprivate mutating func number(in cell: Bytes, as spelling: Spelling) -> Double? {
        switch spelling.kind {
        case .number: return NumberSpelling.value(of: cell, mark: spelling.decimalMark)
        case .flag: return cell.lenientFlag.map { $0 ? 1 : 0 }
        default:
            return (Moment(cell, order: spelling.dateOrder) ?? Moment(number: cell)).map { instant(of: $0) }
        }
    }
}
