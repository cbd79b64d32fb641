/// A word or a quoted phrase of a query, with all the spellings that match it and how good each is.
package struct TypedWord: Equatable, Sendable {
    /// One way to match a word.
    package struct Match: Equatable, Sendable {
        package var pattern: TextPattern
        /// What it adds to a record's cost. Less is better.
        package var cost: Int
        /// The letters of a value that it accounts for, in bytes; zero if it may end within a word.
        package var covered: Int

        /// Whether it is what people mean by the word, and no accident such as the middle of another.
        package var isSure: Bool { cost <= Cost.sure }
    }

    package enum Cost {
        static let joined = 1
        /// The last word may not be finished.
        static let lastPrefix = 1
        package static let otherForm = 2
        static let sure = 3
        static let prefix = 4
        static let inside = 8
    }

    /// The folded text, at the place that the query asks for.
    package var typed: TextPattern
    package var fields: [Int]
    /// False for the value of a text field, as in `title:star`.
    package var isFreeText = true
    package var isForgiving = false
    package var isLast = false

    /// The text without its separators.
    package var letters: [UInt8]
    /// Whole words that mean the same: plurals, numerals and synonyms.
    package var otherForms: [TextPattern] = []
    /// The other ways to write this number or "and"; for a phrase, its letters with one word written so.
    var equivalents: [[UInt8]] = []
    /// The word joined to the one before it and to the one after it.
    var joins: [TextPattern] = []
    /// For words that were typed without spaces between them: a value has to match one pattern of each piece.
    var pieces: [[TextPattern]] = []
    /// The numbers that the word stands for, and the fields to compare them with.
    package var numbers: [Double] = []
    package var numberFields: [Int] = []
    /// The word in lower case with its accents, if it has any.
    var accented: [UInt8] = []
    /// The code of the language whose forms of the word match too; nil if none do.
    var language: String?

    /// The word as a whole one.
    package var whole: TextPattern { TextPattern(bytes: typed.bytes, place: .wordStart, endsWord: true) }

    /// The word as a whole one, in any of its forms.
    package var forms: TextPattern { language.map { Analyzer.of($0).forms(of: typed.bytes) } ?? whole }

    /// Whether the word's punctuation is part of what it means, as in 1.5 and C++.
    var isLiteral: Bool {
        guard letters.count < typed.bytes.count else { return false }
        let endsInSign = !letters.isEmpty && typed.bytes.last.map("+#".utf8.contains) == true
        return endsInSign
            || typed.bytes.withUnsafeBufferPointer { text in
                text.indices.contains { Words.isDecimalPoint($0, of: text.indices, in: text) }
            }
    }

    /// Whether the word is an address. One that differs by a letter is somebody else's.
    var isAddress: Bool {
        typed.bytes.dropFirst().contains(UInt8(ascii: "@"))
            || (typed.bytes.contains(UInt8(ascii: "/")) && typed.bytes.contains(UInt8(ascii: ".")))
    }

    package init(_ typed: TextPattern, fields: [Int]) {
        self.typed = typed
        self.fields = fields
        letters = Words.letters(of: typed.bytes)
    }

    /// The letters, whatever separators stand between them. Nil where that would only find noise.
    package var joined: TextPattern? {
        let isShortNumber = letters.count < 3 && letters.allSatisfy { $0 &- 0x30 < 10 }
        guard isForgiving, letters.count >= 2, !isShortNumber, !isLiteral else { return nil }
        // A word that is followed by punctuation is finished.
        return TextPattern(
            bytes: letters, place: .wordStart, kind: .joined,
            endsWord: typed.endsWord || typed.bytes.last != letters.last)
    }

    /// The fewest patterns that find all the values of a field that match.
    package func patterns(in field: FieldInfo) -> [TextPattern] {
        guard isForgiving else { return field.admit([typed], isFreeText: isFreeText) }
        var patterns: [TextPattern] = []
        patterns.reserveCapacity(otherForms.count + 3)
        patterns.append(typed)
        if var joined {
            if letters == typed.bytes { joined.kind = .split }
            patterns.append(joined)
        } else if letters != typed.bytes, !letters.isEmpty, !isLiteral {
            patterns.append(TextPattern(bytes: letters, place: .wordStart, endsWord: true))
        }
        patterns += otherForms
        if let alternative = alternative(in: field) { patterns.append(alternative) }
        // Where text matches anywhere, each half of a joined word is found as it is.
        if field.place != .anywhere { patterns += joins }
        return field.admit(patterns, isFreeText: isFreeText)
    }

    /// The ways to match a value of a field, from the best to the worst.
    package func matches(in field: FieldInfo) -> [Match] {
        var matches: [Match] = []
        matches.reserveCapacity(10)
        func add(_ pattern: TextPattern, cost: Int, covered: Int = 0) {
            let pattern = pattern.at(min(pattern.place, typed.place))
            for pattern in field.admit([pattern], isFreeText: isFreeText) {
                matches.append(Match(pattern: pattern, cost: cost, covered: covered))
            }
        }
        let prefixCost = isLast ? Cost.lastPrefix : Cost.prefix
        add(
            TextPattern(bytes: typed.bytes, place: .wordStart, endsWord: true), cost: 0,
            covered: letters.count)
        if isForgiving, !letters.isEmpty, !isLiteral {
            let kind: TextPattern.Kind = joined == nil ? .literal : .joined
            let whole = TextPattern(bytes: letters, place: .wordStart, kind: kind, endsWord: true)
            if joined != nil || letters != typed.bytes {
                add(whole, cost: Cost.joined, covered: letters.count)
            }
        }
        for join in joins { add(join, cost: Cost.joined, covered: letters.count) }
        add(typed.at(.wordStart), cost: prefixCost)
        for form in otherForms {
            add(
                form, cost: Cost.otherForm,
                covered: form.kind == .forms ? letters.count : Words.letters(of: form.bytes).count)
        }
        if let joined, !joined.endsWord { add(joined, cost: prefixCost + Cost.otherForm) }
        if let alternative = alternative(in: field) { add(alternative, cost: Cost.sure) }
        if let hump = hump(in: field) { add(hump, cost: Cost.sure) }
        if field.place == .anywhere { add(typed, cost: Words.isUnspaced(letters) ? Cost.sure : Cost.inside) }
        return matches.sorted { $0.cost < $1.cost }
    }

    /// The word as one of the humps of a name such as `parseHttpHeader`.
    func hump(in field: FieldInfo) -> TextPattern? {
        guard isForgiving, field.place == .anywhere, field.kind == .text, typed.place == .anywhere,
            letters.count >= 3
        else { return nil }
        return TextPattern(bytes: typed.bytes, place: .wordStart, kind: .alternative, endsWord: true)
    }

    package func alternative(in field: FieldInfo) -> TextPattern? {
        guard isForgiving, !letters.isEmpty, !isLiteral else { return nil }
        return AlternativeSpellings.key(for: letters, transliterating: field.transliterates).map {
            TextPattern(bytes: $0, place: .anywhere, kind: .alternative)
        }
    }
}

extension FieldInfo {
    /// Narrows patterns to where this field lets free text stand, and adds the declared values that they find.
    func admit(_ patterns: [TextPattern], isFreeText: Bool) -> [TextPattern] {
        guard isFreeText, place != .anywhere || !choices.isEmpty else { return patterns }
        let narrowed = patterns.map { $0.at(min($0.place, place)) }
        // People type what they see, so an enum's label finds its value too.
        let labelled = choices.filter { choice in
            choice.foldedLabel != choice.foldedValue
                && narrowed.contains {
                    $0.kind != .alternative && $0.bestPlace(in: choice.foldedLabel) != nil
                }
        }
        return narrowed + labelled.map { TextPattern(bytes: $0.foldedValue, place: .whole) }
    }
}
