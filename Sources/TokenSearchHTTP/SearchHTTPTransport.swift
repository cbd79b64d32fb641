import Foundation
import TokenSearch

#if canImport(FoundationNetworking)
import FoundationNetworking
#endif

/// Sends HTTP requests for a back end whose searches are cancelled at every keystroke.
///
/// On Linux, cancelling a `URLSession` task can freeze the process. There, a request that is no longer
/// wanted runs to its end and its answer is dropped. Only a few requests are in flight at once, and one that
/// is cancelled while it waits is never sent. On Apple's platforms the request itself is cancelled too.
///
/// Make one transport for a server and keep it: its copies share the limit.
public struct SearchHTTPTransport: Sendable {
    private let slots: Slots
    private let perform: @Sendable (URLRequest) async throws -> (Data, URLResponse)

    /// Sends through one `URLSession` that lasts as long as the process.
    ///
    /// It follows no redirect, and keeps no cookies, credentials or cache.
    ///
    /// - Parameter maximumInFlight: How many requests may be under way at once. Others wait their turn.
    public init(maximumInFlight: Int = 8) {
        self.init(maximumInFlight: maximumInFlight) { try await SharedSession.send($0) }
    }

    /// Sends in the app's own way, for example to trust a private certificate authority or to sign requests.
    ///
    /// - Parameters:
    ///   - maximumInFlight: How many calls of `perform` may be under way at once.
    ///   - perform: Sends one request and returns the answer, whatever its status. It is not cancelled on
    ///     Linux, so it has to give up by itself after the request's `timeoutInterval`.
    public init(
        maximumInFlight: Int = 8,
        perform: @escaping @Sendable (URLRequest) async throws -> (Data, URLResponse)
    ) {
        slots = Slots(count: max(maximumInFlight, 1))
        self.perform = perform
    }

    /// Returns the server's answer, whatever its status.
    ///
    /// The request's `timeoutInterval` limits the whole call, including the wait for its turn.
    ///
    /// - Throws: `CancellationError` as soon as the task is cancelled, `URLError.timedOut`, or the error of
    ///   the connection.
    public func send(_ request: URLRequest) async throws -> (Data, URLResponse) {
        try Task.checkCancellation()
        return try await withThrowingTaskGroup(of: (Data, URLResponse).self) { group in
            defer { group.cancelAll() }
            group.addTask { try await sendInTurn(request) }
            // `URLSession`'s own time-out starts anew with every byte that trickles in.
            group.addTask {
                try await Task.sleep(nanoseconds: UInt64(request.boundedTimeout * 1e9))
                throw URLError(.timedOut)
            }
            guard let answer = try await group.next() else { throw CancellationError() }
            return answer
        }
    }

    private func sendInTurn(_ original: URLRequest) async throws -> (Data, URLResponse) {
        // On Linux only the setter counts, not the initializer's argument, and only whole seconds.
        var request = original
        request.timeoutInterval = original.boundedTimeout.rounded(.up)

        try await slots.acquire()
        let answer = Promise<(Data, URLResponse)>()
        let work = Task { [request] in
            defer { slots.release() }
            do {
                answer.resolve(.success(try await perform(request)))
            } catch {
                answer.resolve(.failure(error))
            }
        }
        defer { if Self.canCancelRequests { work.cancel() } }
        return try await answer.value
    }

    #if canImport(FoundationNetworking)
    private static let canCancelRequests = false
    #else
    private static let canCancelRequests = true
    #endif
}

extension URLRequest {
    /// The time-out, cut to thirty days so that it fits every timer.
    fileprivate var boundedTimeout: TimeInterval {
        timeoutInterval > 0 ? min(timeoutInterval, 30 * 86_400) : 60
    }
}
