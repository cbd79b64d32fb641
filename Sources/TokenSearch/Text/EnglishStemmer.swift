/// The Porter2 stemming algorithm, for folded words.
///
/// Apostrophes part words here, so its step for them is left out.
package struct EnglishStemmer {
    /// Texts of up to eight letters, each as a number with the last letter in its lowest byte.
    private typealias Rule = (suffix: UInt64, replacement: UInt64)
    /// By the low five bits of the last letter, the longest suffix first.
    private typealias Rules = [[Rule]]

    private static let exceptions = rules(
        "skis>ski skies>sky dying>die lying>lie tying>tie idly>idl gently>gentl ugly>ugli early>earli only>onli "
            + "singly>singl sky>sky news>news howe>howe atlas>atlas cosmos>cosmos bias>bias andes>andes")
    private static let finished = rules("inning outing canning herring earring proceed exceed succeed")
    private static let wholePrefixes = ["gener", "commun", "arsen"].map { Array($0.utf8) }
    private static let plurals = rules("sses>ss ied>i ies>i us>us ss>ss s")
    private static let participles = rules("eed>ee eedly>ee ed edly ing ingly")
    private static let derivations = rules(
        "tional>tion enci>ence anci>ance abli>able entli>ent izer>ize ization>ize ational>ate ation>ate ator>ate "
            + "alism>al aliti>al alli>al fulness>ful ousli>ous ousness>ous iveness>ive iviti>ive biliti>ble bli>ble "
            + "ogi>og fulli>ful lessli>less li")
    private static let adjectives = rules(
        "tional>tion ational>ate alize>al icate>ic iciti>ic ical>ic ful ness ative")
    private static let suffixes = rules(
        "al ance ence er ic able ible ant ement ment ent ism ate iti ous ive ize ion")

    private var word: [UInt8] = []
    /// Where the regions R1 and R2 start.
    private var r1 = 0
    private var r2 = 0

    package static func stem(_ word: [UInt8]) -> [UInt8] {
        var stemmer = EnglishStemmer(word: word)
        stemmer.stem()
        return stemmer.word
    }

    /// Those of `endings` that give a word with the stem `stem` when they follow `base`.
    static func endings(among endings: [[UInt8]], after base: [UInt8], keeping stem: [UInt8]) -> [[UInt8]] {
        // One buffer serves all the words.
        var stemmer = EnglishStemmer()
        return endings.filter { ending in
            stemmer.word.removeAll(keepingCapacity: true)
            stemmer.word += base
            stemmer.word += ending
            stemmer.stem()
            return stemmer.word == stem
        }
    }

    private mutating func stem() {
        guard word.count > 2 else { return }
        if let (rule, start) = longest(Self.exceptions), start == 0 { return apply(rule) }
        run()
        for index in word.indices where word[index] == UInt8(ascii: "Y") { word[index] = UInt8(ascii: "y") }
    }

    private mutating func run() {
        // A y that is a consonant is written in upper case meanwhile.
        for index in word.indices where word[index] == UInt8(ascii: "y") && (index == 0 || isVowel(index - 1))
        { word[index] = UInt8(ascii: "Y") }
        r1 = Self.wholePrefixes.first { $0[0] == word[0] && word.starts(with: $0) }?.count ?? region(after: 0)
        r2 = region(after: r1)

        removePlural()
        if longest(Self.finished)?.start == 0 { return }
        removeParticiple()
        if word.count > 2, word[word.count - 1] | 0x20 == UInt8(ascii: "y"), !isVowel(word.count - 2) {
            word[word.count - 1] = UInt8(ascii: "i")
        }
        if let (rule, start) = longest(Self.derivations), start >= r1 {
            let needed =
                ends(in: "ogi") ? "l" : rule.replacement == 0 ? "cdeghkmnrt" : nil
            if needed?.utf8.contains(word[start - 1]) ?? true { apply(rule) }
        }
        if let (rule, start) = longest(Self.adjectives),
            start >= (ends(in: "ative") ? r2 : r1)
        {
            apply(rule)
        }
        if let (rule, start) = longest(Self.suffixes), start >= r2,
            !ends(in: "ion") || ends(in: "sion") || ends(in: "tion")
        {
            apply(rule)
        }
        let last = word.count - 1
        if word[last] == UInt8(ascii: "e")
            ? last >= r2 || (last >= r1 && !endsInShortSyllable(last))
            : word[last] == UInt8(ascii: "l") && last >= r2 && word[last - 1] == UInt8(ascii: "l")
        {
            word.removeLast()
        }
    }

    private mutating func removePlural() {
        guard let (rule, start) = longest(Self.plurals) else { return }
        if rule.replacement == 0, !(0..<start - 1).contains(where: isVowel) { return }
        apply(rule)
        if rule.replacement == UInt8(ascii: "i"), start < 2 { word.append(UInt8(ascii: "e")) }
    }

    private mutating func removeParticiple() {
        guard let (rule, start) = longest(Self.participles),
            rule.replacement == 0 ? (0..<start).contains(where: isVowel) : start >= r1
        else { return }
        apply(rule)
        guard rule.replacement == 0 else { return }
        if ends(in: "at") || ends(in: "bl") || ends(in: "iz") {
            word.append(UInt8(ascii: "e"))
        } else if start >= 2, word[start - 1] == word[start - 2], "bdfgmnprt".utf8.contains(word[start - 1]) {
            word.removeLast()
        } else if r1 >= start, endsInShortSyllable(start) {
            word.append(UInt8(ascii: "e"))
        }
    }

    private func isVowel(_ index: Int) -> Bool {
        word[index] &- 0x61 < 26 && 0x110_4111 >> (UInt32(word[index]) - 0x61) & 1 == 1
    }

    /// The place after the first consonant that follows a vowel.
    private func region(after start: Int) -> Int {
        var index = start + 1
        while index < word.count, isVowel(index) || !isVowel(index - 1) { index += 1 }
        return min(index + 1, word.count)
    }

    private func endsInShortSyllable(_ end: Int) -> Bool {
        guard end >= 2, !isVowel(end - 1), isVowel(end - 2) else { return false }
        return end == 2 || (!isVowel(end - 3) && !"wxY".utf8.contains(word[end - 1]))
    }

    private func ends(in suffix: StaticString) -> Bool {
        suffix.withUTF8Buffer { word.suffix($0.count).elementsEqual($0) }
    }

    private func longest(_ rules: Rules) -> (rule: Rule, start: Int)? {
        for rule in rules[Int(word[word.count - 1] & 31)] {
            var (letters, start) = (rule.suffix, word.count)
            while start > 0, letters != 0, word[start - 1] == UInt8(truncatingIfNeeded: letters) {
                letters >>= 8
                start -= 1
            }
            if letters == 0 { return (rule, start) }
        }
        return nil
    }

    private mutating func apply(_ rule: Rule) {
        for _ in 0..<Self.length(of: rule.suffix) { word.removeLast() }
        for place in (0..<Self.length(of: rule.replacement)).reversed() {
            word.append(UInt8(truncatingIfNeeded: rule.replacement >> (place * 8)))
        }
    }

    private static func length(of letters: UInt64) -> Int { 8 - letters.leadingZeroBitCount / 8 }

    /// Reads `suffix>replacement`.
    private static func rules(_ text: String) -> Rules {
        let rules = text.split(separator: " ").map { rule -> Rule in
            let sides = rule.split(separator: ">").map { $0.utf8.reduce(0) { $0 << 8 | UInt64($1) } }
            return (sides[0], sides.dropFirst().first ?? 0)
        }
        return (0..<32).map { letter in rules.filter { $0.suffix & 31 == letter }.sorted(by: >) }
    }
}

extension [UInt8] {
    func ends(with suffix: [UInt8]) -> Bool {
        guard suffix.count <= count else { return false }
        for index in 0..<suffix.count where self[count - 1 - index] != suffix[suffix.count - 1 - index] {
            return false
        }
        return true
    }
}
