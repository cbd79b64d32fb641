import Foundation
import TokenSearch

#if canImport(SQLite3)
import SQLite3
#else
import CSQLite
#endif

/// A prepared statement, and while it runs, its current row.
final class Statement {
    /// `SQLITE_TRANSIENT`, a macro that Swift does not import.
    static var copied: sqlite3_destructor_type { unsafeBitCast(-1, to: sqlite3_destructor_type.self) }

    /// A connection keeps its statements, and callers use them only while they hold it.
    unowned let connection: Connection
    private var handle: OpaquePointer?

    init(text: String, in connection: Connection) throws {
        self.connection = connection
        try check(sqlite3_prepare_v2(connection.handle, text, -1, &handle, nil))
    }

    deinit { sqlite3_finalize(handle) }

    // MARK: Running

    func run(_ arguments: [SearchSQLValue], _ body: (Statement) throws -> Void = { _ in }) throws {
        for (position, argument) in zip(Int32(1)..., arguments) {
            switch argument {
            case .null: try check(sqlite3_bind_null(handle, position))
            case .integer(let value): try check(sqlite3_bind_int64(handle, position, Int64(value)))
            case .real(let value): try check(sqlite3_bind_double(handle, position, value))
            case .text(let value): try value.withBytes { try bind(text: $0, at: position) }
            }
        }
        try step(body)
    }

    /// Runs a statement whose only argument is a value from ``key(_:)``.
    func run(key: RecordKey, _ body: (Statement) throws -> Void) throws {
        try key.dropFirst().withUnsafeBufferPointer { bytes in
            var bits: UInt64 { bytes.reversed().reduce(0) { $0 << 8 | UInt64($1) } }
            switch Int32(key.first ?? 0) {
            case SQLITE_INTEGER: try check(sqlite3_bind_int64(handle, 1, Int64(bitPattern: bits)))
            case SQLITE_FLOAT: try check(sqlite3_bind_double(handle, 1, Double(bitPattern: bits)))
            case SQLITE_TEXT: try bind(text: bytes, at: 1)
            default:
                try check(sqlite3_bind_blob64(handle, 1, bytes.baseAddress, UInt64(bytes.count), Self.copied))
            }
        }
        try step(body)
    }

    private func bind(text: Bytes, at position: Int32) throws {
        // A null pointer would bind NULL.
        guard let start = UnsafeRawPointer(text.baseAddress)?.assumingMemoryBound(to: CChar.self) else {
            return try check(sqlite3_bind_text(handle, position, "", 0, Self.copied))
        }
        try check(
            sqlite3_bind_text64(handle, position, start, UInt64(text.count), Self.copied, UInt8(SQLITE_UTF8)))
    }

    private func step(_ body: (Statement) throws -> Void) throws {
        defer { sqlite3_reset(handle) }
        while case let code = sqlite3_step(handle), code != SQLITE_DONE {
            guard code == SQLITE_ROW else { throw connection.failure }
            try body(self)
        }
    }

    private func check(_ code: Int32) throws {
        if code != SQLITE_OK { throw connection.failure }
    }

    // MARK: Reading the row

    var columnNames: [String] {
        (0..<sqlite3_column_count(handle)).map { String(cString: sqlite3_column_name(handle, $0)) }
    }

    func isNull(_ column: Int32) -> Bool { sqlite3_column_type(handle, column) == SQLITE_NULL }

    func integer(_ column: Int32) -> Int { Int(truncatingIfNeeded: sqlite3_column_int64(handle, column)) }

    func text(_ column: Int32) -> String { withBytes(column) { String(utf8: $0) } }

    /// A blob is given as text.
    func value(_ column: Int32) -> SearchSQLValue {
        switch sqlite3_column_type(handle, column) {
        case SQLITE_NULL: .null
        case SQLITE_INTEGER:
            Int(exactly: sqlite3_column_int64(handle, column)).map { .integer($0) }
                ?? .real(sqlite3_column_double(handle, column))
        case SQLITE_FLOAT: .real(sqlite3_column_double(handle, column))
        default: .text(text(column))
        }
    }

    /// The bytes of a blob, or the UTF-8 of any other value.
    func withBytes<Value>(_ column: Int32, _ body: (Bytes) throws -> Value) rethrows -> Value {
        let start =
            sqlite3_column_type(handle, column) == SQLITE_BLOB
            ? sqlite3_column_blob(handle, column)?.assumingMemoryBound(to: UInt8.self)
            : sqlite3_column_text(handle, column)
        return try body(
            Bytes(start: start, count: start == nil ? 0 : Int(sqlite3_column_bytes(handle, column))))
    }

    /// A value as its type and its bytes, or nil for `NULL`.
    func key(_ column: Int32) -> RecordKey? {
        switch sqlite3_column_type(handle, column) {
        case SQLITE_NULL: nil
        case SQLITE_INTEGER: Self.key(integer: sqlite3_column_int64(handle, column))
        case SQLITE_FLOAT: Self.key(SQLITE_FLOAT, bits: sqlite3_column_double(handle, column).bitPattern)
        case let type: withBytes(column) { [UInt8(type)] + $0 }
        }
    }

    static func key(for value: SearchSQLValue) -> RecordKey? {
        switch value {
        case .null: nil
        case .integer(let number): key(integer: Int64(number))
        case .real(let number): key(SQLITE_FLOAT, bits: number.bitPattern)
        case .text(let text): [UInt8(SQLITE_TEXT)] + text.utf8
        }
    }

    static func key(integer: Int64) -> RecordKey { key(SQLITE_INTEGER, bits: UInt64(bitPattern: integer)) }

    /// Little-endian, without the high bytes that are zero.
    private static func key(_ type: Int32, bits: UInt64) -> RecordKey {
        let length = 8 - bits.leadingZeroBitCount / 8
        return (0...length).map { $0 == 0 ? UInt8(type) : UInt8(truncatingIfNeeded: bits >> (8 * $0 - 8)) }
    }
}
