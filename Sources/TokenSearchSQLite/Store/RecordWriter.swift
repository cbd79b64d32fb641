/// Writes records to a store's file, in the caller's transaction.
struct RecordWriter {
    private let connection: Connection
    private let insert: Statement
    private let update: Statement

    init(_ connection: Connection) throws {
        self.connection = connection
        insert = try connection.statement("INSERT OR IGNORE INTO records (id, json) VALUES (?1, ?2)")
        update = try connection.statement("UPDATE records SET json = ?2 WHERE id = ?1")
    }

    /// Returns the record's row if its id is new.
    @discardableResult
    func upsert(key: String, json: String) throws -> Int64? {
        if connection.isCancelled() { throw CancellationError() }
        let arguments: [SearchSQLValue] = [.text(key), .text(json)]
        try insert.run(arguments)
        if connection.changedRows == 1 { return connection.lastInsertedRow }
        try update.run(arguments)
        return nil
    }
}
