/// Takes Korean syllables apart, so that one that is half typed is a prefix of the whole.
enum Hangul {
    private static let syllables: ClosedRange<UInt32> = 0xAC00...0xD7A3
    private static let firstInitial: UInt32 = 0x1100
    private static let firstVowel: UInt32 = 0x1161
    private static let firstFinal: UInt32 = 0x11A8

    /// The initial consonants that type each final one. A final becomes an initial when a vowel follows.
    private static let finals: [[UInt32]] = [
        [0], [1], [0, 9], [2], [2, 12], [2, 18], [3], [5], [5, 0], [5, 6], [5, 7], [5, 9], [5, 16], [5, 17],
        [5, 18],
        [6], [7], [7, 9], [9], [10], [11], [12], [14], [15], [16], [17], [18],
    ]
    /// The vowels that take two keys.
    private static let doubleVowels: [UInt32: [UInt32]] = [
        9: [8, 0], 10: [8, 1], 11: [8, 20], 14: [13, 4], 15: [13, 5], 16: [13, 20], 19: [18, 20],
    ]

    @inline(__always)
    static func isLetter(_ scalar: UInt32) -> Bool {
        syllables.contains(scalar) || (0x1100...0x11FF).contains(scalar) || (0x3131...0x318E).contains(scalar)
    }

    /// Folded text with each syllable as the keys that type it.
    static func keystrokes(of folded: [UInt8]) -> [UInt8] {
        Words.text(
            of: Words.scalars(of: folded).flatMap { scalar -> [UInt32] in
                guard syllables.contains(scalar) else { return keys(ofLetter: scalar) }
                let index = scalar - syllables.lowerBound
                let final = index % 28 == 0 ? [] : keys(ofLetter: firstFinal + index % 28 - 1)
                return [firstInitial + index / 588] + keys(ofLetter: firstVowel + index / 28 % 21) + final
            })
    }

    /// Folded text with each syllable as its initial consonant.
    static func initials(of folded: [UInt8]) -> [UInt8] {
        Words.text(
            of: Words.scalars(of: folded).map {
                syllables.contains($0) ? firstInitial + ($0 - syllables.lowerBound) / 588 : $0
            })
    }

    private static func keys(ofLetter scalar: UInt32) -> [UInt32] {
        if scalar >= firstVowel, let vowels = doubleVowels[scalar - firstVowel] {
            return vowels.map { firstVowel + $0 }
        }
        guard scalar >= firstFinal, scalar - firstFinal < finals.count else { return [scalar] }
        return finals[Int(scalar - firstFinal)].map { firstInitial + $0 }
    }
}
