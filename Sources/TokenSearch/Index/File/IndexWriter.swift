/// Writes the parts of an index one after another, for ``IndexReader`` to read in the same order.
///
/// Each part is its length in bytes, its checksum and its bytes, padded to a multiple of eight. Numbers have
/// the machine's byte order, since the file is a cache and not a format for exchange.
struct IndexWriter {
    private static let flushSize = 1 << 20

    private var buffer: [UInt8] = []
    /// Nil within a section, which is kept whole until its length is known.
    private let sink: (([UInt8]) throws -> Void)?
    private var failure: (any Error)?

    init(sink: (([UInt8]) throws -> Void)?) { self.sink = sink }

    mutating func write(_ number: Int) { write(MappableArray([Int64(number)])) }

    mutating func write(_ flag: Bool) { write(flag ? 1 : 0) }

    mutating func write(_ text: String) { write(MappableArray(Array(text.utf8))) }

    mutating func write<Element>(_ array: MappableArray<Element>) {
        array.withUnsafeBufferPointer { elements in
            let bytes = UnsafeRawBufferPointer(elements)
            let header = [UInt64(bytes.count), Checksum.of(bytes)]
            header.withUnsafeBytes { buffer.append(contentsOf: $0) }
            buffer.append(contentsOf: bytes)
            buffer.append(contentsOf: repeatElement(0, count: -bytes.count & 7))
        }
        if buffer.count >= Self.flushSize { flush() }
    }

    /// Writes parts that the reader can skip, and read when they are first used.
    mutating func writeSection(_ body: (inout IndexWriter) -> Void) {
        var section = IndexWriter(sink: nil)
        body(&section)
        write(section.buffer.count)
        buffer += section.buffer
    }

    /// Writes what is left, and throws the first error that writing met.
    mutating func finish() throws {
        flush()
        if let failure { throw failure }
    }

    private mutating func flush() {
        guard let sink else { return }
        do {
            if failure == nil { try sink(buffer) }
        } catch {
            failure = error
        }
        buffer.removeAll(keepingCapacity: true)
    }
}
