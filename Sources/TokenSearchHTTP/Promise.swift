import TokenSearch

/// A result that one task waits for. Cancelling that task ends the wait, and leaves the work running.
final class Promise<Value: Sendable>: Sendable {
    private struct State {
        var result: Result<Value, any Error>?
        var waiter: CheckedContinuation<Value, any Error>?
    }

    private let state = Locked(State())

    /// Sets the result. Returns false if there was one already, as there is after a cancellation.
    @discardableResult
    func resolve(_ result: Result<Value, any Error>) -> Bool {
        let previous = state.withValue { state in
            let previous = state
            state = State(result: previous.result ?? result)
            return previous
        }
        previous.waiter?.resume(with: result)
        return previous.result == nil
    }

    var value: Value {
        get async throws {
            try await withTaskCancellationHandler {
                try await withCheckedThrowingContinuation { waiter in
                    let result = state.withValue { state in
                        if state.result == nil { state.waiter = waiter }
                        return state.result
                    }
                    if let result { waiter.resume(with: result) }
                }
            } onCancel: {
                resolve(.failure(CancellationError()))
            }
        }
    }
}
