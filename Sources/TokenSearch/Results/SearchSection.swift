import Foundation

/// The results that share a value of one field.
public struct SearchSection<Record: Sendable>: Identifiable, Sendable {
    /// The same for the same value in every search.
    public let id: String
    /// The value as users see it.
    public let title: String
    /// The section's records, in the order of the results.
    public internal(set) var records: [Record]
    /// The number of matches in the section, if it has pages of its own and the back end can tell.
    public internal(set) var total: Int?
    /// Whether the section has pages of its own, and one more to load.
    public internal(set) var hasMore = false
}

/// A section that was fetched on its own. Its records lie side by side in the results.
struct FetchedSection: Sendable {
    var heading: SectionHeading
    var range: Range<Int>
    var total: Int?
    var hasMore: Bool
}

struct SectionHeading: Sendable {
    var id: String
    var title: String
}

extension SearchResults {
    /// Groups the records by a field's value; for tags, by the first.
    ///
    /// Dates make the sections Today, Yesterday and This week, and then one for each month. Sections come in
    /// the order of their first records. Without such a field there is one section with no title.
    public func sections(by field: String?, calendar: Calendar = .current) -> [SearchSection<Record>] {
        guard let index = field.flatMap(schema.catalog.field(named:)) else {
            return isEmpty ? [] : [SearchSection(id: "", title: "", records: records)]
        }
        if let fetched = metadata.sections, fetched.field == index {
            return fetched.sections.map {
                SearchSection(
                    id: $0.heading.id, title: $0.heading.title, records: Array(records[$0.range]),
                    total: $0.total, hasMore: $0.hasMore)
            }
        }
        var environment = metadata.environment
        environment.calendar = calendar
        let field = schema.fields[index]
        let headings = SectionHeadings(field: field.info, catalog: schema.catalog, environment: environment)
        var sections: [SearchSection<Record>] = []
        var positions: [String: Int] = [:]
        for record in records {
            let value =
                field.number(of: record).map(headings.value)
                ?? field.strings(of: record).first { !$0.folded.isEmpty }
            let id = headings.id(of: value)
            if let position = positions[id] {
                sections[position].records.append(record)
            } else {
                positions[id] = sections.count
                sections.append(
                    SearchSection(id: id, title: headings.heading(of: value).title, records: [record]))
            }
        }
        return sections
    }
}

/// Names the sections of one field.
struct SectionHeadings {
    private let field: FieldInfo
    private let maker: TokenMaker
    private let gregorian: Calendar
    /// The periods that have sections of their own, each as a query writes it.
    private let recent: [(text: String, seconds: Range<Double>)]

    init(field: FieldInfo, catalog: Catalog, environment: SearchEnvironment) {
        self.field = field
        maker = TokenMaker(catalog: catalog, environment: environment)
        gregorian = environment.gregorian
        recent = (field.kind == .date ? ["today", "yesterday", "-0w"] : []).compactMap { text in
            field.interval(of: .plain(text), in: environment).map { (text, $0) }
        }
    }

    /// A number, a flag or the period of a date, as a query writes it.
    func value(_ number: Double) -> String {
        guard field.kind == .date else {
            return field.kind == .flag ? (number == 0 ? "no" : "yes") : number.queryText
        }
        return recent.first { $0.seconds.contains(number) }?.text
            ?? DateText.text(for: Date(timeIntervalSince1970: number), to: .month, in: gregorian)
    }

    /// `value` is as a record has it; nil for the records that have none.
    func id(of value: String?) -> String {
        value.map { field.isEntity ? Entity(stored: $0).id : $0.folded } ?? ""
    }

    func heading(of value: String?) -> SectionHeading {
        let strings = maker.environment.strings
        guard let value else { return SectionHeading(id: "", title: strings(.lacksValue, field.label)) }
        var title = field.isEntity ? Entity(stored: value).label : maker.label(of: value, in: field)
        if field.kind == .date {
            title = title.prefix(1).uppercased(with: strings.locale) + title.dropFirst()
        }
        return SectionHeading(id: id(of: value), title: title)
    }
}
