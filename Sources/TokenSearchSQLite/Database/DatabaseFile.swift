import Foundation
import TokenSearch
import TokenSearchStoreSupport

/// What the file system says about a file: enough to tell that it was written or replaced.
struct FileState: Equatable {
    let inode: UInt64
    let size: Int64
    /// Seconds since 1970.
    let modified: Double
    let permissions: Int

    /// Nil if there is no such file.
    init?(_ path: String) {
        var status = stat()
        guard stat(path, &status) == 0 else { return nil }
        #if canImport(Darwin)
        let time = status.st_mtimespec
        #else
        let time = status.st_mtim
        #endif
        inode = UInt64(status.st_ino)
        size = Int64(status.st_size)
        modified = Double(time.tv_sec) + Double(time.tv_nsec) / 1e9
        permissions = Int(status.st_mode & 0o666)
    }
}

/// A database's file, with the side files that SQLite keeps beside it.
struct DatabaseFile: Sendable {
    /// Without symbolic links, since SQLite puts the side files beside the real file.
    let path: String

    init(_ url: URL) throws {
        guard url.isFileURL else {
            throw SearchError("A SQLite database needs a file URL.", code: .invalidArgument)
        }
        path = url.resolvingSymlinksInPath().path
    }

    var state: FileState? { FileState(path) }
    var logState: FileState? { FileState(path + "-wal") }

    /// Whether a connection may be writing, or was killed while it wrote.
    var hasSideFiles: Bool { logState != nil || FileState(path + "-journal") != nil }

    /// Whether this process can write to the file, and make and remove its side files.
    var isWritable: Bool {
        let folder = URL(fileURLWithPath: path).deletingLastPathComponent().path
        let isMarkedWritable = (state?.permissions ?? 0) & 0o222 != 0
        return isMarkedWritable && [path, folder].allSatisfy(FileManager.default.isWritableFile)
    }

    /// Text that differs after any later write, or nil while the last write is too recent to promise that.
    ///
    /// File times are coarse, and a commit becomes visible some time after its last write to the log.
    var fingerprint: String? {
        let states = [state, logState].compactMap { $0 }.filter { $0.size > 0 }
        let now = Date().timeIntervalSince1970
        guard states.allSatisfy({ abs(now - $0.modified) > 2 }) else { return nil }
        return states.map { "\($0.inode) \($0.size) \($0.modified)" }.joined(separator: ", ")
    }

    /// The index called `name`, which is only read if it is beside a database that is not writable.
    func savedIndex(name: String, catalog: Catalog, in folder: URL?, identity: String) -> SavedIndex {
        let file = SavedIndex.path(
            database: URL(fileURLWithPath: path), name: name, catalog: catalog, folder: folder)
        let permissions = folder != nil || isWritable ? (state?.permissions ?? 0) | 0o600 : nil
        return SavedIndex(path: file, identity: identity, permissions: permissions)
    }
}
