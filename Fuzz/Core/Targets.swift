let targets: [String: @Sendable ([UInt8]) -> Void] = [
    "query": fuzzQuery, "forgiving": fuzzForgiving, "clipboard": fuzzClipboard, "request": fuzzRequest,
    "stored": fuzzStored, "index": fuzzSavedIndex,
]
