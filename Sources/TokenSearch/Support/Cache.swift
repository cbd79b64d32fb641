/// Keeps values that are slow to make. It starts afresh when it is full.
struct Cache<Key: Hashable, Value>: Sendable {
    private let values = Locked([Key: Value]())
    private let capacity: Int

    init(capacity: Int = 32) { self.capacity = capacity }

    subscript(key: Key) -> Value? {
        get { values.withValue { $0[key] } }
        nonmutating set {
            values.withValue { values in
                if values.count >= capacity { values.removeAll(keepingCapacity: true) }
                values[key] = newValue
            }
        }
    }

    func value(for key: Key, make: () throws -> Value) rethrows -> Value {
        if let known = self[key] { return known }
        let made = try make()
        self[key] = .some(made)
        return made
    }
}
