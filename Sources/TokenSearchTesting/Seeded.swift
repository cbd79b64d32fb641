/// SplitMix64: the same numbers for the same seed on every machine.
package struct Seeded: RandomNumberGenerator, Sendable {
    private var state: UInt64

    package init(_ seed: Int) { state = UInt64(truncatingIfNeeded: seed) }

    package mutating func next() -> UInt64 {
        state &+= 0x9E37_79B9_7F4A_7C15
        var mixed = (state ^ state >> 30) &* 0xBF58_476D_1CE4_E5B9
        mixed = (mixed ^ mixed >> 27) &* 0x94D0_49BB_1331_11EB
        return mixed ^ mixed >> 31
    }

    /// A number in `0..<count`.
    package mutating func below(_ count: Int) -> Int { Int(next() % UInt64(count)) }

    package mutating func pick<Element>(_ elements: [Element]) -> Element { elements[below(elements.count)] }

    package mutating func oneIn(_ count: Int) -> Bool { below(count) == 0 }

    package mutating func several<Element>(_ counts: ClosedRange<Int>, _ make: (inout Seeded) -> Element)
        -> [Element]
    {
        (0..<counts.lowerBound + below(counts.count)).map { _ in make(&self) }
    }
}
