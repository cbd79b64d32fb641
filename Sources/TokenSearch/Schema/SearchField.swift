/// One searchable property of a record.
///
/// Make one with `text`, `category`, `tags`, `number`, `date` or `flag`. Each takes the name that queries
/// use, a key path or closure, and optionally a label, an SF Symbol name and a colour for its tokens.
public struct SearchField<Record>: Sendable {
    enum Reader: Sendable {
        case string(@Sendable (Record) -> String?)
        case strings(@Sendable (Record) -> [String])
        case number(@Sendable (Record) -> Double?)
    }

    package var info: FieldInfo
    let reader: Reader

    init(_ info: FieldInfo, _ reader: Reader) { (self.info, self.reader) = (info, reader) }

    /// The name that queries use.
    public var name: String { info.name }
    /// The field's name for users, in tokens, suggestions and facets.
    public var label: String { info.label }
    /// What the field holds.
    public var kind: SearchFieldKind { info.kind }

    /// Gives the field other names. Keep a former name here, and saved queries go on working.
    public func aliases(_ names: String...) -> SearchField { changing { $0.aliases += names } }

    /// Sets where typed text has to stand in the value. The default is anywhere.
    public func matching(_ matching: SearchMatching) -> SearchField {
        changing {
            $0.place = matching == .prefix ? .start : matching == .wordPrefix ? .wordStart : .anywhere
        }
    }

    /// Sets how this field's tokens combine.
    public func siblings(_ rule: SearchSiblingRule) -> SearchField {
        changing { $0.isAnyOf = rule == .anyOf && $0.kind.isChoice }
    }

    /// Sets whether free text searches this field. By default it searches text, categories and tags,
    /// and under a forgiving schema numbers too.
    public func searched(_ isSearched: Bool) -> SearchField {
        changing {
            $0.isSearched = isSearched && $0.kind.holdsText
            $0.matchesNumbers = isSearched
        }
    }

    /// Sets how much a match in this field counts. By default the first text field has 2, and the others 1.
    public func weight(_ weight: Double) -> SearchField { changing { $0.weight = weight } }

    /// Lets a forgiving search find other scripts by Latin letters: `moskva` Москва, `beijing` 北京.
    ///
    /// It uses Foundation's transform, which makes indexing such a value many times slower.
    public func transliterated() -> SearchField { changing { $0.transliterates = true } }

    func changing(_ change: (inout FieldInfo) -> Void) -> SearchField {
        var copy = self
        change(&copy.info)
        return copy
    }

    /// The values of a text, category or tags field, as the record has them.
    package func strings(of record: Record) -> [String] {
        switch reader {
        case .string(let read): read(record).map { [$0] } ?? []
        case .strings(let read): read(record)
        case .number: []
        }
    }

    /// The values of the first records. A plain loop, since generic code looks up metadata for each algorithm it calls.
    func strings(ofFirst count: Int, in records: [Record]) -> [String] {
        var strings: [String] = []
        let rows = 0..<min(count, records.count)
        strings.reserveCapacity(rows.count)
        switch reader {
        case .string(let read):
            for row in rows { if let string = read(records[row]) { strings.append(string) } }
        case .strings(let read): for row in rows { strings += read(records[row]) }
        case .number: break
        }
        return strings
    }

    /// `==` on strings would take two encodings of one accent for the same.
    package func holds(exactly value: [UInt8], in record: Record) -> Bool {
        strings(of: record).contains { $0.utf8.elementsEqual(value) }
    }

    /// The value of a number field; seconds since 1970 for a date; 0 or 1 for a flag.
    package func number(of record: Record) -> Double? {
        guard case .number(let read) = reader, let value = read(record), value.isFinite else { return nil }
        // Adding zero turns -0 into 0, which sorts the same everywhere.
        return value + 0
    }
}
