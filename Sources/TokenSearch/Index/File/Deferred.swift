/// A value that is in memory, or is read from a saved index when it is first used.
struct Deferred<Value: Sendable>: Sendable {
    private final class Pending: Sendable {
        let read: @Sendable () -> Value
        let result = Locked<Value?>(nil)

        init(read: @escaping @Sendable () -> Value) { self.read = read }
    }

    /// Exactly one of these is set.
    private var ready: Value?
    private var pending: Pending?

    init(_ value: Value) { ready = value }

    init(read: @escaping @Sendable () -> Value) { pending = Pending(read: read) }

    @inline(__always)
    var value: Value { ready ?? load() }

    mutating func edit<Result>(_ body: (inout Value) -> Result) -> Result {
        var value = ready.take() ?? load()
        pending = nil
        defer { ready = value }
        return body(&value)
    }

    @inline(never)
    private func load() -> Value {
        guard let pending else { preconditionFailure("A deferred value is either ready or pending.") }
        return pending.result.withValue { result in
            let value = result ?? pending.read()
            result = value
            return value
        }
    }
}
