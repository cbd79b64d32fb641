import Foundation

/// Runs one job at a time off the main thread. Starting another drops the answer to the one before.
@MainActor
final class LatestTask {
    private var number = 0
    private(set) var task: Task<Void, Never>?

    deinit { task?.cancel() }

    func start<Answer: Sendable>(
        after delay: TimeInterval = 0, in environment: SearchEnvironment,
        _ job: @escaping @Sendable () async throws -> Answer,
        then finish: @escaping @MainActor (Result<Answer, any Error>) -> Void
    ) {
        cancel()
        task = Task.detached(priority: .userInitiated) { [weak self, number] in
            let result: Result<Answer, any Error>
            do {
                if delay > 0 { try await environment.sleep(delay) }
                try Task.checkCancellation()
                result = .success(try await job())
            } catch {
                result = .failure(error)
            }
            await self?.deliver(number) { finish(result) }
        }
    }

    func cancel() {
        // A job may ignore its cancellation, so the number is what keeps a stale answer out.
        number += 1
        task?.cancel()
        task = nil
    }

    private func deliver(_ number: Int, _ finish: @MainActor () -> Void) {
        guard number == self.number else { return }
        task = nil
        finish()
    }
}
