/// What each typo costs, in tenths of a plain edit. A typo that keeps the sound of a word costs less.
package enum TypoCosts {
    /// Two neighbours in the wrong order.
    package static let swap = 5
    /// No typo costs less.
    static let least = 4

    private static let vowels = Set("aeiouyаеиоуыэюяαεηιουω".unicodeScalars.map(\.value))
    private static let alike = ["ckq", "csz", "fv", "gj", "mn", "dt", "bp", "pf", "uw", "xz", "iy"]

    /// The greatest distance at which a word of so many letters is taken for another: about one edit from four
    /// letters on, and two from eight.
    package static func limit(letters: Int) -> Int {
        switch letters {
        case ..<3: 0
        case 3: swap
        case 4...5: 10
        case 6...7: 14
        default: 20
        }
    }

    /// The distance between two words, or nil if it is over `limit`.
    static func distance(from typed: [UInt32], to word: [UInt32], limit: Int) -> Int? {
        guard abs(typed.count - word.count) * least <= limit, typed.count <= TypoTable.longestWord else {
            return nil
        }
        let table = TypoTable(typed: typed, limit: limit)
        for (depth, letter) in zip(1..., word) where !table.read(letter, at: depth) { return nil }
        return table.cost(at: word.count) <= limit ? table.cost(at: word.count) : nil
    }

    /// One letter in place of another.
    package static func change(_ first: UInt32, _ second: UInt32) -> Int {
        if first == second { return 0 }
        if isVowel(first), isVowel(second) { return 6 }
        guard first &- 0x61 < 26, second &- 0x61 < 26 else { return 10 }
        return alikeLetters[Int(first - 0x61)] >> (second - 0x61) & 1 == 1 ? 7 : 10
    }

    /// A letter that only one of two words has, after the letter `previous` of that word.
    @inline(__always)
    package static func gap(_ letter: UInt32, after previous: UInt32) -> Int {
        if letter == previous { return 4 }
        switch (previous, letter) {
        case (0x67, 0x68), (0x70, 0x68), (0x63, 0x6B): return 4  // gh, ph, ck
        case (0x69, 0x67), (0x75, 0x67): return 5  // igh, ugh
        case (_, 0x68), (_, 0x77): return 7  // h, w
        default: return isVowel(letter) ? 6 : 9
        }
    }

    /// People seldom get the first letter wrong, unless it sounds the same or is swapped with the second.
    package static func firstLetter(typed: [UInt32], meant: [UInt32]) -> Int {
        guard let first = typed.first, let other = meant.first, first != other else { return 0 }
        let isSwap = typed.dropFirst().first == other && meant.dropFirst().first == first
        return isSwap || change(first, other) < 10 ? 1 : 4
    }

    /// The alphabet of a letter, or nil if its script has no typos, as ideographs have none.
    @inline(__always)
    package static func alphabet(of letter: UInt32) -> UInt32? {
        if letter < 0x370 { return letter &- 0x30 < 10 ? nil : 0 }
        return switch letter {
        case 0x1E00...0x1EFF: 0
        case 0x370..<0x1100: letter >> 7
        case 0x3041...0x3096, 0x30FC: 0x3041
        case 0xAC00...0xD7A3: 0xAC00
        default: nil
        }
    }

    @inline(__always)
    private static func isVowel(_ letter: UInt32) -> Bool {
        letter < 0x80
            ? letter &- 0x61 < 26 && 0x110_4111 >> (letter &- 0x61) & 1 == 1 : vowels.contains(letter)
    }

    /// For each of a to z, a bit for each letter that can sound the same.
    private static let alikeLetters: [UInt32] = (0x61...0x7A).map { (letter: UInt8) in
        alike.filter { $0.utf8.contains(letter) }.flatMap(\.utf8).reduce(0) { $0 | 1 << UInt32($1 - 0x61) }
    }
}
