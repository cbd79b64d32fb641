import Foundation
import TokenSearch

#if canImport(FoundationNetworking)
import FoundationNetworking
#endif

/// The process's one `URLSession`. With libcurl 8, tearing down a session that has used https aborts.
///
/// It is the session's delegate, because on Linux a task's own delegate is not asked.
final class SharedSession: NSObject, URLSessionTaskDelegate {
    private struct Exchange {
        var body: Data?
        /// The 401 response that ended the request.
        var refusal: URLResponse?
    }

    private static let delegate = SharedSession()
    private static let session: URLSession = {
        let configuration = URLSessionConfiguration.ephemeral
        configuration.urlCache = nil
        configuration.urlCredentialStorage = nil
        configuration.httpCookieStorage = nil
        // Each transport has a limit of its own.
        configuration.httpMaximumConnectionsPerHost = 256
        return URLSession(configuration: configuration, delegate: delegate, delegateQueue: nil)
    }()

    /// The requests under way, by their task's identifier.
    private let exchanges = Locked<[Int: Exchange]>([:])

    /// Cancelling this cancels the session's task, which must not happen on Linux.
    static func send(_ request: URLRequest) async throws -> (Data, URLResponse) {
        let answer = Promise<(Data, URLResponse)>()
        let task = session.dataTask(with: request.withRewindableBody) { data, response, error in
            if error == nil, let response {
                answer.resolve(.success((data ?? Data(), response)))
            } else {
                answer.resolve(.failure(error ?? URLError(.badServerResponse)))
            }
        }
        let id = task.taskIdentifier
        delegate.exchanges.withValue { $0[id] = Exchange(body: request.httpBody) }
        defer { delegate.exchanges.withValue { $0[id] = nil } }
        task.resume()
        do {
            return try await answer.value
        } catch {
            if error is CancellationError { task.cancel() }
            guard let refusal = delegate.exchanges.withValue({ $0[id]?.refusal }) else { throw error }
            return (Data(), refusal)
        }
    }

    /// The credentials went with the request, so a 401 is final. Default handling would hang on Linux.
    func urlSession(
        _ session: URLSession, task: URLSessionTask, didReceive challenge: URLAuthenticationChallenge,
        completionHandler: @escaping @Sendable (URLSession.AuthChallengeDisposition, URLCredential?) -> Void
    ) {
        guard let response = challenge.failureResponse as? HTTPURLResponse, response.statusCode == 401 else {
            return completionHandler(.performDefaultHandling, nil)
        }
        exchanges.withValue { $0[task.taskIdentifier]?.refusal = response }
        completionHandler(.cancelAuthenticationChallenge, nil)
    }

    /// A redirect could lead the credentials to another host.
    func urlSession(
        _ session: URLSession, task: URLSessionTask, willPerformHTTPRedirection response: HTTPURLResponse,
        newRequest request: URLRequest, completionHandler: @escaping @Sendable (URLRequest?) -> Void
    ) { completionHandler(nil) }

    /// Called when a kept-alive connection turns out to be closed, and the request goes out on a new one.
    func urlSession(
        _ session: URLSession, task: URLSessionTask,
        needNewBodyStream completionHandler: @escaping @Sendable (InputStream?) -> Void
    ) {
        let body = exchanges.withValue { $0[task.taskIdentifier]?.body }
        completionHandler(body.map(InputStream.init(data:)))
    }
}

extension URLRequest {
    /// On Linux only a stream can be sent a second time: `httpBody` would go out empty, and the request hang.
    fileprivate var withRewindableBody: URLRequest {
        #if canImport(FoundationNetworking)
        guard let body = httpBody else { return self }
        var request = self
        request.httpBodyStream = InputStream(data: body)
        request.setValue(String(body.count), forHTTPHeaderField: "Content-Length")
        // A blank value tells libcurl to leave the header out, and so not to send the stream in chunks.
        request.setValue(" ", forHTTPHeaderField: "Transfer-Encoding")
        return request
        #else
        return self
        #endif
    }
}
