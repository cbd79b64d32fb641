/// Checks the row sets of a saved index one by one, each before its first use.
///
/// Sets are most of the file and a search reads few of them, so checking all would make opening slow.
final class LazyChecks: Sendable {
    private let checksums: MappableArray<UInt32>
    private let file: MappedFile
    /// One bit for each set that has passed.
    private let passed: Locked<[UInt64]>

    /// Reads the checksums of `count` sets.
    init(from reader: inout IndexReader, count: Int) throws {
        checksums = try reader.array()
        try reader.require(checksums.count == count)
        file = reader.file
        passed = Locked(Array(repeating: 0, count: (count + 63) >> 6))
    }

    static func checksum<Element>(_ elements: UnsafeBufferPointer<Element>) -> UInt32 {
        let sum = Checksum.of(UnsafeRawBufferPointer(elements))
        return UInt32(truncatingIfNeeded: sum ^ sum >> 32)
    }

    /// Whether the sets can be read. If not, the file is marked as damaged.
    func pass(_ sets: some Sequence<Int>, isSound: (_ set: Int, _ checksum: UInt32?) -> Bool) -> Bool {
        passed.withValue { passed in
            for set in sets where passed[set >> 6] &>> UInt64(set) & 1 == 0 {
                guard isSound(set, file.verifiesChecksums ? checksums[set] : nil) else {
                    file.reportDamage()
                    return false
                }
                passed[set >> 6] |= 1 &<< UInt64(set)
            }
            return true
        }
    }
}
