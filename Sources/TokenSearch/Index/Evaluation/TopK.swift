/// Keeps the first few of many items without sorting them all.
struct TopK {
    private struct Entry {
        var key: UInt64
        var second: UInt64
        var third: Int
        var item: Int
    }

    private let limit: Int
    /// Orders two items whose keys are all equal: negative, zero or positive. The lower item wins a tie.
    private let compare: ((Int, Int) -> Int)?
    private var entries: [Entry] = []
    /// The last entry kept, once the list has been full.
    private var last: Entry?
    /// No item with a greater key can get in.
    private(set) var keyLimit = UInt64.max

    init(limit: Int, compare: ((Int, Int) -> Int)? = nil) {
        self.limit = limit
        self.compare = compare
    }

    /// `second` orders items whose keys are equal, and `third` those that are still equal.
    @inline(__always)
    mutating func offer(_ item: Int, key: UInt64, second: UInt64 = 0, third: Int = 0) {
        guard key <= keyLimit else { return }
        let entry = Entry(key: key, second: second, third: third, item: item)
        if key == keyLimit, let last, !Self.precedes(entry, last, compare) { return }
        entries.append(entry)
        if entries.count / 2 >= limit { trim() }
    }

    /// ``keyLimit`` for items from `first` on that have only a key, and so lose a tie with a lower item.
    func keyLimit(forItemsFrom first: Int) -> UInt64 {
        last.map { $0.item < first ? max(keyLimit, 1) - 1 : keyLimit } ?? keyLimit
    }

    /// The best items, in order.
    mutating func finish() -> [Int] {
        trim()
        return entries.map(\.item)
    }

    /// The keys of the items that ``finish()`` gave.
    var keys: [UInt64] { entries.map(\.key) }

    @inline(never)
    private mutating func trim() {
        if let compare {
            entries.sort { Self.precedes($0, $1, compare) }
        } else {
            entries.sort { Self.precedes($0, $1, nil) }
        }
        guard entries.count >= limit else { return }
        entries.removeLast(entries.count - limit)
        last = entries.last
        keyLimit = entries.last?.key ?? 0
    }

    @inline(__always)
    private static func precedes(_ left: Entry, _ right: Entry, _ compare: ((Int, Int) -> Int)?) -> Bool {
        if left.key != right.key { return left.key < right.key }
        if left.second != right.second { return left.second < right.second }
        if left.third != right.third { return left.third < right.third }
        let order = compare?(left.item, right.item) ?? 0
        return order == 0 ? left.item < right.item : order < 0
    }
}
