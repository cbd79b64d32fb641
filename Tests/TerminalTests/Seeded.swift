/// A linear congruential generator: the same choices for the same seed.
struct Seeded {
    private var state: UInt64

    init(_ seed: Int) { state = UInt64(seed) }

    mutating func below(_ count: Int) -> Int {
        state = state &* 6_364_136_223_846_793_005 &+ 1_442_695_040_888_963_407
        return Int(state >> 33) % count
    }

    mutating func pick<Element>(_ elements: [Element]) -> Element { elements[below(elements.count)] }
}
