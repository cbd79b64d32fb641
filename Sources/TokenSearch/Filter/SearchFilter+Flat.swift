extension SearchFilter {
    /// A filter as a simple server takes it: some text, and conditions that must all hold.
    public struct Flat: Hashable, Sendable {
        /// The words as they were typed, with a phrase in quotes. It is empty if there are none.
        public let text: String
        /// The conditions that a record has to meet.
        public let conditions: [Condition]
        /// The conditions that a record must not meet.
        public let exclusions: [Condition]
        /// True if no record can match, as with `year:soon`. Then there is no need to ask the server.
        public let matchesNothing: Bool
    }

    /// Takes the words out of the filter, for a server that takes text and a filter separately.
    ///
    /// - Returns: The words as they were typed, with a phrase in quotes, and the rest of the filter.
    /// - Throws: A ``SearchError`` with the code `unsupportedQuery` if a word is excluded or is part of an `OR`.
    public func separatingText() throws -> (text: String, rest: SearchFilter) {
        var words: [String] = []
        var rest: [SearchFilter] = []
        for part in requirements {
            if case .text(let text) = part {
                let isPhrase = text.string.unicodeScalars.contains(where: \.isSpace)
                words.append(isPhrase ? "\"\(text.string)\"" : text.string)
                continue
            }
            if let text = part.texts.first {
                throw SearchError(
                    "This search cannot exclude the word “\(text.string)” or make it optional.",
                    code: .unsupportedQuery)
            }
            rest.append(part)
        }
        return (words.joined(separator: " "), .allOf(rest))
    }

    /// The filter as text and a list of conditions, for a server that takes no `OR`.
    ///
    /// - Throws: A ``SearchError`` with the code `unsupportedQuery` if the filter needs an `OR`, as two
    ///   tokens of one category do, or if it excludes a word.
    public func flattened() throws -> Flat {
        let (text, rest) = try separatingText()
        var conditions: [Condition] = []
        var exclusions: [Condition] = []
        var matchesNothing = false

        func add(_ filter: SearchFilter, isNegated: Bool) throws {
            switch (filter, isNegated) {
            case (.condition(let condition), false): conditions.append(condition)
            case (.condition(let condition), true): exclusions.append(condition)
            case (.not(let inner), _): try add(inner, isNegated: !isNegated)
            case (.all(let parts), false), (.any(let parts), true):
                for part in parts { try add(part, isNegated: isNegated) }
            case (.any(let parts), false), (.all(let parts), true):
                guard parts.count <= 1 else { throw filter.needsAlternatives }
                if let part = parts.first {
                    try add(part, isNegated: isNegated)
                } else {
                    matchesNothing = true
                }
            case (.text, _): break
            }
        }
        try add(rest, isNegated: false)
        return Flat(
            text: text, conditions: conditions, exclusions: exclusions, matchesNothing: matchesNothing)
    }

    private var needsAlternatives: SearchError {
        var fields: [String] = []
        for case .condition(let condition) in leaves where !fields.contains(condition.field) {
            fields.append(condition.field)
        }
        return SearchError(
            "This search takes no alternatives (OR), which the query has for \(fields.joined(separator: ", ")).",
            code: .unsupportedQuery)
    }
}
