/// The order of results by how well they match the query's words. It serves exact and forgiving searches.
///
/// A record goes by the first of the ``tiers(in:longFields:)`` that one of its values matches, then by the heavier field.
/// Records in no tier follow: by ``BM25`` if the schema has long text or weights, and else by their ``cost(of:wordCount:)``.
/// Equals go by the app's rank, then by the shorter value.
package struct Relevance: Equatable, Sendable {
    /// More words than this change the cost too little to repay the work.
    fileprivate static let mostWords = 12
    /// The same for BM25, which also serves whole questions.
    package static let mostScoredWords = 32

    package let words: [TypedWord]
    package let scoredWords: [TypedWord]
    /// Whether records in no tier are ordered by their cost. If not, they keep the source order.
    package let isScored: Bool
    package var rank: Rank?
    /// Set for records that have only some of the words, which have no tiers.
    package var isPartial = false
    /// Whether a space follows the last word, which is then no start of a longer one.
    private let isFinished: Bool
    /// The words as one phrase, if there are several.
    private let phrase: TypedWord?

    package struct Rank: Equatable, Sendable {
        package var field: Int
        package var isDescending: Bool
    }

    /// - Parameters:
    ///   - words: What the query looks for, in order.
    ///   - areRequired: Whether a record needs all the words, which it does not if they are alternatives.
    ///   - rank: The number or date that orders equally good matches.
    init(words: [TypedWord], areRequired: Bool, isFinished: Bool, rank: Rank?) {
        self.words = Array(words.prefix(Self.mostWords))
        self.rank = rank
        self.isFinished = isFinished
        scoredWords = Array(words.prefix(Self.mostScoredWords))
        isScored = words.count > 1 && areRequired
        phrase = TypedWord(phraseOf: words.filter(\.isFreeText))
    }

    /// Whether the records in no tier go by ``BM25``.
    package func usesBM25(in fields: [FieldInfo], longFields: [Int]) -> Bool {
        isPartial
            || scoredWords.contains {
                $0.fields.contains { longFields.contains($0) || fields[$0].weight != nil }
            }
    }

    /// Kinds of match, best first. Each gives the patterns for a field, of which a value has to match one.
    ///
    /// Where a word stands in long text says little, so such fields have none, and nor have those that count for less.
    package func tiers(in fields: [FieldInfo], longFields: [Int]) -> [(
        fields: [Int], patterns: (Int) -> [TextPattern]
    )] {
        guard !isPartial else { return [] }
        let usesBM25 = usesBM25(in: fields, longFields: longFields)
        let title = fields.titleField
        func tiers(of words: [TypedWord], upTo last: Tier) -> [(
            fields: [Int], patterns: (Int) -> [TextPattern]
        )] {
            var searched = words.count == 1 ? words[0].fields : Set(words.flatMap(\.fields)).sorted()
            if usesBM25 {
                let weights = fields.weights
                let heaviest =
                    searched.filter { longFields.contains($0) || fields[$0].weight != nil }.map {
                        weights[$0]
                    }.max() ?? 0
                searched = searched.filter { !longFields.contains($0) && weights[$0] >= heaviest }.sorted {
                    weights[$0] > weights[$1]
                }
            }
            let isForgiving = words.contains { $0.isForgiving }
            // The first word of a body or a note is no better than any other.
            let titles = isForgiving ? searched.filter { fields[$0].kind != .text || $0 == title } : searched
            return Tier.allCases.filter { tier in
                tier.rawValue <= last.rawValue && (isForgiving || !tier.isForgiving)
                    && !(isFinished && isForgiving && (tier == .start || (tier == .wordStart && usesBM25)))
            }.map { tier in
                let patterns = { (field: Int) -> [TextPattern] in
                    guard words.count > 1 else { return words[0].patterns(tier, in: fields[field]) }
                    return words.filter { $0.fields.contains(field) }.flatMap {
                        $0.patterns(tier, in: fields[field])
                    }
                }
                return (tier.isAtStart ? titles : searched, patterns)
            }
        }
        return (phrase.map { tiers(of: [$0], upTo: .wordStart) } ?? [])
            + (isScored ? [] : tiers(of: words, upTo: usesBM25 ? .wordStart : .inside))
    }

    /// The patterns to highlight in a field.
    func highlights(in field: Int, of fields: [FieldInfo]) -> [TextPattern] {
        words.filter { $0.fields.contains(field) }.flatMap { $0.patterns(in: fields[field]) }
    }

    fileprivate enum Tier: Int, CaseIterable {
        case wholeAccented, accented, whole, wholeJoined, firstWord, firstWordJoined, wholeEquivalent, start,
            laterWord, wordStart, otherForm, inside

        /// Whether only a forgiving search has this tier. It tells finished words from their starts.
        var isForgiving: Bool { self != .whole && self != .start && self != .wordStart && self != .inside }
        var isAtStart: Bool { self == .firstWord || self == .firstWordJoined || self == .start }
    }
}

