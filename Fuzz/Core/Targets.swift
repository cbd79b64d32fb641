let targets: [String: @Sendable ([UInt8]) -> Void] = [
    "query": fuzzQuery, "forgiving": fuzzForgiving, "clipboard": fuzzClipboard, "request": fuzzRequest,
    "stored": fuzzStored, "index": fuzzSavedIndex,
    "phrase": fuzzPhrase, "date": fuzzDate, "amount": fuzzAmount, "snippet": fuzzSnippet, "lists": fuzzLists,
]
