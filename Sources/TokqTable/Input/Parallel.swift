import Foundation

extension Array where Element: Sendable {
    /// Like `map`, on all cores. A single element starts no thread.
    package func parallelMap<Result: Sendable>(_ transform: @Sendable (Element) -> Result) -> [Result] {
        guard count > 1 else { return map(transform) }
        return [Result](unsafeUninitializedCapacity: count) { buffer, initialized in
            nonisolated(unsafe) let results = buffer
            DispatchQueue.concurrentPerform(iterations: count) {
                results.initializeElement(at: $0, to: transform(self[$0]))
            }
            initialized = count
        }
    }
}
