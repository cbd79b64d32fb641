import Foundation

extension FilterCompiler {
    private struct Spelling: Hashable {
        var texts: [SearchFilter.Text]
        var forgives: Bool
        var folding: Int
    }

    /// The spellings of texts that stand side by side. One that folds to nothing is nil.
    package func words(of texts: [SearchFilter.Text]) throws -> [TypedWord?] {
        guard !texts.isEmpty else { return [] }
        // The filter, the order, the suggestions, the typos and the highlights all ask for the same words.
        let known = catalog.derived(Cache<Spelling, [TypedWord?]>.self, for: catalog) { Cache() }
        return try known.value(for: Spelling(texts: texts, forgives: forgives, folding: folding)) {
            try spell(texts)
        }
    }

    private func spell(_ texts: [SearchFilter.Text]) throws -> [TypedWord?] {
        var words = try texts.map { text -> TypedWord? in
            let fields = try fields(of: text)
            guard var typed = pattern(text.string, text.startsWord ? .wordStart : .anywhere) else {
                return nil
            }
            typed.endsWord = text.endsWord
            var word = TypedWord(typed, fields: fields)
            word.isForgiving = text.isForgiving && catalog.isForgiving && forgives
            if word.isForgiving { word.accented = text.string.withBytes(AlternativeSpellings.accented) }
            return word
        }
        if let last = words.lastIndex(where: { $0 != nil }) { words[last]?.isLast = true }
        for index in words.indices {
            guard var word = words[index], word.isForgiving else { continue }
            addOtherForms(to: &word, language: texts[index].language, isFirst: index == 0)
            word.otherForms += synonyms(ofWordAt: index, in: words)
            word.joins = [index - 1, index].compactMap { join(at: $0, in: words) }
            word.otherForms += Self.otherSpellings(of: word, in: texts[index].string)
            word.pieces = Self.pieces(of: word.typed.bytes)
            if word.fields == catalog.searchedFields, !catalog.searchedNumberFields.isEmpty,
                let number = Self.number(in: word)
            {
                // An expense is stored with a sign, and remembered without one.
                word.numbers = number > 0 ? [number, -number] : [number]
                word.numberFields = catalog.searchedNumberFields
            }
            words[index] = word
        }
        return words
    }

    /// What one word matches: any of its spellings, in any of its fields.
    package func filter(_ word: TypedWord, patterns: (FieldInfo) -> [TextPattern]) -> CompiledFilter {
        var filters: [CompiledFilter] = []
        filters.reserveCapacity(word.fields.count * 3)
        for field in word.fields {
            for pattern in patterns(catalog.fields[field]) { filters.append(.text(field: field, pattern)) }
        }
        for number in word.numbers {
            filters += word.numberFields.map { .range(field: $0, Range(only: number)) }
        }
        if !word.pieces.isEmpty {
            filters.append(
                .allOf(
                    word.pieces.map { piece in
                        .anyOf(
                            word.fields.flatMap { field in
                                catalog.fields[field].admit(piece, isFreeText: true).map {
                                    .text(field: field, $0)
                                }
                            })
                    }))
        }
        return .anyOf(filters)
    }

    private func addOtherForms(to word: inout TypedWord, language: String?, isFirst: Bool) {
        let forms = Analyzer.of(language ?? "en")
        let text = word.letters.isEmpty || word.isLiteral ? word.typed.bytes : word.letters
        // I, V and X are numerals after a name, as in "rocky v", and else a pronoun or an initial.
        func isLoneLetter(_ form: [UInt8]) -> Bool { form.count == 1 && form[0] >= UInt8(ascii: "a") }
        word.equivalents =
            isFirst && isLoneLetter(text)
            ? [] : forms.equivalents(of: text).filter { !isFirst || !isLoneLetter($0) }
        word.otherForms = word.equivalents.map(Self.wholeWords)
        guard word.letters == word.typed.bytes, word.letters.count <= TypoTable.longestWord,
            word.letters.allSatisfy({ $0 >= 0x61 })
        else { return }
        word.language = language ?? "en"
        if word.typed.endsWord || !forms.inflections.startsAllForms(text) {
            word.otherForms.append(word.forms)
        }
        word.otherForms += forms.inflections.irregularForms(of: text).map {
            TextPattern(bytes: $0, place: .wordStart, endsWord: true)
        }
    }

    /// Other ways to write an address, a number or a word of another script.
    private static func otherSpellings(of word: TypedWord, in text: String) -> [TextPattern] {
        let typed = word.typed.bytes
        if word.isAddress {
            var address = word.typed.text[...]
            for prefix in ["https://", "http://", "mailto:", "www."] where address.hasPrefix(prefix) {
                address.removeFirst(prefix.count)
            }
            if address.hasSuffix("/") { address.removeLast() }
            return address.utf8.count < typed.count
                ? TextPattern(String(address), .wordStart).map { [$0] } ?? [] : []
        }
        if let last = typed.last, last &- 0x30 < 10, !word.isLiteral {
            return numberSpellings(of: word).map(wholeWords)
        }
        guard typed.contains(where: { $0 >= 0xD8 }) else { return [] }
        var spellings = [AlternativeSpellings.loosened(typed)]
        if Words.scalars(of: typed).contains(where: Words.isIdeograph) {
            spellings += Analyzer.otherScripts(of: text).map(TextNormalizer.fold)
        }
        return Set(spellings).filter { $0 != typed && !$0.isEmpty }.sorted {
            $0.lexicographicallyPrecedes($1)
        }.map { TextPattern(bytes: $0, place: word.typed.place) }
    }

