/// Keeps the first few of many items without sorting them all.
struct TopK {
    struct Entry {
        var key: UInt64
        var item: Int
    }

    private let limit: Int
    /// Orders two items whose keys are equal: negative, zero or positive. The lower item wins a tie.
    private let compare: ((Int, Int) -> Int)?
    private var entries: [Entry] = []
    /// The last entry kept, once the list has been full.
    private var bar: Entry?
    /// No item with a greater key can get in.
    private(set) var keyLimit = UInt64.max

    init(limit: Int, compare: ((Int, Int) -> Int)? = nil) { (self.limit, self.compare) = (limit, compare) }

    @inline(__always)
    mutating func offer(_ item: Int, key: UInt64) {
        guard
            key < keyLimit
                || (key == keyLimit && bar.map { precedes(Entry(key: key, item: item), $0) } ?? true)
        else { return }
        entries.append(Entry(key: key, item: item))
        if entries.count / 2 >= limit { trim() }
    }

    /// The best items, in order.
    mutating func finish() -> [Int] {
        trim()
        return entries.map(\.item)
    }

    @inline(never)
    private mutating func trim() {
        var sorted: [Entry] = []
        swap(&sorted, &entries)
        if compare == nil {
            sorted.sort { ($0.key, $0.item) < ($1.key, $1.item) }
        } else {
            sorted.sort(by: precedes)
        }
        if sorted.count >= limit {
            sorted.removeLast(sorted.count - limit)
            (bar, keyLimit) = (sorted.last, sorted.last?.key ?? 0)
        }
        entries = sorted
    }

    @inline(__always)
    private func precedes(_ left: Entry, _ right: Entry) -> Bool {
        guard left.key == right.key else { return left.key < right.key }
        let order = compare?(left.item, right.item) ?? 0
        return order == 0 ? left.item < right.item : order < 0
    }
}
