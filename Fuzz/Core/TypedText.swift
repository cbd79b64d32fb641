// Targets for what a user types or pastes.

func fuzzQuery(_ bytes: [UInt8]) {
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

func fuzzForgiving(_ bytes: [UInt8]) {
    let text = String(decoding: bytes, as: UTF8.self)
    let options = SearchOptions(suggests: bytes.count.isMultiple(of: 2), environment: Sample.environment)
    let results = Sample.forgivingIndex.search(text, options: options)
    precondition(results.total == Set(results.records).count, "a record is there twice, or missing")
    for value in Sample.titles + [text] {
        let ranges = results.highlights(in: value)
        precondition(
            zip(ranges, ranges.dropFirst()).allSatisfy { $0.upperBound <= $1.lowerBound },
            "highlights overlap")
    }
}

/// The first line is the query, and the rest is the value.
func fuzzSnippet(_ bytes: [UInt8]) {
    let query = bytes.prefix { $0 != UInt8(ascii: "\n") }
    let value = String(decoding: bytes.dropFirst(query.count + 1), as: UTF8.self)
    let results = Sample.forgivingIndex.search(
        String(decoding: query, as: UTF8.self), options: SearchOptions(environment: Sample.environment))
    let length = bytes.count % 50
    let snippet = results.snippet(in: value, length: length)
    precondition(snippet.text.count <= length + 2, "a snippet is too long")
    precondition(!snippet.text.contains(where: \.isNewline), "a snippet has more than one line")
    precondition(snippet.highlights.allSatisfy { !$0.isEmpty && $0.upperBound <= snippet.text.endIndex })
    for range in snippet.highlights { _ = snippet.text[range].count }
}

func fuzzClipboard(_ bytes: [UInt8]) {
    let text = String(decoding: bytes, as: UTF8.self)
    if let clipping = SearchClipping(json: text) {
        precondition(
            SearchClipping(json: clipping.json) == clipping, "a clipping changed on its way through JSON")
    }

    var rules = Editor.Rules(maker: Sample.maker, knownWords: KnownWords(["ice", "ice cream"]))
    if bytes.count.isMultiple(of: 2) { rules.triggers = [.standard, .separator, .knownWord] }
    var editor = Editor(rules: rules)
    editor.update(.pasted(text))
    check(editor.state)

    for token in editor.state.tokens { editor.update(.negatedToken(token.id)) }
    if let token = editor.state.tokens.first { editor.update(.openedToken(token.id)) }
    while editor.canUndo { editor.update(.undid) }
    precondition(editor.state.tokens.isEmpty && editor.state.text.isEmpty, "undo left something behind")
}

func check(_ field: FieldState) {
    let tokens = field.tokens
    precondition(Set(tokens.map(\.id)).count == tokens.count, "two tokens share an id")
    precondition(Set(tokens.map(\.canonicalQuery)).count == tokens.count, "a token is there twice")
    precondition(field.selection.upperBound <= field.end, "the selection is off the field")
    precondition((0...tokens.count).contains(field.contents.run.count), "the run is off the tokens")
}
