/// Keeps a large struct behind one reference. Copying the struct itself would retain each of its arrays and strings.
@propertyWrapper
struct Indirect<Value: Sendable>: Sendable {
    private final class Box: Sendable {
        let value: Value

        init(_ value: Value) { self.value = value }

        /// The compiler borrows a constant of `self`, but copies it once this is inlined.
        @inline(never)
        func read<Result>(_ body: (Value) -> Result) -> Result { body(value) }
    }

    /// Nil only during a change, so that the value's arrays have one owner and are changed in place.
    private var box: Box?

    init(wrappedValue: Value) { box = Box(wrappedValue) }

    var wrappedValue: Value {
        get { box.unsafelyUnwrapped.value }
        _modify {
            var value = box.take().unsafelyUnwrapped.value
            defer { box = Box(value) }
            yield &value
        }
    }

    /// Uses the value without copying it.
    func read<Result>(_ body: (Value) -> Result) -> Result { box.unsafelyUnwrapped.read(body) }
}
