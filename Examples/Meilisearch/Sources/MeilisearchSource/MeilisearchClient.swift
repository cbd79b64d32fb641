import Foundation
import TokenSearch
import TokenSearchHTTP

#if canImport(FoundationNetworking)
import FoundationNetworking
#endif

/// Sends JSON to a Meilisearch server, and names the cause when that fails.
struct MeilisearchClient: Sendable {
    let url: URL
    /// A search-only API key.
    var key: String?
    var timeout: TimeInterval = 10
    let transport = SearchHTTPTransport()

    func send<Reply: Decodable>(_ method: String, _ path: String, _ body: Any? = nil) async throws -> Reply {
        var request = URLRequest(url: url.appendingPathComponent(path))
        request.httpMethod = method
        request.httpBody = try body.map { try JSONSerialization.data(withJSONObject: $0) }
        request.timeoutInterval = timeout
        request.setValue("application/json", forHTTPHeaderField: "Content-Type")
        request.setValue(key.map { "Bearer " + $0 }, forHTTPHeaderField: "Authorization")
        do {
            let (data, response) = try await transport.send(request)
            if let status = (response as? HTTPURLResponse)?.statusCode, status >= 300 {
                let cause = String(decoding: data.prefix(300), as: UTF8.self)
                let code: SearchError.Code = [401, 403].contains(status) ? .unauthorized : .unavailable
                throw SearchError("Meilisearch at \(url) answered \(status): \(cause)", code: code)
            }
            return try JSONDecoder().decode(Reply.self, from: data)
        } catch let error as URLError {
            let code: SearchError.Code = error.code == .timedOut ? .timedOut : .unavailable
            throw SearchError(
                "Meilisearch at \(url) did not answer: \(error.localizedDescription)", code: code)
        } catch let error as DecodingError {
            throw SearchError(
                "Meilisearch at \(url) sent no search results: \(error)", code: .invalidResponse)
        }
    }
}
