func fuzz(_ bytes: [UInt8]) {
    let text = String(decoding: bytes, as: UTF8.self)
    if let clipping = SearchClipping(json: text) {
        precondition(
            SearchClipping(json: clipping.json) == clipping, "a clipping changed on its way through JSON")
    }

    let maker = TokenMaker(catalog: Sample.schema.catalog, environment: Sample.environment)
    var editor = Editor(rules: .init(maker: maker))
    editor.update(.pasted(text))
    let (tokens, pasted) = (editor.state.tokens, editor.state.text)
    precondition(Set(tokens.map(\.id)).count == tokens.count, "two tokens share an id")
    precondition(Set(tokens.map(\.canonicalQuery)).count == tokens.count, "a token is there twice")
    precondition(editor.state.selection.upperBound <= tokens.count + pasted.utf16.count)

    for token in tokens { editor.update(.negatedToken(token.id)) }
    if let token = editor.state.tokens.first { editor.update(.openedToken(token.id)) }
    while editor.canUndo { editor.update(.undid) }
    precondition(editor.state.tokens.isEmpty && editor.state.text.isEmpty, "undo left something behind")
}
