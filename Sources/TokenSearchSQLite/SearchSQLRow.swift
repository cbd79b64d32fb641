import Foundation
import TokenSearch

/// One row of the app's `SELECT`, with its values by column name. It is valid only in the call that gets it.
///
/// Each method gives nil for `NULL`, and for a value that is not of its kind. Naming a column that the
/// statement lacks makes the search throw.
public final class SearchSQLRow {
    let statement: Statement
    private let names: [String]
    private var failure: (any Error)?

    init(_ statement: Statement) {
        self.statement = statement
        names = statement.columnNames
    }

    /// The value as text.
    public func string(_ column: String) -> String? { position(ofValue: column).map(statement.text) }

    /// A whole number, or text that spells one.
    public func int(_ column: String) -> Int? {
        switch value(column) {
        case .integer(let number): number
        case .real(let number): Int(exactly: number)
        case .text(let text): Int(text)
        case .null: nil
        }
    }

    /// A number, or text that spells one.
    public func double(_ column: String) -> Double? {
        switch value(column) {
        case .integer(let number): Double(number)
        case .real(let number): number
        case .text(let text): Double(text)
        case .null: nil
        }
    }

    /// False for 0, and true for any other number.
    public func bool(_ column: String) -> Bool? { double(column).map { $0 != 0 } }

    /// Seconds since 1970, or text that SQLite's date functions read, in UTC unless it gives an offset.
    public func date(_ column: String) -> Date? {
        if let seconds = double(column) { return Date(timeIntervalSince1970: seconds) }
        guard let text = string(column) else { return nil }
        do {
            let seconds = try statement.connection.rows("SELECT \(SQL.seconds(fromDate: "\(text)"))") {
                $0.value(0)
            }
            guard case .real(let seconds) = seconds.first else { return nil }
            return Date(timeIntervalSince1970: seconds)
        } catch {
            failure = error
            return nil
        }
    }

    /// The strings of a JSON array, as `json_group_array` makes it. Other text is a single string.
    public func strings(_ column: String) -> [String] {
        guard let text = string(column) else { return [] }
        guard text.first == "[", let list = try? JSONSerialization.jsonObject(with: Data(text.utf8)) as? [Any]
        else { return [text] }
        return list.filter { !($0 is NSNull) }.map { $0 as? String ?? "\($0)" }
    }

    /// The bytes of a blob.
    public func data(_ column: String) -> Data? {
        position(ofValue: column).map { statement.withBytes($0) { Data($0) } }
    }

    private func value(_ column: String) -> SearchSQLValue {
        position(ofValue: column).map(statement.value) ?? .null
    }

    private func position(ofValue column: String) -> Int32? {
        do {
            let position = try requireColumn(column)
            return statement.isNull(position) ? nil : position
        } catch {
            failure = error
            return nil
        }
    }

    func requireColumn(_ name: String) throws -> Int32 {
        let position = names.firstIndex(of: name) ?? names.firstIndex { $0.lowercased() == name.lowercased() }
        guard let position else {
            throw SearchError(
                "The statement has no column “\(name)”. Its columns are \(names.joined(separator: ", ")).",
                code: .invalidArgument)
        }
        return Int32(position)
    }

    /// The app's record for the current row, unless the app asked for a column that is not there.
    func decoded<Record>(by decode: (SearchSQLRow) throws -> Record) throws -> Record {
        let record = try decode(self)
        if let failure { throw failure }
        return record
    }
}
