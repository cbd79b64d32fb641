import TokenSearch

/// Reads a database without changing it, and follows its path when the file is replaced.
final class DatabaseReader {
    private struct Opening {
        let connection: Connection
        /// The file as it was just before it was opened.
        let state: FileState?
        /// Whether SQLite was told that the file never changes. It then takes no locks and makes no side files.
        let isImmutable: Bool
    }

    let file: DatabaseFile
    private let leavesLogAlone: Bool
    private var opening: Opening?
    /// Tells this reader's connections apart, since each counts `data_version` in its own way.
    private var openingCount = 0

    /// With `leavesLogAlone`, closing never merges an existing log into a file that may not be ours.
    init(_ file: DatabaseFile, leavesLogAlone: Bool = false) {
        self.file = file
        self.leavesLogAlone = leavesLogAlone
    }

    /// Runs `body` on one state of the database.
    ///
    /// An immutable file is checked afterwards, and `body` runs again if somebody wrote to it after all.
    func read<Value>(_ body: (Connection) throws -> Value) throws -> Value {
        for _ in 0..<5 {
            let opening = try currentOpening()
            let connection = opening.connection
            let result = Result { try connection.transaction(writing: false) { try body(connection) } }
            if !opening.isImmutable || isCurrent(opening) { return try result.get() }
        }
        throw SearchError(
            "\(file.path) keeps changing while it is read. Try again later.", code: .unavailable)
    }

    /// Text that differs once another connection has written to the database.
    func version(in connection: Connection) throws -> String {
        "\(openingCount) \(try connection.integer("PRAGMA data_version"))"
    }

    private func isCurrent(_ opening: Opening) -> Bool {
        opening.state == file.state && !(opening.isImmutable && file.hasSideFiles)
    }

    private func currentOpening() throws -> Opening {
        if let opening, isCurrent(opening) { return opening }
        // Closing first lets go of pages cached from a file that has since been overwritten.
        opening = nil
        let state = file.state
        let access = access()
        let connection = try Connection(path: file.path, access)
        try connection.run("PRAGMA query_only = 1")
        try Connection.registerFolding(in: connection.handle)
        let opened = Opening(connection: connection, state: state, isImmutable: access == .immutable)
        opening = opened
        openingCount += 1
        return opened
    }

    private func access() -> Connection.Access {
        // Only a connection that may write removes the side files when it is the last to close.
        if file.isWritable { return leavesLogAlone && file.logState != nil ? .readOnly : .existing }
        // Side files made for a read-only file would stay, with its permissions, and block later writers.
        return file.hasSideFiles ? .readOnly : .immutable
    }
}
