/// The weighted optimal string alignment between a typed word and words that are read letter by letter.
///
/// It keeps a row of costs for each letter read, so sorted words share the work for their common start.
final class SlipTable {
    /// Longer words have no slips.
    static let longestWord = 40

    private let typed: [UInt32]
    private let width: Int
    private let limit: Int32
    // These are read for every letter of a dictionary, so their memory is kept by hand.
    private let rows: UnsafeMutablePointer<Int32>
    private let typedLetters: UnsafeMutablePointer<UInt32>
    private let typedGaps: UnsafeMutablePointer<Int32>
    /// The cost of changing each typed letter to each ASCII letter, and last to the present other letter.
    private let changes: UnsafeMutablePointer<Int32>
    private let letters: UnsafeMutablePointer<UInt32>
    private let rowMinimums: UnsafeMutablePointer<Int32>

    init(typed: [UInt32], limit: Int) {
        self.typed = typed
        self.limit = Int32(limit)
        width = typed.count + 1
        rows = .allocate(capacity: width * (Self.longestWord + 1))
        typedLetters = .allocate(capacity: width)
        typedGaps = .allocate(capacity: width)
        changes = .allocate(capacity: width * 129)
        letters = .allocate(capacity: Self.longestWord + 1)
        rowMinimums = .allocate(capacity: Self.longestWord + 1)
        rows[0] = 0
        letters[0] = 0
        typedLetters[0] = 0
        rowMinimums[0] = 0
        for (index, letter) in zip(1..., typed) {
            typedLetters[index] = letter
            typedGaps[index] = Int32(SlipCosts.gap(letter, after: typedLetters[index - 1]))
            rows[index] = rows[index - 1] + typedGaps[index]
        }
        for letter in 0..<128 { changes[letter * width] = 0 }
    }

    deinit {
        rows.deallocate()
        typedLetters.deallocate()
        typedGaps.deallocate()
        changes.deallocate()
        letters.deallocate()
        rowMinimums.deallocate()
    }

    /// Reads the letter at `depth`, counted from 1. Returns false if no word that starts so is within the limit.
    @inline(__always)
    func read(_ letter: UInt32, at depth: Int) -> Bool {
        let previous = letters[depth &- 1]
        let row = rows + depth &* width
        let above = row - width
        let change = changeCosts(to: letter)
        let gap = Int32(truncatingIfNeeded: SlipCosts.gap(letter, after: previous))
        letters[depth] = letter
        var cost = above[0] &+ gap
        var minimum = cost
        row[0] = cost
        for column in 1..<width {
            cost = min(cost &+ typedGaps[column], above[column] &+ gap, above[column &- 1] &+ change[column])
            if typedLetters[column] == previous, typedLetters[column &- 1] == letter {
                cost = min(cost, above[column &- 2 &- width] &+ Int32(SlipCosts.swap))
            }
            row[column] = cost
            minimum = min(minimum, cost)
        }
        rowMinimums[depth] = minimum
        return minimum <= limit
            || (rowMinimums[depth &- 1] &+ Int32(SlipCosts.swap) <= limit && mayBeSwap(at: depth))
    }

    /// The cost of the word made of the first `depth` letters that were read.
    @inline(__always)
    func cost(at depth: Int) -> Int { Int(rows[depth &* width &+ width &- 1]) }

    func word(upTo depth: Int) -> [UInt32] { Array(UnsafeBufferPointer(start: letters + 1, count: depth)) }

    /// A swap skips a row, so a row over the limit can still lead to one within it.
    @inline(__always)
    private func mayBeSwap(at depth: Int) -> Bool {
        let above = rows + (depth &- 1) &* width
        for column in 1..<width where column > 1 && typedLetters[column] == letters[depth] {
            if above[column &- 2] &+ Int32(SlipCosts.swap) <= limit { return true }
        }
        return false
    }

    /// The first entry of a letter's costs says whether they have been worked out.
    @inline(__always)
    private func changeCosts(to letter: UInt32) -> UnsafeMutablePointer<Int32> {
        let costs = changes + Int(min(letter, 128)) &* width
        if letter >= 128 || costs[0] == 0 {
            costs[0] = 1
            for column in 1..<width { costs[column] = Int32(SlipCosts.change(typedLetters[column], letter)) }
        }
        return costs
    }
}
