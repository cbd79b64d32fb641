import Foundation

extension Range<Int> {
    /// `map`, on all cores if the work is worth waking them.
    package func map<Element: Sendable>(inParallel: Bool, _ transform: (Int) -> Element) -> [Element] {
        guard inParallel, count > 1 else { return map(transform) }
        return [Element](unsafeUninitializedCapacity: count) { results, initialized in
            withoutActuallyEscaping(transform) { transform in
                // Each call writes its own element, and callers share only what they read or lock.
                nonisolated(unsafe) let (results, transform) = (results, transform)
                DispatchQueue.concurrentPerform(iterations: count) {
                    results.initializeElement(at: $0, to: transform(lowerBound + $0))
                }
            }
            initialized = count
        }
    }

    /// `map`, which moves to all cores once the elements so far say that the rest takes `nanoseconds`.
    func map<Element: Sendable>(inParallelFrom nanoseconds: UInt64, _ transform: (Int) -> Element)
        -> [Element]
    {
        guard count > 2 else { return map(inParallel: nanoseconds == 0, transform) }
        let start = DispatchTime.now().uptimeNanoseconds
        var results: [Element] = []
        results.reserveCapacity(count)
        for index in self {
            results.append(transform(index))
            let rest = index + 1..<upperBound
            if (DispatchTime.now().uptimeNanoseconds - start) * UInt64(rest.count) >= nanoseconds
                * UInt64(results.count)
            {
                return results + rest.map(inParallel: true, transform)
            }
        }
        return results
    }
}

extension Array where Element: Sendable {
    /// `map`, with a task for each element.
    func concurrentMap<Result: Sendable>(_ transform: @escaping @Sendable (Element) async throws -> Result)
        async throws -> [Result]
    {
        try await withThrowingTaskGroup(of: (Int, Result).self) { group in
            for (index, element) in enumerated() { group.addTask { (index, try await transform(element)) } }
            return try await group.reduce(into: []) { $0.append($1) }.sorted { $0.0 < $1.0 }.map(\.1)
        }
    }
}
