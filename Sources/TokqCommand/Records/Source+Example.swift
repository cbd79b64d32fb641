import Foundation
import TokenSearch
import TokqTable

extension Source where Record: Identifiable, Record.ID: Sendable {
    /// An example app's records, searched with its own schema and printed as JSON Lines.
    init(
        example demo: Demo, _ records: [Record], _ schema: SearchSchema<Record>,
        _ configuration: SearchConfiguration,
        tokenDetail: @escaping (SearchToken) -> String? = { _ in nil }
    ) throws {
        var options = ReadOptions()
        options.format = .jsonl
        options.kinds = schema.fields.map { ($0.name, Column.Kind(rawValue: $0.kind.rawValue) ?? .text) }
        let lines = try records.map { record in
            let members = try schema.fields.map { "\(try json($0.name)):\(try $0.jsonValue(in: record))" }
            return "{\(members.joined(separator: ","))}"
        }
        let table = try Table(bytes: Array(lines.joined().utf8), options: options)
        let rows = Dictionary(zip(records.map(\.id), 0...)) { first, _ in first }
        self.init(
            title: demo.rawValue, format: .jsonl, columns: table.columns, schema: schema,
            recordCount: records.count,
            presentation: Presentation(
                configuration: configuration, usesShortLabels: true, tokenDetail: tokenDetail),
            row: { table.row(at: rows[$0.id, default: 0]) },
            open: { SearchIndex(records, schema: $1) })
    }
}

extension SearchField {
    fileprivate func jsonValue(in record: Record) throws -> String {
        switch kind {
        case .text, .category: try json(strings(of: record).first)
        case .tags: try json(strings(of: record))
        case .number: try json(number(of: record))
        case .date: try json(number(of: record).map { Date(timeIntervalSince1970: $0).ISO8601Format() })
        case .flag: try json(number(of: record).map { $0 != 0 })
        }
    }
}

private func json(_ value: some Encodable) throws -> String {
    let encoder = JSONEncoder()
    encoder.outputFormatting = .withoutEscapingSlashes
    return String(decoding: try encoder.encode(value), as: UTF8.self)
}
