import Foundation

/// Knows which folded words of one language mean the same: the forms of a word, and the ways to write a number.
package final class Analyzer: Sendable {
    private static let conjunctions = [
        "en": "and", "de": "und", "fr": "et", "es": "y", "it": "e", "pt": "e", "nl": "en", "pl": "i",
        "ru": "и",
        "tr": "ve",
    ]
    private static let known = Locked<[String: Analyzer]>([:])

    let inflections: Inflections
    private let knownForms = Cache<[UInt8], TextPattern>(capacity: 256)
    /// For each way to write a number or "and", the other ways.
    private let equivalents: [[UInt8]: [[UInt8]]]

    /// The forms of a language by its code. One that has no table still has digits and Roman numerals.
    package static func of(_ language: String) -> Analyzer {
        if let analyzer = known.withValue({ $0[language] }) { return analyzer }
        // The code may come from outside, so it must not be able to fill the cache.
        let language =
            Inflections.languages.contains(language) || ["ja", "zh"].contains(language) ? language : ""
        return known.withValue { known in
            let forms = known[language] ?? Analyzer(language)
            known[language] = forms
            return forms
        }
    }

    private init(_ language: String) {
        inflections = Inflections(language: language)
        // Foundation takes a frame to load the tables, which the first ideograph should not wait for.
        if ["ja", "zh"].contains(language) { _ = Self.otherScripts(of: "国") }
        let speller = NumberFormatter()
        speller.numberStyle = .spellOut
        speller.locale = Locale(identifier: language)
        var groups = (0...100).map { number -> [[UInt8]] in
            let spelt = language.isEmpty ? nil : speller.string(from: NSNumber(value: number))
            return [String(number), Self.roman(number), spelt ?? ""].map {
                Words.letters(of: TextNormalizer.fold($0))
            }
        }
        groups.append(Set(["&", "and", Self.conjunctions[language] ?? ""]).sorted().map { Array($0.utf8) })
        var equivalents: [[UInt8]: [[UInt8]]] = [:]
        for group in groups {
            for form in group where !form.isEmpty {
                equivalents[form, default: []] += group.filter { !$0.isEmpty && $0 != form }
            }
        }
        self.equivalents = equivalents
    }

    /// The pattern for a word in any of the forms that have its stem.
    package func forms(of word: [UInt8]) -> TextPattern {
        knownForms.value(for: word) { TextPattern(anyOf: inflections.forms(of: word)) }
    }

    /// Text in traditional and in simplified Chinese characters.
    static func otherScripts(of text: String) -> [String] {
        [false, true].compactMap { text.applyingTransform(StringTransform("Hans-Hant"), reverse: $0) }
    }

    /// Whether two words are the same, or forms of one word.
    func areForms(_ first: String, _ second: String) -> Bool {
        guard first.utf8.first == second.utf8.first else { return false }
        let (first, second) = (Array(first.utf8), Array(second.utf8))
        let stems = (inflections.stem(first), inflections.stem(second))
        return stems.0 == stems.1 || stems.0 == second || stems.1 == first
            || inflections.irregularForms(of: first).contains(second)
    }

    /// The start that the forms of a word share.
    func root(of word: String) -> String {
        let stem = inflections.stem(Array(word.utf8))
        let root = zip(stem, word.utf8).prefix(while: ==).map(\.0)
        return String(
            utf8: root.dropLast(root.count > 4 && "eiy".utf8.contains(root[root.count - 1]) ? 1 : 0))
    }

    /// Whether two words start alike for long enough to be related, as "romantic" and "romance" do.
    func shareStem(_ first: String, _ second: String) -> Bool {
        let shared = zip(first, second).prefix(while: ==).count
        return shared >= 5 && max(first.count, second.count) - shared <= 4
    }

    /// The other ways to write a number up to a hundred, or "and".
    func equivalents(of word: [UInt8]) -> [[UInt8]] { equivalents[word] ?? [] }

    /// Empty from forty on, where numerals such as XL and LI are more often words.
    private static func roman(_ number: Int) -> String {
        let ones = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"]
        return number < 40 ? String(repeating: "x", count: number / 10) + ones[number % 10] : ""
    }
}
