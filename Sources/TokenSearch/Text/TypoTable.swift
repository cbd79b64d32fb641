/// The weighted optimal string alignment between a typed word and words that are read letter by letter.
///
/// It keeps a row of costs for each letter read, so words share the work for their common start.
final class TypoTable {
    /// Longer words have no typos.
    static let longestWord = 40

    /// What is known of a row besides its costs.
    private struct Step {
        var letter: UInt32 = 0
        /// A bit for each column that is within the limit.
        var open: UInt64 = 0
        /// A bit for each column that the next letter may reach by a swap, which skips this row.
        var swaps: UInt64 = 0
        /// The letters that may come next.
        var followers = Letters.none
    }

    /// A bit for each of a to z, and one for all other letters.
    private enum Letters {
        static let none: UInt32 = 0
        /// From this much to spare, any letter may follow.
        static let enough = 10

        @inline(__always)
        static func place(of letter: UInt32) -> Int { Int(min(letter &- 0x61, 26)) }

        /// For each letter and each cost to spare, the letters that can stand in its place, and that can be added after it.
        static let changes = table { TypoCosts.change($0, $1) }
        static let gaps = table { TypoCosts.gap($1, after: $0) }

        private static func table(_ cost: (UInt32, UInt32) -> Int) -> [UInt32] {
            (0...26 as ClosedRange<UInt32>).flatMap { first in
                (0...enough).map { spare in
                    (0..<26 as Range<UInt32>).reduce(1 << 26) {
                        first == 26 || cost(first + 0x61, $1 + 0x61) <= spare ? $0 | 1 << $1 : $0
                    }
                }
            }
        }
    }

    private static let changeSlots = 128
    private static let tooFar: Int32 = 10_000

    private let width: Int
    private let limit: Int32
    private let gapFollowers = Letters.gaps
    // These are read for every letter of a dictionary, so their memory is kept by hand.
    private let rows: UnsafeMutablePointer<Int32>
    private let steps: UnsafeMutablePointer<Step>
    /// Counted from 1, with a zero before and two after.
    private let typed: UnsafeMutablePointer<UInt32>
    private let typedGaps: UnsafeMutablePointer<Int32>
    /// For each column and each cost to spare, the letters that can be read for the next typed one.
    private let followers: UnsafeMutablePointer<UInt32>
    /// Slots of a letter that was read, followed by the cost of changing each typed letter to it.
    private let changes: UnsafeMutablePointer<Int32>

    init(typed letters: [UInt32], limit: Int) {
        self.limit = Int32(limit)
        width = letters.count + 1
        rows = .allocate(capacity: width * (Self.longestWord + 1))
        steps = .allocate(capacity: Self.longestWord + 1)
        typed = .allocate(capacity: width + 2)
        typedGaps = .allocate(capacity: width)
        followers = .allocate(capacity: width * (Letters.enough + 1))
        changes = .allocate(capacity: width * Self.changeSlots)
        steps.initialize(repeating: Step(), count: Self.longestWord + 1)
        typed.initialize(repeating: 0, count: width + 2)
        (rows[0], typedGaps[0]) = (0, 0)
        for (column, letter) in zip(1..., letters) {
            typed[column] = letter
            typedGaps[column] = Int32(TypoCosts.gap(letter, after: typed[column - 1]))
            rows[column] = rows[column - 1] + typedGaps[column]
        }
        let changed = Letters.changes
        for column in 0..<width {
            if rows[column] <= limit { steps[0].open |= 1 << column }
            for spare in 0...Letters.enough {
                let swapped: UInt32 = spare >= TypoCosts.swap ? 1 << Letters.place(of: typed[column + 2]) : 0
                followers[column * (Letters.enough + 1) + spare] =
                    column == letters.count
                    ? Letters.none
                    : swapped | changed[Letters.place(of: typed[column + 1]) * (Letters.enough + 1) + spare]
            }
        }
        steps[0].followers = .max
        for slot in 0..<Self.changeSlots { changes[slot * width] = -1 }
    }

    deinit {
        rows.deallocate()
        steps.deallocate()
        typed.deallocate()
        typedGaps.deallocate()
        followers.deallocate()
        changes.deallocate()
    }

    /// Reads the letter at `depth`, counted from 1. Returns false if no word that starts so is within the limit.
    @inline(__always)
    func read(_ letter: UInt32, at depth: Int) -> Bool {
        // Most letters are ruled out without working out a row.
        depth <= Self.longestWord && steps[depth &- 1].followers &>> Letters.place(of: letter) & 1 == 1
            && fillRow(letter, at: depth)
    }

    /// Works out only the columns that the open ones above can lead to.
    private func fillRow(_ letter: UInt32, at depth: Int) -> Bool {
        let previous = steps[depth &- 1]
        let row = rows + depth &* width
        let above = row - width
        let change = changeCosts(to: letter)
        let gap = Int32(truncatingIfNeeded: TypoCosts.gap(letter, after: previous.letter))
        let swap = Int32(TypoCosts.swap)
        let reached = previous.open | previous.open &<< 1 | previous.swaps
        var step = Step(letter: letter)
        var mostSpare = 0
        var cost = Self.tooFar
        var column = reached.trailingZeroBitCount
        row.update(repeating: Self.tooFar, count: width)
        while column < width, reached &>> column != 0 || cost <= limit {
            cost = min(cost &+ typedGaps[column], above[column] &+ gap)
            if column > 0 { cost = min(cost, above[column &- 1] &+ change[column]) }
            if previous.swaps &>> column & 1 == 1, typed[column &- 1] == letter {
                cost = min(cost, above[column &- 2 &- width] &+ swap)
            }
            if typed[column &+ 2] == letter, above[column] &+ swap <= limit {
                step.swaps |= 4 &<< column
                step.followers |= 1 &<< Letters.place(of: typed[column &+ 1])
            }
            if cost <= limit {
                let spare = min(Int(limit &- cost), Letters.enough)
                row[column] = cost
                step.open |= 1 &<< column
                step.followers |= followers[column &* (Letters.enough &+ 1) &+ spare]
                mostSpare = max(mostSpare, spare)
            }
            column &+= 1
        }
        step.followers |= gapFollowers[Letters.place(of: letter) &* (Letters.enough &+ 1) &+ mostSpare]
        steps[depth] = step
        return step.open | step.swaps != 0
    }

    /// The cost of the word made of the first `depth` letters that were read. Over the limit it may be too high.
    @inline(__always)
    func cost(at depth: Int) -> Int { Int(rows[depth &* width &+ width &- 1]) }

    func word(upTo depth: Int) -> [UInt32] { (1...depth).map { steps[$0].letter } }

    @inline(__always)
    private func changeCosts(to letter: UInt32) -> UnsafeMutablePointer<Int32> {
        let costs = changes + Int(letter) % Self.changeSlots &* width
        if costs[0] != Int32(truncatingIfNeeded: letter) {
            costs[0] = Int32(truncatingIfNeeded: letter)
            for column in 1..<width { costs[column] = Int32(TypoCosts.change(typed[column], letter)) }
        }
        return costs
    }
}
