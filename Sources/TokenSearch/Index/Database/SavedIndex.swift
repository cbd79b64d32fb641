import Foundation

/// The file in which a ``KeyIndex`` is kept between launches. It is a cache: any fault means a new fill.
package struct SavedIndex: Sendable {
    package let path: String
    /// All that decides the contents apart from the schema's fields and the records, such as the app's query.
    package let identity: String
    /// The file's POSIX permissions, since it holds the records' text. Nil if it may only be read.
    package let permissions: Int?

    package init(path: String, identity: String, permissions: Int?) {
        self.path = path
        self.identity = identity
        self.permissions = permissions
    }

    package func load(catalog: Catalog, tuning: Tuning = Tuning()) -> KeyIndex? {
        MappedFile(path: path).flatMap {
            try? KeyIndex($0, identity: identity, catalog: catalog, tuning: tuning)
        }
    }

    /// Writes a new file and renames it, since other processes may have the old one mapped.
    ///
    /// There is no `fsync`: after a power cut, the checksums tell whether the file is whole.
    package func save(_ index: KeyIndex, afterEachStep: @escaping () -> Void = {}) throws {
        guard let permissions else { throw CocoaError(.fileWriteNoPermission) }
        let folder = URL(fileURLWithPath: path).deletingLastPathComponent()
        try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true)
        removeDrafts(in: folder)

        let draft = path + Self.draftMark + UUID().uuidString
        let descriptor = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode_t(permissions))
        guard descriptor >= 0 else { throw CocoaError(.fileWriteUnknown) }
        defer { unlink(draft) }
        let handle = FileHandle(fileDescriptor: descriptor, closeOnDealloc: true)
        afterEachStep()
        try index.write(identity: identity) { bytes in
            try handle.write(contentsOf: bytes)
            afterEachStep()
        }
        try handle.close()
        guard rename(draft, path) == 0 else { throw CocoaError(.fileWriteUnknown) }
        afterEachStep()
    }

    private static let draftMark = ".draft-"

    /// Removes what killed saves left. A save under way in another process then fails, which loses nothing.
    private func removeDrafts(in folder: URL) {
        let prefix = URL(fileURLWithPath: path).lastPathComponent + Self.draftMark
        let names = (try? FileManager.default.contentsOfDirectory(atPath: folder.path)) ?? []
        for name in names where name.hasPrefix(prefix) { unlink(folder.appendingPathComponent(name).path) }
    }
}