    /// Zeros before a number do not matter, and a phone number's first digits depend on where it is dialled.
    private static func numberSpellings(of word: TypedWord) -> [[UInt8]] {
        let zero = UInt8(ascii: "0")
        let name = word.letters.dropLast(word.letters.reversed().prefix { $0 &- zero < 10 }.count)
        let digits = word.letters[name.endIndex...]
        let number = Array(digits.drop { $0 == zero })
        guard !number.isEmpty else { return [] }
        guard name.isEmpty else {
            return (0...max(8 - number.count, 0)).map { name + repeatElement(zero, count: $0) + number }
                .filter { $0 != word.letters }
        }
        let isInternational =
            number.count >= 9
            && (word.typed.bytes.first == UInt8(ascii: "+") || digits.starts(with: [zero, zero]))
        let national =
            isInternational
            ? (1...3).flatMap { [Array(number.dropFirst($0)), [zero] + number.dropFirst($0)] } : []
        return national + (number.count < digits.count && digits.count > 2 ? [number] : [])
    }

    /// Chinese and Japanese have no spaces, so two words may be typed as one. Each ideograph then needs one of its
    /// neighbours beside it in the record, and a run of kana is a word of its own.
    private static func pieces(of folded: [UInt8]) -> [[TextPattern]] {
        guard folded.count >= 12, folded.count <= 96, folded[0] >= 0xE3,
            case let letters = Words.scalars(of: folded),
            letters.allSatisfy({ Words.isIdeograph($0) || (0x3041...0x30FC).contains($0) })
        else { return [] }
        func pattern(_ range: Range<Int>) -> TextPattern {
            TextPattern(bytes: Words.text(of: Array(letters[range])), place: .anywhere)
        }
        var pieces: [[TextPattern]] = []
        var start = 0
        while start < letters.count {
            let isIdeograph = Words.isIdeograph(letters[start])
            let run =
                start..<(letters[start...].firstIndex { Words.isIdeograph($0) != isIdeograph }
                ?? letters.count)
            if isIdeograph, run.count > 2 {
                pieces += run.map { index in
                    [index - 1, index].filter { run.dropLast().contains($0) }.map { pattern($0..<$0 + 2) }
                }
            } else if isIdeograph || run.count > 1 {
                // A single kana is a particle.
                pieces.append([pattern(run)])
            }
            start = run.upperBound
        }
        return pieces.count > 1 ? pieces : []
    }

    /// The value of a word such as 1975, $23.10 or 1,200.
    private static func number(in word: TypedWord) -> Double? {
        guard word.letters.contains(where: { $0 &- 0x30 < 10 }) else { return nil }
        if let number = Double(decimal: word.typed.text) { return number }
        // The hyphens of a long number only group its digits.
        let digits = word.typed.text.filter { !$0.isCurrencySymbol && ($0 != "-" || word.letters.count < 9) }
        let groups = digits.prefix { $0 != "." }.split(separator: ",", omittingEmptySubsequences: false)
        let isGrouped = groups.dropFirst().allSatisfy { $0.count == 3 }
        return Double(decimal: digits.replacingOccurrences(of: ",", with: isGrouped ? "" : "."))
    }

    /// The synonyms of each entry that the words around `index` spell out.
    private func synonyms(ofWordAt index: Int, in words: [TypedWord?]) -> [TextPattern] {
        guard !catalog.synonymsByLetters.isEmpty else { return [] }
        var found: [TextPattern] = []
        for start in max(index - 3, 0)...index {
            var letters: [UInt8] = []
            for end in start..<min(start + 4, words.count) {
                guard let word = words[end], word.isForgiving else { break }
                letters += word.letters
                if end >= index { found += (catalog.synonymsByLetters[letters] ?? []).map(Self.wholeWords) }
            }
        }
        return found
    }

    private func join(at index: Int, in words: [TypedWord?]) -> TextPattern? {
        guard index >= 0, index + 1 < words.count, let first = words[index], let second = words[index + 1]
        else { return nil }
        guard first.isForgiving, second.isForgiving, !first.letters.isEmpty, !second.letters.isEmpty,
            !first.isLiteral, !second.isLiteral
        else {
            return nil
        }
        return TextPattern(bytes: first.letters + second.letters, place: .wordStart, endsWord: !second.isLast)
    }

    private static func wholeWords(_ letters: [UInt8]) -> TextPattern {
        guard letters != [UInt8(ascii: "&")] else { return TextPattern(bytes: letters, place: .anywhere) }
        return TextPattern(
            bytes: letters, place: .wordStart, kind: letters.count < 4 ? .literal : .joined, endsWord: true)
    }
}
