import Foundation
import TokenSearch

/// A store's file and its connections. Work runs on queues, since SQLite blocks its thread.
final class Database: Sendable {
    enum Mode { case create, existing, readOnly }

    let path: String
    private let mode: Mode
    private let writes = OperationQueue()
    private let reads = OperationQueue()
    private let idleReaders = Locked<[Connection]>([])

    /// Looks at the file without changing it, and throws unless it is a store or holds nothing yet.
    init(_ url: URL, _ mode: Mode) throws {
        guard url.isFileURL else { throw SearchError("A SQLite store needs a file URL.") }
        (path, self.mode) = (url.path, mode)
        writes.maxConcurrentOperationCount = 1
        reads.maxConcurrentOperationCount = 4
        reads.qualityOfService = .userInitiated
        // Closing a connection that could write would merge the log into a file that may not be ours.
        let hasLog = FileManager.default.fileExists(atPath: path + "-wal")
        let exists = FileManager.default.fileExists(atPath: path)
        let connection = hasLog && exists ? try Connection(path: path, .untouched) : try connect()
        _ = try connection.transaction(writing: false) { try Tables.header(in: connection) }
    }

    func read<Value: Sendable>(_ body: (Connection) throws -> Value) async throws -> Value {
        try await perform(on: reads) { try readNow(isCancelled: $0, body) }
    }

    func write<Value: Sendable>(_ body: (Connection) throws -> Value) async throws -> Value {
        try await perform(on: writes) { try writeNow(isCancelled: $0, body) }
    }

    func readNow<Value>(
        isCancelled: @escaping () -> Bool = { false }, _ body: (Connection) throws -> Value
    ) throws -> Value {
        let connection = try idleReaders.withValue { $0.popLast() } ?? reader()
        defer { idleReaders.withValue { $0.append(connection) } }
        connection.isCancelled = isCancelled
        return try connection.transaction(writing: false) { try body(connection) }
    }

    func writeNow<Value>(
        isCancelled: @escaping () -> Bool = { false }, _ body: (Connection) throws -> Value
    ) throws -> Value {
        guard mode != .readOnly else { throw SearchError("\(path) was opened only for reading.") }
        let connection = try connect()
        connection.isCancelled = isCancelled
        // With a write-ahead log, readers go on during a write. The limit shrinks it after a large one.
        try connection.run("PRAGMA journal_mode = WAL")
        try connection.run("PRAGMA journal_size_limit = 8000000")
        try connection.run("PRAGMA cache_size = -32000")
        return try connection.transaction(writing: true) { try body(connection) }
    }

    private func reader() throws -> Connection {
        let connection = try connect()
        try connection.run("PRAGMA query_only = 1")
        try connection.run("PRAGMA mmap_size = 1000000000")
        return connection
    }

    private func connect() throws -> Connection {
        let files = FileManager.default
        // In an app's bundle there is no place for the log's index, and no writer either.
        let isSealed =
            mode == .readOnly && !files.fileExists(atPath: path + "-wal")
            && !files.isWritableFile(atPath: URL(fileURLWithPath: path).deletingLastPathComponent().path)
        return try Connection(path: path, isSealed ? .immutable : mode == .create ? .create : .existing)
    }

    private func perform<Value: Sendable>(
        on queue: OperationQueue,
        _ work: (_ isCancelled: @escaping () -> Bool) throws -> Value
    ) async throws -> Value {
        try await withoutActuallyEscaping(work) { work in
            let isCancelled = Locked(false)
            let job = Locked(Optional(work))
            return try await withTaskCancellationHandler {
                try await withCheckedThrowingContinuation { continuation in
                    queue.addOperation {
                        // The queue must have let go of the work by the time its caller goes on.
                        let result = Result {
                            guard let work = job.withValue({ $0.take() }), !isCancelled.withValue({ $0 })
                            else { throw CancellationError() }
                            return try work { isCancelled.withValue { $0 } }
                        }
                        continuation.resume(with: result)
                    }
                }
            } onCancel: {
                isCancelled.withValue { $0 = true }
            }
        }
    }
}
