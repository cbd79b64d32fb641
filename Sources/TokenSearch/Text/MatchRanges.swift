extension String {
    /// Where `patterns` match, as ranges of whole characters in order, with neighbours joined.
    func ranges(matching patterns: [TextPattern], transliterating: Bool = false) -> [Range<Index>] {
        guard !patterns.isEmpty else { return [] }
        var ranges = withBytes { source -> [Range<Index>] in
            var normalizer = TextNormalizer()
            var folded: [UInt8] = []
            var origins: [TextNormalizer.Origin] = []
            if !normalizer.appendLetterForLetter(source, to: &folded) {
                normalizer.append(source, to: &folded) { origin in
                    // An offset that was written before means a mark was composed with its letter.
                    while origins.last?.offset ?? -1 >= origin.offset { origins.removeLast() }
                    origins.append(origin)
                }
            }
            return Self.hits(of: patterns, in: folded).map { hit in
                let start = origins.source(of: hit.lowerBound).lowerBound
                let end = origins.source(of: hit.upperBound - 1).upperBound
                return boundary(from: start, by: -1, in: source)..<boundary(from: end, by: 1, in: source)
            }
        }
        if patterns.contains(where: { $0.kind == .alternative }), withBytes({ $0.hasByte { $0 >= 0x80 } }) {
            ranges += words(
                speltAs: patterns.filter { $0.kind == .alternative }, transliterating: transliterating)
            ranges.sort { $0.lowerBound < $1.lowerBound }
        }
        return joined(ranges)
    }

    private static func hits(of patterns: [TextPattern], in folded: [UInt8]) -> [Range<Int>] {
        var hits: [Range<Int>] = []
        folded.withUnsafeBufferPointer { text in
            for pattern in patterns where pattern.kind != .alternative {
                pattern.withMatcher { matcher in
                    var position = 0
                    while let hit = matcher.find(in: text, 0..<text.count, from: position) {
                        position = hit.upperBound
                        hits.append(hit)
                    }
                }
            }
        }
        if hits.count > 1, patterns.count > 1 { hits.sort { $0.lowerBound < $1.lowerBound } }
        return hits
    }

    /// An alternative spelling has no letter-for-letter origin, so the whole word is marked.
    private func words(speltAs patterns: [TextPattern], transliterating: Bool) -> [Range<Index>] {
        split(whereSeparator: \.isWhitespace).filter { word in
            let spellings = AlternativeSpellings.of(String(word), transliterating: transliterating)
            return patterns.contains { $0.bestPlace(in: spellings) != nil }
        }
        .map { $0.startIndex..<$0.endIndex }
    }

    /// The nearest boundary between characters, from an offset into `source`, which has this string's bytes.
    private func boundary(from offset: Int, by step: Int, in source: Bytes) -> Index {
        var offset = offset
        // Two printable ASCII bytes are never one character, and telling that of others is slow.
        while offset > 0, offset < source.count, source[offset] &- 0x20 > 0x5E || source[offset - 1] >= 0x80,
            utf8.index(startIndex, offsetBy: offset).samePosition(in: self) == nil
        {
            offset += step
        }
        return utf8.index(startIndex, offsetBy: offset)
    }

    private func joined(_ ranges: [Range<Index>]) -> [Range<Index>] {
        guard ranges.count > 1 else { return ranges }
        return ranges.reduce(into: []) { joined, range in
            guard let last = joined.last, range.lowerBound <= last.upperBound else {
                return joined.append(range)
            }
            joined[joined.count - 1] = last.lowerBound..<Swift.max(last.upperBound, range.upperBound)
        }
    }
}

extension [TextNormalizer.Origin] {
    /// The source bytes that gave one folded byte. Without origins, each byte has kept its offset.
    fileprivate func source(of offset: Int) -> Range<Int> {
        guard !isEmpty else { return offset..<offset + 1 }
        var range = indices
        while range.count > 1 {
            let middle = (range.lowerBound + range.upperBound) / 2
            range = self[middle].offset <= offset ? middle..<range.upperBound : range.lowerBound..<middle
        }
        let origin = self[range.lowerBound]
        guard origin.isRun else { return origin.source }
        let byte = Swift.min(origin.source.lowerBound + offset - origin.offset, origin.source.upperBound - 1)
        return byte..<byte + 1
    }
}
