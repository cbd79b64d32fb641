func fuzz(_ bytes: [UInt8]) {
    let text = String(decoding: bytes, as: UTF8.self)
    let query = Sample.schema.parse(text, in: Sample.environment)
    precondition(
        query.warnings.allSatisfy { $0.range.upperBound <= text.utf16.count }, "a warning is off the text")
    guard !query.isRefused else { return }

    let again = Sample.schema.parse(query.description, in: Sample.environment)
    precondition(again == query, "\(query.term) prints as \(query), which parses as \(again.term)")

    let options = SearchOptions(
        facets: ["genre"], suggests: bytes.count.isMultiple(of: 2), environment: Sample.environment)
    let results = Sample.index.search(text, options: options)
    precondition(results.total == results.count)
    _ = results.highlights(in: text)
}
