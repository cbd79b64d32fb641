import Foundation

/// The bytes of a saved index. The system reads pages as they are touched, and can drop them again.
package final class MappedFile: @unchecked Sendable {
    let bytes: UnsafeRawBufferPointer
    let verifiesChecksums: Bool
    private let damage = Locked(false)

    /// Maps a file, or gives nil if it is missing, empty or unreadable.
    ///
    /// - Parameters:
    ///   - path: The file.
    ///   - verifiesChecksums: False lets a fuzzer reach the checks of structure behind the checksums.
    package init?(path: String, verifiesChecksums: Bool = true) {
        let descriptor = open(path, O_RDONLY | O_CLOEXEC)
        guard descriptor >= 0 else { return nil }
        defer { close(descriptor) }
        let size = Int(clamping: lseek(descriptor, 0, SEEK_END))
        guard size > 0 else { return nil }
        let start = mmap(nil, size, PROT_READ, MAP_PRIVATE, descriptor, 0)
        guard start != MAP_FAILED else { return nil }
        bytes = UnsafeRawBufferPointer(start: start, count: size)
        self.verifiesChecksums = verifiesChecksums
    }

    deinit { munmap(UnsafeMutableRawPointer(mutating: bytes.baseAddress), bytes.count) }

    /// Whether a part that was checked on first use failed. Every answer from the file is then void.
    var isDamaged: Bool { damage.withValue { $0 } }

    func reportDamage() { damage.withValue { $0 = true } }
}