extension TypedWord {
    /// Nil for fewer than two words.
    package init?(phraseOf words: [TypedWord]) {
        guard words.count > 1 else { return nil }
        let bytes = Array(words.map(\.typed.bytes).joined(separator: [0x20]))
        self.init(TextPattern(bytes: bytes, place: .anywhere), fields: words[0].fields)
        isForgiving = words.allSatisfy(\.isForgiving)
        if words.contains(where: { !$0.accented.isEmpty }) {
            accented = Array(
                words.map { $0.accented.isEmpty ? $0.typed.bytes : $0.accented }.joined(separator: [0x20]))
        }
        for (index, word) in words.prefix(Relevance.mostWords).enumerated() {
            equivalents += word.equivalents.map {
                words[..<index].flatMap(\.letters) + Words.letters(of: $0)
                    + words[(index + 1)...].flatMap(\.letters)
            }
        }
    }

    fileprivate func patterns(_ tier: Relevance.Tier, in field: FieldInfo) -> [TextPattern] {
        func finished(_ pattern: TextPattern?, at place: TextPattern.Place = .start) -> [TextPattern] {
            pattern.map { [TextPattern(bytes: $0.bytes, place: place, kind: $0.kind, endsWord: true)] } ?? []
        }
        var patterns: [TextPattern] =
            switch tier {
            case .wholeAccented, .accented:
                accented.isEmpty || field.kind != .text
                    ? []
                    : [
                        TextPattern(
                            bytes: accented, place: tier == .accented ? .wordStart : .whole, kind: .accented)
                    ]
            case .whole: [typed.at(.whole)]
            case .wholeJoined: finished(joined, at: .whole)
            case .firstWord: finished(typed)
            case .firstWordJoined: finished(joined)
            case .wholeEquivalent:
                // "year 1" means Year One before it means Year 1942.
                (isForgiving && typed.bytes.contains(0x20) ? equivalents : []).filter { !$0.isEmpty }.map {
                    TextPattern(bytes: $0, place: .whole, kind: .joined, endsWord: true)
                }
            case .start: [typed.at(.start)]
            case .laterWord: finished(typed, at: .wordStart)
            case .wordStart: [typed.at(.wordStart)]
            case .otherForm:
                isForgiving
                    ? self.patterns(in: field).filter { $0.bytes != typed.bytes || !$0.isPlain }
                        + (hump(in: field).map { [$0] } ?? []) : []
            case .inside: [typed]
            }
        let loosest = isFreeText ? field.place : typed.place
        patterns.removeAll { $0.place > loosest }
        return patterns
    }
}

// MARK: The cost of a record

extension Relevance {
    /// One value of a record that some of the words match.
    package struct Value: Sendable {
        /// For each word, the cost of its best match; ``noMatch`` if it has none.
        package var costs = SIMD16<UInt8>(repeating: Relevance.noMatch)
        /// The letters that the matches account for, in bytes.
        package var covered = 0
        /// Whether every word of the value was typed.
        package var isCovered = false
        package var field: Int
        /// In bytes.
        package var length: Int
        /// The number of values that the record has in the field. A match among few says more.
        package var siblings = 1

        package init(field: Int, length: Int) {
            self.field = field
            self.length = length
        }

        /// The value of a number field that equals a word.
        package init(number word: Int, field: Int) {
            self.init(field: field, length: 0)
            costs[word] = UInt8(TypedWord.Cost.otherForm)
            isCovered = true
        }

        @inline(__always)
        package mutating func record(_ match: TypedWord.Match, forWordAt word: Int) {
            costs[word] = UInt8(truncatingIfNeeded: match.cost)
            covered += match.covered
        }
    }

    package static let noMatch: UInt8 = 24
    /// For each value that the words are spread over.
    private static let spread = 6
    /// For a value with words that were not typed.
    private static let untyped = 3

    /// The cost of a record, given its matching values; and the size of those that count, to break ties.
    ///
    /// It takes the value that accounts best for the words, then the best for those that are left, and so on.
    /// The first value's field is added as a fraction, so that an earlier field wins a tie.
    @inline(__always)
    package static func cost(of values: UnsafeBufferPointer<Value>, wordCount: Int) -> (
        cost: Int, length: Int
    ) {
        var open = (1 << wordCount) - 1
        var total = (cost: 0, length: 0)
        var firstField: Int?
        while open != 0 {
            var best = (gain: 0, order: Int64(0), words: 0, index: 0)
            for index in values.indices {
                var gain = -spread - (values[index].isCovered ? 0 : untyped)
                var words = 0
                for word in 0..<wordCount where open >> word & 1 == 1 && values[index].costs[word] < noMatch {
                    gain += Int(noMatch - values[index].costs[word])
                    words |= 1 << word
                }
                // The order of a record's tags must not matter.
                let order =
                    Int64(values[index].field) << 44 | Int64(values[index].length) << 12 | Int64(words)
                if gain > best.gain || (gain == best.gain && order < best.order) {
                    best = (gain, order, words, index)
                }
            }
            guard best.words != 0 else { break }
            open &= ~best.words
            total.cost -= best.gain
            total.length += values[best.index].length << 8 + min(values[best.index].siblings, 15)
            firstField = firstField ?? values[best.index].field
        }
        return ((total.cost + wordCount * Int(noMatch)) << 14 | min(firstField ?? .max, 0x3FFF), total.length)
    }
}
