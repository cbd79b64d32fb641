import Foundation

/// The records that a search brought back, as a collection, and all else that it found.
public struct SearchResults<Record: Sendable>: RandomAccessCollection, Sendable {
    let schema: SearchSchema<Record>
    /// The records that were asked for, in order.
    public internal(set) var records: [Record] = []
    var metadata = ResultMetadata()
    let highlighter = Highlighter()

    /// The query that was searched. A term still being typed stands in it as it was read: as a prefix, or not at all.
    public var query: SearchQuery { metadata.query }
    /// What was searched for, with the scope, as a back end sees it.
    public var filter: SearchFilter { metadata.filter }
    /// The number of records that match, which may be more than were brought back.
    ///
    /// If the back end cannot tell, this is the number seen so far, and ``isTotalKnown`` is false.
    public var total: Int { metadata.total ?? metadata.nextOffset }
    /// Whether ``total`` counts all the records that match.
    public var isTotalKnown: Bool { metadata.total != nil }
    /// Whether records match, or may match, after those that were brought back.
    public var hasMore: Bool { !metadata.isPastEnd && metadata.nextOffset < metadata.total ?? .max }
    /// The total in words, such as "12 results" or "50 or more results".
    public var summary: String {
        isTotalKnown ? metadata.strings.resultCount(total) : metadata.strings(.atLeastResults, String(total))
    }
    /// Set when the words as typed found nothing, and the results are for corrected ones.
    public var correction: SearchCorrection? { metadata.correction }
    /// What looked wrong in the query.
    public var warnings: [SearchWarning] { metadata.query.warnings }
    /// The suggestions, best first, if they were asked for.
    public var suggestions: [SearchSuggestion] { metadata.suggestions.flatMap(\.suggestions) }
    /// The plain words read as tokens, even if those find nothing; nil if they say nothing or are a title.
    ///
    /// Set ``SearchOptions/readsPhrases`` to get it from every search. Search for its `text` to take it.
    public var reading: SearchSuggestion? { metadata.reading }
    /// The facets that were asked for.
    public var facets: [SearchFacet] { metadata.facets }
    /// When nothing matches: the changes to the query that would give results.
    public var waysOut: [SearchWayOut] { metadata.waysOut }

    /// The position of the first record that was brought back, which is zero whatever the search's offset.
    public var startIndex: Int { 0 }
    /// The number of records that were brought back.
    public var endIndex: Int { records.count }
    /// The record at a position.
    public subscript(position: Int) -> Record { records[position] }

    /// Where the query's text matches a value, as ranges of whole characters.
    ///
    /// Name the value's field to leave out text that was not looked for there.
    public func highlights(in text: String, field: String? = nil) -> [Range<String.Index>] {
        let index = field.flatMap(schema.catalog.field(named:))
        guard field == nil || index != nil else { return [] }
        let transliterates =
            index.map { schema.catalog.fields[$0].transliterates }
            ?? schema.catalog.fields.contains(where: \.transliterates)
        return text.ranges(
            matching: highlighter.patterns(in: index, of: metadata.ranking, schema.catalog),
            transliterating: transliterates)
    }

    /// Groups the records by a field's value; for tags, by the first. Sections come in the order of their
    /// first records. Without such a field there is one section with no title.
    public func sections(by field: String?, calendar: Calendar = .current) -> [SearchSection<Record>] {
        guard let field = field.flatMap(schema.catalog.field(named:)).map({ schema.fields[$0] }) else {
            return isEmpty ? [] : [SearchSection(id: "", title: "", records: records)]
        }
        let maker = TokenMaker(catalog: schema.catalog, environment: environment(calendar))
        let gregorian = maker.environment.gregorian
        var sections: [SearchSection<Record>] = []
        var positions: [String: Int] = [:]
        for record in records {
            let value = field.valueText(of: record, calendar: gregorian)
            let id = value?.folded ?? ""
            if let position = positions[id] {
                sections[position].records.append(record)
            } else {
                let title =
                    value.map { maker.label(of: $0, in: field.info) }
                    ?? metadata.strings(.lacksValue, field.label)
                positions[id] = sections.count
                sections.append(SearchSection(id: id, title: title, records: [record]))
            }
        }
        return sections
    }

    private func environment(_ calendar: Calendar) -> SearchEnvironment {
        var environment = SearchEnvironment(calendar: calendar)
        environment.strings = metadata.strings
        return environment
    }
}

extension SearchResults {
    init(schema: SearchSchema<Record>, warnings: [SearchWarning]) {
        self.init(
            schema: schema, metadata: ResultMetadata(query: SearchQuery(.everything, warnings: warnings)))
    }

    /// Adds the next page. If a record came in between the two, the page starts with one that is here already.
    mutating func append(_ page: SearchResults) {
        var seen = Set(records.compactMap(Self.id))
        records += page.records.filter { record in
            Self.id(of: record).map { seen.insert($0).inserted } ?? true
        }
        metadata.nextOffset = page.metadata.nextOffset
        metadata.nextCursor = page.metadata.nextCursor
        metadata.isPastEnd = page.metadata.isPastEnd
        metadata.total = page.metadata.isPastEnd ? records.count : page.metadata.total ?? metadata.total
    }

    private static func id(of record: Record) -> AnyHashable? {
        func id(of record: some Identifiable) -> AnyHashable { record.id }
        return (record as? any Identifiable).map { id(of: $0) }
    }
}

/// The results that share a value of one field.
public struct SearchSection<Record: Sendable>: Identifiable, Sendable {
    /// The same for the same value in every search.
    public let id: String
    /// The value as users see it.
    public let title: String
    /// The section's records, in the order of the results.
    public internal(set) var records: [Record]
}

extension SearchField {
    /// A record's first value as a query would write it. A date gives its day.
    fileprivate func valueText(of record: Record, calendar: Calendar) -> String? {
        guard let number = number(of: record) else { return strings(of: record).first { !$0.folded.isEmpty } }
        guard kind == .date else { return kind == .flag ? (number == 0 ? "no" : "yes") : number.queryText }
        return DateText.text(for: Date(timeIntervalSince1970: number), to: .day, in: calendar)
    }
}
