import Foundation

/// What each Unicode scalar folds to, worked out 256 scalars at a time on first use.
enum FoldingTable {
    /// One scalar of folded text, and how it joins what stands before it.
    struct Piece {
        enum Role: UInt8 {
            case letter, space
            /// Dropped, unless it makes a different letter, as the breve does in `й`.
            case accent
            /// Kept, and composed with the letter before it where Unicode has one scalar for both.
            case mark
        }

        var scalar: UInt32
        var role: Role
    }

    final class Page: Sendable {
        let number: UInt32
        let pieces: [Piece]
        let offsets: [UInt16]
        /// The one letter that each scalar folds to, or U+FFFD if it folds to anything else.
        let letters: [UInt32]

        fileprivate init(number: UInt32, version: Int) {
            var pieces: [Piece] = []
            var offsets: [UInt16] = [0]
            for value in number << 8..<(number + 1) << 8 {
                if let scalar = Unicode.Scalar(value) {
                    pieces += FoldingTable.pieces(of: scalar, version: version)
                }
                offsets.append(UInt16(pieces.count))
            }
            self.number = number
            self.pieces = pieces
            self.offsets = offsets
            letters = zip(offsets, offsets.dropFirst()).map { start, end in
                end - start == 1 && pieces[Int(start)].role == .letter ? pieces[Int(start)].scalar : 0xFFFD
            }
        }
    }

    private static let pages = Locked<[UInt32: Page]>([:])

    static func page(_ number: UInt32, version: Int) -> Page {
        let key = UInt32(version) << 16 | number
        if let page = pages.withValue({ $0[key] }) { return page }
        let page = Page(number: number, version: version)
        pages.withValue { $0[key] = page }
        return page
    }

    /// Ideographs and Hangul syllables, which would otherwise fill a hundred pages with themselves.
    static func isUnchanged(_ scalar: UInt32) -> Bool {
        (0x4E00...0x9FFF).contains(scalar) || (0xAC00...0xD7A3).contains(scalar)
    }

    static func compose(_ letter: UInt32, _ mark: UInt32, version: Int) -> UInt32? {
        switch (letter, mark) {
        case (..<0x400, _): nil
        // Alef is the same letter with a madda or a hamza.
        case (0x627, 0x653...0x655) where version > 1: letter
        // A flag becomes one private-use scalar, so that no match spans the halves of two.
        case (flagHalves, flagHalves):
            0xF0000 + (letter - flagHalves.lowerBound) * 26 + mark - flagHalves.lowerBound
        case (0x1100...0x1112, 0x1161...0x1175): 0xAC00 + ((letter - 0x1100) * 21 + mark - 0x1161) * 28
        case (0xAC00...0xD7A3, 0x11A8...0x11C2): (letter - 0xAC00) % 28 == 0 ? letter + mark - 0x11A7 : nil
        default: compositions[UInt64(letter) << 32 | UInt64(mark)]
        }
    }

    private static let flagHalves: ClosedRange<UInt32> = 0x1F1E6...0x1F1FF

    /// The composed letters of Cyrillic (but `ё`), Arabic, the Indic scripts and hiragana.
    private static let compositions: [UInt64: UInt32] = {
        var pairs: [UInt64: UInt32] = [:]
        for range in [0x430...0x44F, 0x452...0x4FF, 0x622...0x6D3, 0x929...0xDDE, 0x304C...0x309E] {
            for scalar in range.compactMap(Unicode.Scalar.init) where scalar.properties.isAlphabetic {
                let parts = String(scalar).decomposedStringWithCanonicalMapping.unicodeScalars.map(\.value)
                guard parts.count > 1, let mark = parts.last else { continue }
                let letter = parts.count == 2 ? parts[0] : pairs[UInt64(parts[0]) << 32 | UInt64(parts[1])]
                if let letter { pairs[UInt64(letter) << 32 | UInt64(mark)] = scalar.value }
            }
        }
        return pairs
    }()

