extension String {
    /// Where `patterns` match, as ranges of whole characters in order, with neighbours joined.
    func ranges(matching patterns: [TextPattern], transliterating: Bool = false) -> [Range<Index>] {
        guard !patterns.isEmpty else { return [] }
        var normalizer = TextNormalizer()
        var folded: [UInt8] = []
        let isAligned = withBytes { normalizer.append($0, to: &folded) }
        let hits = Self.hits(of: patterns, in: folded)
        let origins = isAligned || hits.isEmpty ? [] : originsOfFoldedBytes(count: folded.count)
        var ranges = hits.map { hit in
            characters(
                holding: isAligned
                    ? hit : origins[hit.lowerBound].lowerBound..<origins[hit.upperBound - 1].upperBound)
        }
        if patterns.contains(where: { $0.kind == .alternative }), utf8.contains(where: { $0 >= 0x80 }) {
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
        if patterns.count > 1 { hits.sort { $0.lowerBound < $1.lowerBound } }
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

    /// The whole characters that hold some bytes.
    private func characters(holding bytes: Range<Int>) -> Range<Index> {
        func boundary(from offset: Int, by step: Int) -> Index {
            var index = utf8.index(startIndex, offsetBy: offset)
            // Two printable ASCII bytes are never one character, and telling that of others is slow.
            while index != startIndex, index != endIndex,
                utf8[index] &- 0x20 > 0x5E || utf8[utf8.index(before: index)] >= 0x80,
                index.samePosition(in: self) == nil
            {
                index = utf8.index(index, offsetBy: step)
            }
            return index
        }
        return boundary(from: bytes.lowerBound, by: -1)..<boundary(from: bytes.upperBound, by: 1)
    }

    /// For each byte of the folded text, the bytes of this string that it came from.
    private func originsOfFoldedBytes(count: Int) -> [Range<Int>] {
        var origins: [Range<Int>] = []
        origins.reserveCapacity(count)
        var normalizer = TextNormalizer()
        var folded: [UInt8] = []
        folded.reserveCapacity(count)
        withBytes { source in
            normalizer.append(source, to: &folded) { offset, origin in
                // An offset that was written before means a mark was composed with its letter.
                if offset < origins.count { origins.removeLast(origins.count - offset) }
                while origins.count < offset { origins.append(origins.last ?? origin) }
                origins.append(origin)
            }
        }
        while origins.count < count { origins.append(origins.last ?? 0..<0) }
        return origins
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
