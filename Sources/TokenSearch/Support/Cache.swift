/// Keeps values that are slow to make. It forgets those that have not been used while `capacity` others were.
struct Cache<Key: Hashable, Value>: Sendable {
    private let values = Locked((recent: [Key: Value](), older: [Key: Value]()))
    private let capacity: Int

    init(capacity: Int = 32) { self.capacity = capacity }

    subscript(key: Key) -> Value? {
        values.withValue { values in
            if let value = values.recent[key] { return value }
            guard let value = values.older[key] else { return nil }
            keep(value, for: key, in: &values)
            return value
        }
    }

    func set(_ value: Value, for key: Key) { values.withValue { keep(value, for: key, in: &$0) } }

    func value(for key: Key, make: () throws -> Value) rethrows -> Value {
        if let known = self[key] { return known }
        let made = try make()
        set(made, for: key)
        return made
    }

    private func keep(
        _ value: Value, for key: Key, in values: inout (recent: [Key: Value], older: [Key: Value])
    ) {
        if values.recent.count >= capacity { values = ([:], values.recent) }
        values.recent.updateValue(value, forKey: key)
    }
}
