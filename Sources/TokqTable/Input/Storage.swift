import Foundation

/// Owns the bytes of one input, mapped or on the heap. It is filled once and only read afterwards.
final class Storage: @unchecked Sendable {
    private var base: UnsafeMutableRawPointer?
    private var count = 0
    private var capacity = 0
    private var isMapped = false

    var bytes: Bytes { Bytes(UnsafeRawBufferPointer(start: base, count: count)) }

    init() {}

    /// Takes all that is left to read from a file descriptor.
    init(descriptor: Int32, mayMap: Bool, progress: Table.Progress) throws(TableError) {
        var status = stat()
        guard fstat(descriptor, &status) == 0 else { throw .system() }
        if status.st_mode & S_IFMT == S_IFREG, status.st_size > 0, lseek(descriptor, 0, SEEK_CUR) == 0 {
            let size = Int(status.st_size)
            guard size <= Limits.inputBytes else { throw .inputTooLarge }
            if mayMap, let mapping = mmap(nil, size, PROT_READ, MAP_PRIVATE, descriptor, 0),
                mapping != MAP_FAILED
            {
                base = mapping
                count = size
                isMapped = true
                return
            }
            try reserve(size + Self.step)
        }
        var received = 0
        repeat {
            try fill { space in
                received = read(descriptor, space.baseAddress, min(space.count, 1 << 30))
                return max(0, received)
            }
            if received < 0, errno != EINTR { throw .system() }
            if received > 0 { progress(.received(count)) }
        } while received != 0
    }

    deinit {
        if isMapped { munmap(base, count) } else { free(base) }
    }

    static let step = 1 << 16

    func append(_ bytes: Bytes) throws(TableError) {
        try fill(atLeast: bytes.count) { space in
            space.copyMemory(from: UnsafeRawBufferPointer(bytes.buffer))
            return bytes.count
        }
    }

    /// Lends the free space to `write`, which returns how much of it was used.
    func fill(
        atLeast needed: Int = Storage.step, _ write: (UnsafeMutableRawBufferPointer) -> Int
    ) throws(TableError) {
        if capacity - count < needed { try reserve(max(count + needed, capacity + capacity / 2)) }
        count += write(
            UnsafeMutableRawBufferPointer(start: base?.advanced(by: count), count: capacity - count))
        guard count <= Limits.inputBytes else { throw .inputTooLarge }
    }

    private func reserve(_ size: Int) throws(TableError) {
        guard let grown = realloc(base, size) else { throw TableError("the input does not fit in memory") }
        base = grown
        capacity = size
    }
}
