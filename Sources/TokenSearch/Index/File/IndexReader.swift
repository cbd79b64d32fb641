/// Reads what ``IndexWriter`` wrote, as views of the mapped file.
///
/// The reader checks bounds and checksums. Each structure then checks, with ``require(_:)``, all that its
/// unchecked reads rely on.
struct IndexReader: Sendable {
    /// The file is cut short or inconsistent. Whoever opened it builds the index again.
    struct Damage: Error {}

    let file: MappedFile
    /// The bytes not read yet.
    private var rest: Range<Int>

    init(_ file: MappedFile) {
        self.file = file
        rest = file.bytes.indices
    }

    var isAtEnd: Bool { rest.isEmpty }

    func require(_ condition: Bool) throws {
        if !condition { throw Damage() }
    }

    mutating func int(in range: ClosedRange<Int> = 0...Int(Int32.max)) throws -> Int {
        let numbers = try array(of: Int64.self)
        guard numbers.count == 1, let number = Int(exactly: numbers[0]), range.contains(number) else {
            throw Damage()
        }
        return number
    }

    mutating func bool() throws -> Bool { try int(in: 0...1) == 1 }

    mutating func string() throws -> String {
        try array(of: UInt8.self).withUnsafeBufferPointer { String(utf8: $0) }
    }

    /// Reads an array. With `verifying` false, the caller checks each run of elements before it uses it.
    mutating func array<Element>(
        of type: Element.Type = Element.self, verifying: Bool = true
    ) throws -> MappableArray<Element> {
        let header = try take(16)
        let length = Int(clamping: header.load(as: UInt64.self))
        let bytes = try take(length)
        _ = try take(-length & 7)
        try require(length.isMultiple(of: MemoryLayout<Element>.stride))
        if verifying, file.verifiesChecksums {
            try require(Checksum.of(bytes) == header.load(fromByteOffset: 8, as: UInt64.self))
        }
        return MappableArray(viewing: bytes.assumingMemoryBound(to: Element.self), in: file)
    }

    /// Skips a section, which `read` reads when it is first used.
    ///
    /// If that fails, the file is marked as damaged and `fallback` stands in, so that the search under way
    /// can end safely.
    mutating func section<Value>(
        fallback: @escaping @Sendable () -> Value,
        read: @escaping @Sendable (inout IndexReader) throws -> Value
    ) throws -> Deferred<Value> {
        let length = try int(in: 0...Int.max)
        try require(length <= rest.count && length.isMultiple(of: 8))
        var section = self
        section.rest = rest.prefix(length)
        rest = rest.dropFirst(length)
        return Deferred { [section] in
            var reader = section
            if let value = try? read(&reader), reader.isAtEnd { return value }
            reader.file.reportDamage()
            return fallback()
        }
    }

    private mutating func take(_ length: Int) throws -> UnsafeRawBufferPointer {
        try require(length <= rest.count)
        defer { rest = rest.dropFirst(length) }
        return UnsafeRawBufferPointer(rebasing: file.bytes[rest.prefix(length)])
    }
}
