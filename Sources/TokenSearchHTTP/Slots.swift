import TokenSearch

/// A counting semaphore for tasks. They are served in order, and a cancelled one leaves the queue.
final class Slots: Sendable {
    private struct State {
        var free: Int
        var queue: [Promise<Void>] = []
    }

    private let state: Locked<State>

    init(count: Int) { state = Locked(State(free: count)) }

    /// Waits for a slot. Unless this throws, the caller has to ``release()`` it.
    func acquire() async throws {
        try Task.checkCancellation()
        let turn = Promise<Void>()
        let isFree = state.withValue { state in
            guard state.free > 0 else {
                state.queue.append(turn)
                return false
            }
            state.free -= 1
            return true
        }
        if isFree { return }
        do {
            try await turn.value
        } catch {
            state.withValue { $0.queue.removeAll { $0 === turn } }
            throw error
        }
    }

    func release() {
        // A task may have been cancelled just now. The slot then goes to the one behind it.
        while let next = nextInQueueOrFree() {
            if next.resolve(.success(())) { return }
        }
    }

    private func nextInQueueOrFree() -> Promise<Void>? {
        state.withValue { state in
            guard state.queue.isEmpty else { return state.queue.removeFirst() }
            state.free += 1
            return nil
        }
    }
}
