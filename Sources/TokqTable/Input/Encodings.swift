extension Storage {
    /// The same text as valid UTF-8: this storage itself when it already is, else a converted copy.
    func asUTF8(from encoding: String?, warnings: inout [String]) throws(TableError) -> Storage {
        if encoding == nil, let kind = bytes.binaryKind {
            throw TableError("this is \(kind), not a text file with CSV, TSV, JSON or JSON Lines")
        }
        let name = (encoding ?? bytes.evidentEncoding)?.lowercased().filter { $0 != "-" && $0 != "_" }
        switch name {
        case "utf16le": return try decodingUTF16(isBigEndian: false)
        case "utf16be": return try decodingUTF16(isBigEndian: true)
        case "utf16": return try decodingUTF16(isBigEndian: bytes.evidentEncoding == "UTF-16BE")
        case "windows1252", "cp1252": return try decodingWindows1252(keepingUTF8: false)
        case nil, "utf8":
            guard let offset = bytes.firstInvalidUTF8() else { return self }
            let line = bytes.line(at: offset)
            guard name == nil else { throw TableError("this is not valid UTF-8", line: line) }
            warnings.append(
                "line \(line) is not UTF-8 and was read as Windows-1252; --encoding names another encoding")
            return try decodingWindows1252(keepingUTF8: true)
        default:
            let source = encoding ?? bytes.evidentEncoding ?? ""
            let copy = Storage()
            guard try copy.append(bytes, convertingFrom: source) else { throw copy.invalid(source) }
            return copy
        }
    }

    private func invalid(_ encoding: String) -> TableError {
        TableError(
            "this is not valid \(encoding); --encoding names another encoding",
            line: bytes.line(at: bytes.count))
    }

    private func decodingUTF16(isBigEndian: Bool) throws(TableError) -> Storage {
        let source = bytes
        let (high, low) = isBigEndian ? (0, 1) : (1, 0)
        var units = (0..<source.count / 2).lazy
            .map { UInt16(source[2 * $0 + high]) << 8 | UInt16(source[2 * $0 + low]) }.makeIterator()
        var decoder = UTF16()
        let copy = Storage()
        while true {
            switch decoder.decode(&units) {
            case .scalarValue(let scalar): try copy.append(scalar)
            case .emptyInput where source.count.isMultiple(of: 2): return copy
            case .emptyInput, .error: throw copy.invalid("UTF-16")
            }
        }
    }

    /// - Parameter keepingUTF8: Leaves lines that are valid UTF-8 alone, for files that were joined.
    private func decodingWindows1252(keepingUTF8: Bool) throws(TableError) -> Storage {
        let from0x80 = Array("€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8D}Ž\u{8F}\u{90}‘’“”•–—˜™š›œ\u{9D}žŸ".unicodeScalars)
        let copy = Storage()
        var start = 0
        while start < bytes.count {
            let line = bytes.part(from: start, to: bytes.nextLine(from: start))
            start += line.count
            if keepingUTF8, line.firstInvalidUTF8(in: line.indices) == nil {
                try copy.append(line)
                continue
            }
            for byte in line {
                try copy.append((0x80..<0xA0).contains(byte) ? from0x80[Int(byte) - 0x80] : .init(byte))
            }
        }
        return copy
    }
}

extension Bytes {
    /// What the first bytes say the file is, if it is something that people mistake for a table of text.
    fileprivate var binaryKind: String? {
        let signatures: [([UInt8], String)] = [
            ([0x50, 0x4B, 0x03, 0x04], "a zip archive or a workbook (export it as CSV)"),
            ([0xD0, 0xCF, 0x11, 0xE0], "an Excel workbook (export it as CSV)"),
            ([0x1F, 0x8B], "a gzip archive (pipe it through gunzip)"),
            (Array("SQLite format 3\0".utf8), "an SQLite database (--store searches one that tokq made)"),
            (Array("PAR1\u{15}".utf8), "a Parquet file"),
            (Array("%PDF-".utf8), "a PDF document"),
        ]
        if let match = signatures.first(where: { starts(with: $0.0) }) { return match.1 }
        // A few control bytes are data. Many are not, unless they are the halves of wide characters.
        let head = part(to: 1024)
        let controls = head.count { $0 < .space && !$0.isWhiteSpace && $0 != 0x1B && $0 != 0 }
        let isBinary = controls > 32 || (head.count >= 16 && head.prefix(16).count { $0 == 0 } >= 8)
        return isBinary && evidentEncoding == nil ? "binary data" : nil
    }

    /// The encoding that a byte-order mark or the zeros in the first characters give away.
    fileprivate var evidentEncoding: String? {
        if starts(with: [0xFF, 0xFE, 0, 0]) { return "UTF-32LE" }
        if starts(with: [0, 0, 0xFE, 0xFF]) { return "UTF-32BE" }
        if starts(with: [0xFF, 0xFE]) { return "UTF-16LE" }
        if starts(with: [0xFE, 0xFF]) { return "UTF-16BE" }
        let pairs = Swift.min(count / 2, 256)
        let even = (0..<pairs).count { self[2 * $0] == 0 }
        let odd = (0..<pairs).count { self[2 * $0 + 1] == 0 }
        guard Swift.max(even, odd) > pairs / 4 + 1, Swift.min(even, odd) <= pairs / 16 else { return nil }
        return odd > even ? "UTF-16LE" : "UTF-16BE"
    }

    func firstInvalidUTF8(chunkSize: Int = 1 << 22) -> Int? {
        // A chunk starts on a lead byte, or on a continuation byte that no sequence can reach.
        let starts = stride(from: 0, to: count, by: chunkSize).map { start in
            start == 0 ? 0 : (start..<start + 3).first { self[$0] & 0xC0 != 0x80 } ?? start + 3
        }
        let chunks = zip(starts, starts.dropFirst() + [count]).map { $0..<Swift.max($0, $1) }
        return chunks.parallelMap { firstInvalidUTF8(in: $0) }.lazy.compactMap { $0 }.first
    }

    fileprivate func firstInvalidUTF8(in range: Range<Int>) -> Int? {
        let highBits: UInt64 = 0x8080_8080_8080_8080
        var index = range.lowerBound
        while index < range.upperBound {
            while (word(at: index) | word(at: index &+ 8)) & highBits == 0, index < range.upperBound {
                index &+= 16
            }
            guard index < range.upperBound else { break }
            let word = word(at: index)
            let asciiCount = (word & highBits).trailingZeroBitCount &>> 3
            if asciiCount > 0 {
                index &+= asciiCount
                continue
            }
            let (lead, second) = (UInt8(truncatingIfNeeded: word), UInt8(truncatingIfNeeded: word &>> 8))
            if word & 0xC0E0 == 0x80C0, lead >= 0xC2 {
                index &+= 2
            } else if word & 0xC0_C0F0 == 0x80_80E0, lead != (second < 0xA0 ? 0xE0 : 0xED) {
                index &+= 3
            } else if word & 0xC0C0_C0F8 == 0x8080_80F0, lead <= 0xF4, lead != (second < 0x90 ? 0xF0 : 0xF4) {
                index &+= 4
            } else {
                return index
            }
        }
        return nil
    }
}
