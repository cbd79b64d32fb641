import Foundation
import TokenSearch

/// An HTTP server on loopback that says what a test tells it to, for the faults a real one will not show.
final class ScriptedServer: Sendable {
    struct Request: Sendable {
        /// Such as `POST /things/_msearch`.
        var line: String
        var head: String
        var body: String
    }

    enum Reply: Sendable {
        case json(String, status: Int = 200, header: String = "X-Test: 1")
        /// Answers, and waits for another request on the same connection.
        case keepingAlive(String)
        /// Holds the connection open until the client closes it.
        case silence
        case hangUp
    }

    let url: URL
    let requests = Locked<[Request]>([])
    /// Gives a value when a silence starts, and another when the client ends it.
    let silences: AsyncStream<Void>
    private let isStopped = Locked(false)

    init(_ reply: @escaping @Sendable (Request, _ earlier: Int) -> Reply) throws {
        let (listener, port) = try Self.listen()
        url = URL(string: "http://127.0.0.1:\(port)/things") ?? URL(fileURLWithPath: "/")
        let (silences, signal) = AsyncStream.makeStream(of: Void.self)
        self.silences = silences
        Thread.detachNewThread { [isStopped, requests] in
            defer { close(listener) }
            while !isStopped.withValue({ $0 }) {
                var waiting = pollfd(fd: listener, events: Int16(POLLIN), revents: 0)
                guard poll(&waiting, 1, 100) > 0, case let socket = accept(listener, nil, nil), socket >= 0
                else {
                    continue
                }
                Thread.detachNewThread {
                    defer { close(socket) }
                    while let request = Self.read(socket) {
                        let earlier = requests.withValue { requests in
                            defer { requests.append(request) }
                            return requests.count { $0.line == request.line }
                        }
                        switch reply(request, earlier) {
                        case .hangUp: return
                        case .keepingAlive(let body):
                            Self.write(body, status: 200, header: "X-Test: 1", to: socket)
                        case .json(let body, let status, let header):
                            return Self.write(
                                body, status: status, header: "Connection: close\r\n\(header)", to: socket)
                        case .silence:
                            signal.yield()
                            _ = Self.read(socket)
                            signal.yield()
                            return
                        }
                    }
                }
            }
        }
    }

    deinit { isStopped.withValue { $0 = true } }

    var lines: [String] { requests.withValue { $0.map(\.line) } }

    private static func listen() throws -> (socket: Int32, port: UInt16) {
        #if canImport(Glibc)
        let listener = socket(AF_INET, Int32(SOCK_STREAM.rawValue), 0)
        #else
        let listener = socket(AF_INET, SOCK_STREAM, 0)
        #endif
        var address = sockaddr_in()
        (address.sin_family, address.sin_addr.s_addr) = (sa_family_t(AF_INET), inet_addr("127.0.0.1"))
        var size = socklen_t(MemoryLayout<sockaddr_in>.size)
        let isListening = withUnsafeMutablePointer(to: &address) {
            $0.withMemoryRebound(to: sockaddr.self, capacity: 1) {
                bind(listener, $0, size) == 0 && Foundation.listen(listener, 16) == 0
                    && getsockname(listener, $0, &size) == 0
            }
        }
        guard isListening else { throw POSIXError(POSIXErrorCode(rawValue: errno) ?? .EIO) }
        return (listener, UInt16(bigEndian: address.sin_port))
    }

    private static func write(_ body: String, status: Int, header: String, to socket: Int32) {
        let bytes = Array(
            "HTTP/1.1 \(status) X\r\n\(header)\r\nContent-Length: \(body.utf8.count)\r\n\r\n\(body)".utf8)
        send(socket, bytes, bytes.count, Int32(MSG_NOSIGNAL))
    }

    /// Nil if the client closes the connection first.
    private static func read(_ socket: Int32) -> Request? {
        var (received, buffer) = ([UInt8](), [UInt8](repeating: 0, count: 65_536))
        while case let count = recv(socket, &buffer, buffer.count, 0), count > 0 {
            received += buffer[..<count]
            let parts = String(utf8: received).components(separatedBy: "\r\n\r\n")
            let length = parts[0].lowercased().components(separatedBy: "content-length: ").dropFirst().first
            guard parts.count > 1,
                parts[1].utf8.count >= length.flatMap({ Int($0.prefix(while: \.isNumber)) }) ?? 0
            else { continue }
            let line = parts[0].split(separator: " ").prefix(2).joined(separator: " ").prefix { $0 != "?" }
            return Request(line: String(line), head: parts[0], body: parts[1])
        }
        return nil
    }
}
