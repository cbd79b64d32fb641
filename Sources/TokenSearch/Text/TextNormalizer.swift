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
        text.withBytes { _ = normalizer.append($0, to: &output) }
        return output
    }

    /// Returns whether each letter has kept its offset and its width.
    @discardableResult
    package mutating func append(_ source: Bytes, to output: inout [UInt8]) -> Bool {
        let start = output.count
        output.append(contentsOf: source)
        let isDone = output.withUnsafeMutableBufferPointer {
            foldInPlace(UnsafeMutableBufferPointer(rebasing: $0[start...]))
        }
        guard !isDone else { return true }
        output.removeLast(source.count)
        append(source, to: &output) { _, _ in }
        return false
    }

    /// Most text folds letter for letter into as many bytes. Returns false, midway, if this does not.
    @inline(__always)
    private mutating func foldInPlace(_ text: UnsafeMutableBufferPointer<UInt8>) -> Bool {
        var position = 0
        var previous: UInt8 = 0x20
        while position < text.count {
            while position > 0, position &+ 16 < text.count, Self.foldSixteen(at: position, in: text) {
                position &+= 16
                previous = text[position &- 1]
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

    /// Folds sixteen bytes at once if they are printable ASCII with single spaces. `start` must be above zero.
    @inline(__always)
    private static func foldSixteen(at start: Int, in text: UnsafeMutableBufferPointer<UInt8>) -> Bool {
        typealias Lanes = SIMD16<UInt8>
        // Text in other scripts would pay for the rest at every letter.
        guard text[start] | text[start &+ 15] < 0x80 else { return false }
        let raw = UnsafeMutableRawBufferPointer(text)
        let bytes = raw.loadUnaligned(fromByteOffset: start, as: Lanes.self)
        let before = raw.loadUnaligned(fromByteOffset: start &- 1, as: Lanes.self)
        let spaces = Lanes(repeating: 0x20)
        let others =
            (bytes &- spaces .> Lanes(repeating: 0x5E)).bits
            | ((bytes .== spaces).bits & (before .== spaces).bits)
        guard others[0] | others[1] == 0 else { return false }
        let capitals = (bytes &- Lanes(repeating: 0x41) .< Lanes(repeating: 26)).bits
        let folded =
            unsafeBitCast(bytes, to: SIMD2<UInt64>.self) | (capitals & unsafeBitCast(spaces, to: SIMD2.self))
        raw.storeBytes(of: folded, toByteOffset: start, as: SIMD2<UInt64>.self)
        return true
    }

    @inline(__always)
    private static func lowercased(_ byte: UInt8) -> UInt8 { byte &- 0x41 < 26 ? byte | 0x20 : byte }

    /// Folds scalar by scalar, and tells `wrote` which source bytes gave the output from an offset on.
    @inline(__always)
    mutating func append(
        _ source: Bytes, to output: inout [UInt8], wrote: (_ offset: Int, _ origin: Range<Int>) -> Void
    ) {
        let start = output.count
        var last: (scalar: UInt32, offset: Int) = (0, start)
        var owesSpace = false
        var position = 0
        while position < source.count {
            let origin = position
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
                wrote(last.offset, origin..<position)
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
