import Foundation
import TokenSearch

#if canImport(FoundationNetworking)
import FoundationNetworking
#endif

/// Talks to one server: authentication, time-outs, retries, and errors that hold no secret.
final class Client: Sendable {
    private final class Delegate: NSObject, URLSessionTaskDelegate {
        /// The credentials went with the request, so a 401 is final. Left unanswered, it hangs on Linux.
        func urlSession(
            _ session: URLSession, task: URLSessionTask, didReceive challenge: URLAuthenticationChallenge,
            completionHandler:
                @escaping @Sendable (URLSession.AuthChallengeDisposition, URLCredential?) -> Void
        ) {
            let isRefusal = (challenge.failureResponse as? HTTPURLResponse)?.statusCode == 401
            completionHandler(isRefusal ? .cancelAuthenticationChallenge : .performDefaultHandling, nil)
        }

        /// A redirect could lead the credentials to another host.
        func urlSession(
            _ session: URLSession, task: URLSessionTask, willPerformHTTPRedirection response: HTTPURLResponse,
            newRequest request: URLRequest, completionHandler: @escaping @Sendable (URLRequest?) -> Void
        ) { completionHandler(nil) }
    }

    /// The name of the alias.
    let index: String
    let configuration: SearchOpenSearchConfiguration
    /// The index's URL, for messages.
    let name: String
    private let root: String
    private let session: URLSession

    init(_ url: URL, configuration: SearchOpenSearchConfiguration) throws {
        guard url.user == nil, url.password == nil, url.query == nil, url.fragment == nil else {
            throw SearchError("An index's URL cannot hold credentials, a query or a fragment.")
        }
        index = url.lastPathComponent
        guard ["http", "https"].contains(url.scheme?.lowercased()), url.host?.isEmpty == false,
            index.count > 0,
            index != "/"
        else { throw SearchError("An index's URL looks like https://search.example.org:9200/films.") }
        // This also keeps out `*`, commas and `_all`, which would address other indexes.
        let letters = "abcdefghijklmnopqrstuvwxyz0123456789".utf8
        guard index.utf8.prefix(1).allSatisfy(letters.contains), index.utf8.count <= 200,
            index.utf8.allSatisfy({ letters.contains($0) || "-_.".utf8.contains($0) })
        else {
            throw SearchError(
                "“\(index)” cannot name an index. Use a to z, digits, and after the first of those “-”, “_” and “.”."
            )
        }
        try configuration.validate()
        (self.configuration, name) = (configuration, url.absoluteString)
        root = url.deletingLastPathComponent().absoluteString
        let settings = URLSessionConfiguration.ephemeral
        (settings.urlCache, settings.urlCredentialStorage) = (nil, nil)
        session = URLSession(configuration: settings, delegate: Delegate(), delegateQueue: nil)
    }

    deinit { session.finishTasksAndInvalidate() }

    /// Runs a whole operation, and words its faults for the app.
    func reporting<Value>(_ body: () async throws -> Value) async throws -> Value {
        do {
            return try await body()
        } catch let fault as Fault {
            if fault.isMissingIndex { throw SearchError("There is no index at \(name).") }
            let message = (configuration.credentials?.secrets ?? []).reduce(fault.message) {
                $0.replacingOccurrences(of: $1, with: "…")
            }
            throw SearchError("OpenSearch at \(name) \(message)")
        }
    }

    /// Tries again, a little later each time, while the server says that it is busy.
    func retrying<Value>(_ body: () async throws -> Value) async throws -> Value {
        for attempt in 0..<configuration.retries {
            do {
                return try await body()
            } catch let fault as Fault where fault.isTemporary {
                // Chance keeps many clients from coming back at the same moment.
                let backOff = 0.2 * pow(2, Double(attempt)) * .random(in: 0.5...1)
                try await Self.sleep(min(max(backOff, fault.retryAfter ?? 0), configuration.timeout))
            }
        }
        return try await body()
    }

    /// One attempt. Writes get more time, since the server may be merging or recovering.
    func send<Reply: Decodable>(
        _ method: String, _ path: String, _ body: [UInt8]? = nil, isWrite: Bool = false,
        as reply: Reply.Type = Reply.self
    ) async throws -> Reply {
        guard let url = URL(string: root + path) else { throw SearchError("\(root + path) is no URL.") }
        let timeout = configuration.timeout * (isWrite ? 12 : 1)
        var request = URLRequest(url: url, timeoutInterval: timeout + 1)
        (request.httpMethod, request.httpBody) = (method, body.map { Data($0) })
        request.setValue(configuration.credentials?.header, forHTTPHeaderField: "Authorization")
        let isLines = path.contains("/_bulk") || path.contains("/_msearch")
        request.setValue(
            isLines ? "application/x-ndjson" : "application/json", forHTTPHeaderField: "Content-Type")

        let (data, response) = try await load(request, within: timeout)
        let decoder = JSONDecoder()
        decoder.keyDecodingStrategy = Reply.self == JSON.self ? .useDefaultKeys : .convertFromSnakeCase
        let http = response as? HTTPURLResponse
        if let status = http?.statusCode, !(200..<300).contains(status) {
            decoder.keyDecodingStrategy = .convertFromSnakeCase
            var fault = Fault(status: status, try? decoder.decode(SearchReply.self, from: data).error)
            fault.retryAfter = http?.value(forHTTPHeaderField: "Retry-After").flatMap(Int.init).map(
                Double.init)
            throw fault
        }
        guard let reply = try? decoder.decode(reply, from: data) else {
            throw Fault(status: 502, message: "sent an answer that OpenSearch would not give.")
        }
        return reply
    }

    /// `URLSession`'s own time-out starts anew with every byte that trickles in.
    private func load(_ request: URLRequest, within timeout: Double) async throws -> (Data, URLResponse) {
        try Task.checkCancellation()
        return try await withThrowingTaskGroup(of: (Data, URLResponse)?.self) { group in
            defer { group.cancelAll() }
            group.addTask { try await self.session.data(for: request) }
            group.addTask {
                try await Self.sleep(timeout)
                return nil
            }
            do {
                if case let answer?? = try await group.next() { return answer }
            } catch {
                try Task.checkCancellation()
                if (error as? URLError)?.code == .cancelled { throw Fault(status: 401, nil) }
                throw Fault(status: 0, message: "cannot be reached: \(error.localizedDescription)")
            }
            throw Fault(status: 0, message: "did not answer in \(String(format: "%g", timeout)) s.")
        }
    }

    private static func sleep(_ seconds: Double) async throws {
        try await Task.sleep(nanoseconds: UInt64(seconds * 1e9))
    }
}
