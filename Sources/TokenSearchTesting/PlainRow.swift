import TokenSearch

/// A record with its text folded, and the plainest way to match a pattern in it.
struct PlainRow<Record: Sendable>: Sendable {
    struct Value {
        var spelling: String
        var folded: [UInt8]
        var alternatives: [UInt8]
    }

    let record: Record
    /// For each field.
    let values: [[Value]]

    init(_ record: Record, schema: SearchSchema<Record>) {
        self.record = record
        values = schema.fields.map { field in
            field.strings(of: record).filter { !$0.folded.isEmpty }.map {
                Value(
                    spelling: $0, folded: TextNormalizer.fold($0),
                    alternatives: AlternativeSpellings.of($0, transliterating: field.info.transliterates))
            }
        }
    }
}

extension PlainRow.Value {
    func matches(_ pattern: TextPattern) -> Bool {
        pattern.plainPlace(in: pattern.kind == .alternative ? alternatives : folded) != nil
    }
}

extension TextPattern {
    /// The best place of the pattern in a folded value; nil if the pattern allows none.
    package func plainPlace(in folded: [UInt8]) -> Place? {
        guard folded.contains(bytes[0]) else { return nil }
        let value = Array(String(utf8: folded).unicodeScalars)
        let needle = Array(text.unicodeScalars)
        let places = value.indices.filter { value[$0] == needle[0] }.compactMap { start -> Place? in
            guard let end = end(of: needle, in: value, from: start) else { return nil }
            let isWordEnd = end == value.count || value[end].isSeparator || value[end - 1].isSeparator
            guard isWordEnd || !endsWord else { return nil }
            let isWordStart = start == 0 || value[start - 1].isSeparator
            guard kind != .literal, kind != .alternative else {
                return start > 0
                    ? (isWordStart ? .wordStart : .anywhere) : end == value.count ? .whole : .start
            }
            let passesSpace = value[start..<end].contains(" ")
            guard isWordStart, !passesSpace || (kind != .punctuated && bytes.count >= (isWordEnd ? 3 : 5))
            else { return nil }
            guard kind != .split || end - start > needle.count else { return nil }
            guard value[..<start].allSatisfy(\.isSeparator) else { return .wordStart }
            return value[end...].allSatisfy(\.isSeparator) ? .whole : .start
        }
        return places.filter { $0 <= place }.min()
    }

    private func end(of needle: [Unicode.Scalar], in value: [Unicode.Scalar], from start: Int) -> Int? {
        let skipsSeparators = kind != .literal && kind != .alternative
        var position = start
        for scalar in needle {
            while skipsSeparators, position < value.count, value[position].isSeparator { position += 1 }
            guard position < value.count, value[position] == scalar else { return nil }
            position += 1
        }
        return position
    }
}

extension Unicode.Scalar {
    var isSeparator: Bool { Words.separators.contains { $0.contains(value) } }
}
