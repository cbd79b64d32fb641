extension String {
    /// Where `patterns` match, as ranges of whole characters in order, with neighbours joined.
    func ranges(matching patterns: [TextPattern], transliterating: Bool = false) -> [Range<Index>] {
        guard !patterns.isEmpty else { return [] }
        var ranges: [Range<Index>] = []
        withBytes { source in
            TextNormalizer.withFolded(source) { text, origins in
                for pattern in patterns where pattern.kind != .alternative {
                    pattern.withMatcher { matcher in
                        var position = 0
                        while let hit = matcher.find(in: text, 0..<text.count, from: position) {
                            position = hit.upperBound
                            let start = boundary(
                                from: origins.source(of: hit.lowerBound).lowerBound, by: -1, in: source)
                            let end = boundary(
                                from: origins.source(of: position - 1).upperBound, by: 1, in: source)
                            ranges.append(start..<end)
                        }
                    }
                }
            }
            if patterns.contains(where: { $0.kind == .alternative }), source.hasByte(where: { $0 >= 0x80 }) {
                ranges += words(
                    speltAs: patterns.filter { $0.kind == .alternative }, in: source,
                    transliterating: transliterating)
            }
        }
        return joined(ranges)
    }

    /// An alternative spelling has no letter-for-letter origin, so the whole word is marked.
    private func words(speltAs patterns: [TextPattern], in source: Bytes, transliterating: Bool) -> [Range<
        Index
    >] {
        let runs = source.split { $0 <= 0x20 }.filter { Bytes(rebasing: $0).hasByte { $0 >= 0x80 } }.map {
            self[
                boundary(
                    from: $0.startIndex, by: -1, in: source)..<boundary(from: $0.endIndex, by: 1, in: source)]
        }
        return runs.flatMap { $0.split(whereSeparator: \.isWhitespace) }.filter { word in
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
        guard
            ranges.indices.dropFirst().contains(where: { ranges[$0].lowerBound <= ranges[$0 - 1].upperBound })
        else { return ranges }
        return ranges.sorted { $0.lowerBound < $1.lowerBound }.reduce(into: []) { joined, range in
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
