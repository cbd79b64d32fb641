/// An array of plain values that either owns them or views them in a mapped file.
///
/// Reading is the same for both. The first write to a view copies it, so a mapped file never changes.
struct MappableArray<Element: BitwiseCopyable & Sendable>: RandomAccessCollection, @unchecked Sendable {
    private var owned: [Element]
    /// Nil when the elements are owned.
    private var mapped: UnsafePointer<Element>?
    /// Keeps `mapped` valid.
    private var file: MappedFile?
    private(set) var count: Int

    init(_ elements: [Element] = []) {
        owned = elements
        count = elements.count
    }

    init(viewing elements: UnsafeBufferPointer<Element>, in file: MappedFile) {
        owned = []
        mapped = elements.baseAddress
        count = elements.count
        self.file = file
    }

    var startIndex: Int { 0 }
    var endIndex: Int { count }

    /// The bytes that the elements take, in memory or in the file.
    var byteCount: Int { Swift.max(count, owned.capacity) * MemoryLayout<Element>.stride }

    subscript(index: Int) -> Element {
        @inline(__always) get {
            guard let mapped else { return owned[index] }
            precondition(UInt(bitPattern: index) < UInt(bitPattern: count), "Index out of range")
            return mapped[index]
        }
        @inline(__always) set { edit { $0[index] = newValue } }
    }

    @inline(__always)
    func withUnsafeBufferPointer<Result>(_ body: (UnsafeBufferPointer<Element>) -> Result) -> Result {
        owned.withUnsafeBufferPointer { owned in
            defer { if let file { withExtendedLifetime(file) {} } }
            return body(mapped == nil ? owned : UnsafeBufferPointer(start: mapped, count: count))
        }
    }

    /// Changes the elements as an ordinary array.
    @inline(__always)
    mutating func edit<Result>(_ body: (inout [Element]) -> Result) -> Result {
        if mapped != nil { copyFromFile() }
        defer { count = owned.count }
        return body(&owned)
    }

    @inline(__always)
    mutating func append(_ element: Element) { edit { $0.append(element) } }

    @inline(never)
    private mutating func copyFromFile() { self = MappableArray(array) }

    /// The elements as an ordinary array, which is a copy if they are mapped.
    var array: [Element] { mapped == nil ? owned : withUnsafeBufferPointer { Array($0) } }
}

extension MappableArray where Element: FixedWidthInteger {
    /// Whether no element is less than the one before it.
    var isAscending: Bool {
        withUnsafeBufferPointer { elements in
            // No early exit, so that the loop is vectorised.
            var descents: Element = 0
            for index in elements.indices.dropFirst() {
                descents |= elements[index] < elements[index &- 1] ? 1 : 0
            }
            return descents == 0
        }
    }

    /// The greatest element, or zero.
    var greatest: Element { withUnsafeBufferPointer { $0.reduce(0, Swift.max) } }

    /// Whether these are the bounds of runs that lie end to end and fill `length` places.
    func areOffsets(into length: Int) -> Bool {
        first == 0 && isAscending && Int(clamping: self[count - 1]) == length
    }
}