    /// Letters that Unicode does not decompose, and the many apostrophes.
    private static let replacements: [Unicode.Scalar: String] = [
        "æ": "ae", "œ": "oe", "þ": "th", "ð": "d", "đ": "d", "ɖ": "d", "ø": "o", "ł": "l", "ħ": "h",
        "ŧ": "t", "ƀ": "b", "ǥ": "g", "ɨ": "i", "ʉ": "u", "ƶ": "z", "ⱥ": "a", "ȼ": "c", "ɇ": "e",
        "ɉ": "j", "ɍ": "r", "ɏ": "y", "ƚ": "l", "ŀ": "l",
        "‘": "'", "’": "'", "‛": "'", "ʼ": "'", "ʻ": "'", "´": "'", "\u{1FFD}": "'",
    ]

    /// What version 2 added: quotes, dashes, and the letters that Arabic and Persian keyboards type differently.
    private static let laterReplacements: [Unicode.Scalar: Unicode.Scalar] = [
        "“": "\"", "”": "\"", "„": "\"", "‟": "\"", "″": "\"", "\u{5F4}": "\"", "‚": "'", "′": "'",
        "\u{5F3}": "'",
        "\u{2010}": "-", "\u{2012}": "-", "\u{2013}": "-", "\u{2014}": "-", "\u{2015}": "-", "\u{2212}": "-",
        "\u{58A}": "-", "\u{5BE}": "-", "\u{671}": "\u{627}", "\u{6CC}": "\u{64A}", "\u{649}": "\u{64A}",
        "\u{6A9}": "\u{643}",
    ]

    private static func pieces(of scalar: Unicode.Scalar, version: Int) -> [Piece] {
        guard version > 1 else { return firstPieces(of: scalar) }
        if flagHalves.contains(scalar.value) { return [Piece(scalar: scalar.value, role: .mark)] }
        return firstPieces(of: laterReplacements[scalar] ?? scalar).map { piece in
            guard let letter = Unicode.Scalar(piece.scalar) else { return piece }
            if letter.properties.numericType == .decimal, let digit = letter.properties.numericValue {
                return Piece(scalar: 0x30 + UInt32(digit), role: .letter)
            }
            return laterReplacements[letter].map { Piece(scalar: $0.value, role: .letter) } ?? piece
        }
    }

    /// Version 1, which stored text still uses. It must never change.
    private static func firstPieces(of scalar: Unicode.Scalar) -> [Piece] {
        // The Thai and Lao vowel AM would decompose into a different vowel.
        let isWhole = scalar.value == 0xE33 || scalar.value == 0xEB3 || replacements[scalar] != nil
        let text = isWhole ? String(scalar) : String(scalar).decomposedStringWithCompatibilityMapping
        return text.unicodeScalars.flatMap(pieces(ofDecomposed:))
    }

    private static func pieces(ofDecomposed scalar: Unicode.Scalar) -> [Piece] {
        let properties = scalar.properties
        if properties.isWhitespace || properties.generalCategory == .control {
            return [Piece(scalar: 0x20, role: .space)]
        }
        if properties.isDefaultIgnorableCodePoint { return [] }
        let isMark = [.nonspacingMark, .spacingMark].contains(properties.generalCategory)
        switch scalar.value {
        case 0x300...0x36F: return [Piece(scalar: scalar.value, role: .accent)]
        case 0x591...0x5C7 where isMark, 0x640, 0x64B...0x652, 0x670: return []
        case 0x30A1...0x30F6, 0x30FD...0x30FE: return [Piece(scalar: scalar.value - 0x60, role: .letter)]
        case _ where isMark, 0x1161...0x11C2: return [Piece(scalar: scalar.value, role: .mark)]
        default:
            // Going through upper case makes ß ss, ς σ and ı i.
            return String(scalar).lowercased().uppercased().lowercased().unicodeScalars
                .flatMap { (replacements[$0] ?? String($0)).unicodeScalars }
                .map { Piece(scalar: $0.value, role: .letter) }
        }
    }
}
