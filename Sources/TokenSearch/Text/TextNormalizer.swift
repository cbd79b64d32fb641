/// Folds text, so that spellings that people take for the same have the same bytes.
///
/// Case, accents, width and kana are levelled, white space becomes single spaces, and the ends are trimmed.
package struct TextNormalizer {
    /// Stored beside folded text. It rises whenever any text folds differently.
    package static let version = 2

    /// The pages last used, so that a long job seldom takes the table's lock.
    private var pages: [FoldingTable.Page?] = []

    private let version: Int

    /// An earlier version serves text that was stored under it.
    package init(version: Int = TextNormalizer.version) { self.version = version }

    package static func fold(_ text: String) -> [UInt8] { fold(text, version: version) }

    package static func fold(_ text: String, version: Int) -> [UInt8] {
        var normalizer = TextNormalizer(version: version)
        var output: [UInt8] = []
        text.withBytes { normalizer.append($0, to: &output) }
        return output
    }

    package mutating func append(_ source: Bytes, to output: inout [UInt8]) {
        let start = output.count
        output.append(contentsOf: source)
        let isDone = output.withUnsafeMutableBufferPointer {
            foldInPlace(
                UnsafeMutableBufferPointer(start: $0.baseAddress?.advanced(by: start), count: source.count))
        }
        guard !isDone else { return }
        output.removeLast(source.count)
        append(source, to: &output) { _ in }
    }

    /// Lends the folded text and where its parts came from. There are no origins if each byte has kept its offset.
    @inline(__always)
    static func withFolded<Result>(_ source: Bytes, _ body: (Bytes, [Origin]) -> Result) -> Result {
        withUnsafeTemporaryAllocation(of: UInt8.self, capacity: source.count) { buffer in
            var normalizer = TextNormalizer()
            let text = UnsafeMutableBufferPointer(
                rebasing: buffer[..<buffer.initialize(fromContentsOf: source)])
            if normalizer.foldInPlace(text) { return body(Bytes(text), []) }
            var folded: [UInt8] = []
            var origins: [Origin] = []
            folded.reserveCapacity(source.count)
            normalizer.append(source, to: &folded) { origin in
                // An offset that was written before means a mark was composed with its letter.
                while origins.last?.offset ?? -1 >= origin.offset { origins.removeLast() }
                origins.append(origin)
            }
            return folded.withUnsafeBufferPointer { body($0, origins) }
        }
    }

    /// Most text folds letter for letter into as many bytes. Returns false, midway, if this does not.
    @inline(__always)
    private mutating func foldInPlace(_ text: UnsafeMutableBufferPointer<UInt8>) -> Bool {
        var position = 0
        var previous: UInt8 = 0x20
        while position < text.count {
            if let eight = Self.foldedEight(at: position, in: Bytes(text), isAfterSpace: previous == 0x20) {
                UnsafeMutableRawBufferPointer(text).storeBytes(
                    of: eight.littleEndian, toByteOffset: position, as: UInt64.self)
                position &+= 8
                previous = text[position &- 1]
                continue
            }
            let byte = text[position]
            if byte < 0x80 {
                if byte &- 0x20 > 0x5E || (byte == 0x20 && previous == 0x20) { return false }
                text[position] = Self.lowercased(byte)
                position &+= 1
            } else {
                var start = position
                let scalar = Bytes(text).scalar(at: &position)
                let folded =
                    FoldingTable.isUnchanged(scalar) ? scalar : page(scalar >> 8).letters[Int(scalar & 0xFF)]
                guard let letter = Unicode.Scalar(folded), folded != 0xFFFD,
                    UTF8.width(letter) == position &- start
                else { return false }
                UTF8.encode(letter) {
                    text[start] = $0
                    start &+= 1
                }
            }
            previous = byte
        }
        return previous != 0x20
    }

    /// The next eight bytes folded, the first in the lowest byte; nil unless they are printable ASCII with single spaces.
    @inline(__always)
    private static func foldedEight(at start: Int, in text: Bytes, isAfterSpace: Bool) -> UInt64? {
        guard start &+ 8 <= text.count else { return nil }
        let bytes = text.eight(at: start)
        let (ones, tops): (UInt64, UInt64) = (0x0101_0101_0101_0101, 0x8080_8080_8080_8080)
        // The top bit of each ASCII byte that is at least `byte`.
        func atLeast(_ byte: UInt64) -> UInt64 { (bytes &+ (0x80 &- byte) &* ones) & tops }
        guard bytes & tops == 0, atLeast(0x20) ^ atLeast(0x7F) == tops else { return nil }
        let spaces = atLeast(0x21) ^ tops
        guard spaces & (spaces &<< 8 | (isAfterSpace ? 0x80 : 0)) == 0 else { return nil }
        return bytes | (atLeast(0x41) ^ atLeast(0x5B)) &>> 2
    }

    @inline(__always)
    private static func lowercased(_ byte: UInt8) -> UInt8 { byte &- 0x41 < 26 ? byte | 0x20 : byte }

    /// The source bytes that gave the output from an offset on.
    struct Origin {
        var offset: Int
        var source: Range<Int>
        /// Whether each byte gave one byte. If not, they are one scalar.
        var isRun = false
    }

    /// Folds any text, and tells `wrote` where the output came from.
    @inline(__always)
    mutating func append(_ source: Bytes, to output: inout [UInt8], wrote: (Origin) -> Void) {
        let start = output.count
        var last: (scalar: UInt32, offset: Int) = (0, start)
        var owesSpace = false
        var position = 0
        while position < source.count {
            let origin = position
            if !owesSpace,
                let eight = Self.foldedEight(at: position, in: source, isAfterSpace: output.count == start)
            {
                // A space is written only once a letter follows it.
                let length = eight >> 56 == 0x20 ? 7 : 8
                position += length
                wrote(Origin(offset: output.count, source: origin..<position, isRun: true))
                withUnsafeBytes(of: eight.littleEndian) {
                    output += $0.bindMemory(to: UInt8.self).part(0..<length)
                }
                last = (UInt32(output[output.count - 1]), output.count - 1)
                continue
            }
            let scalar = source.scalar(at: &position)

            func write(_ piece: FoldingTable.Piece) {
                var scalar = piece.scalar
                if piece.role == .space {
                    owesSpace = output.count > start
                    return
                }
                if piece.role != .letter, !owesSpace,
                    let both = FoldingTable.compose(last.scalar, scalar, version: version)
                {
                    output.removeLast(output.count - last.offset)
                    scalar = both
                } else if piece.role == .accent {
                    return
                }
                if owesSpace { output.append(0x20) }
                owesSpace = false
                last = (scalar, output.count)
                UTF8.encode(Unicode.Scalar(scalar) ?? "\u{FFFD}") { output.append($0) }
                wrote(Origin(offset: last.offset, source: origin..<position))
            }

            if scalar < 0x80 {
                let isSpace = scalar <= 0x20 || scalar == 0x7F
                write(.init(scalar: UInt32(Self.lowercased(UInt8(scalar))), role: isSpace ? .space : .letter))
            } else if FoldingTable.isUnchanged(scalar) {
                write(.init(scalar: scalar, role: .letter))
            } else {
                let page = page(scalar >> 8)
                let entry = Int(scalar & 0xFF)
                for index in page.offsets[entry]..<page.offsets[entry + 1] { write(page.pieces[Int(index)]) }
            }
        }
    }

    private mutating func page(_ number: UInt32) -> FoldingTable.Page {
        if pages.isEmpty { pages = Array(repeating: nil, count: 61) }
        let slot = Int(number % 61)
        if let page = pages[slot], page.number == number { return page }
        let page = FoldingTable.page(number, version: version)
        pages[slot] = page
        return page
    }
}

extension String {
    package var folded: String { String(utf8: TextNormalizer.fold(self)) }
}
