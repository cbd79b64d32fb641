import Foundation
import TokenSearch

#if canImport(FoundationNetworking)
import FoundationNetworking
#endif

/// The process's one `URLSession`. With libcurl 8, tearing down a session that has used https aborts.
enum SharedSession {
    private static let session: URLSession = {
        let configuration = URLSessionConfiguration.ephemeral
        configuration.urlCache = nil
        configuration.urlCredentialStorage = nil
        configuration.httpCookieStorage = nil
        // Each transport has a limit of its own.
        configuration.httpMaximumConnectionsPerHost = 256
        return URLSession(configuration: configuration)
    }()

    static func send(_ request: URLRequest) async throws -> (Data, URLResponse) {
        let delegate = RequestDelegate(body: request.httpBody)
        do {
            return try await session.data(for: request.withRewindableBody, delegate: delegate)
        } catch {
            guard let refusal = delegate.refusal.withValue({ $0 }) else { throw error }
            return (Data(), refusal)
        }
    }
}

private final class RequestDelegate: NSObject, URLSessionTaskDelegate {
    let body: Data?
    /// The 401 response that ended the request.
    let refusal = Locked<URLResponse?>(nil)

    init(body: Data?) { self.body = body }

    /// The credentials went with the request, so a 401 is final. Default handling would hang on Linux.
    func urlSession(
        _ session: URLSession, task: URLSessionTask, didReceive challenge: URLAuthenticationChallenge,
        completionHandler: @escaping @Sendable (URLSession.AuthChallengeDisposition, URLCredential?) -> Void
    ) {
        guard let response = challenge.failureResponse as? HTTPURLResponse, response.statusCode == 401 else {
            return completionHandler(.performDefaultHandling, nil)
        }
        refusal.withValue { $0 = response }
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
    ) { completionHandler(body.map(InputStream.init(data:))) }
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
