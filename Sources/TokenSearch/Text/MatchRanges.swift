extension String {
    /// Where `patterns` match, as ranges of whole characters in order, with neighbours joined.
    func ranges(matching patterns: [TextPattern]) -> [Range<Index>] {
        guard !patterns.isEmpty else { return [] }
        var folded: [UInt8] = []
        // The source bytes behind each folded byte; left empty where folding moves nothing.
        var origins: [Range<Int>] = []
        withBytes { source in
            var normalizer = TextNormalizer()
            normalizer.append(source, to: &folded)
        }
        let hits = Self.hits(of: patterns, in: folded)
        guard !hits.isEmpty else { return [] }
        withBytes { source in
            guard !TextNormalizer.isPlain(source) else { return }
            var (normalizer, again) = (TextNormalizer(), [UInt8]())
            normalizer.append(source, to: &again) { offset, origin in
                // An offset that was written before means a mark was composed with its letter.
                if offset < origins.count { origins.removeLast(origins.count - offset) }
                origins += repeatElement(origins.last ?? origin, count: offset - origins.count)
                origins.append(origin)
            }
            origins += repeatElement(origins.last ?? 0..<0, count: folded.count - origins.count)
        }
        if origins.isEmpty { return joined(hits.map { utf8Index($0.lowerBound)..<utf8Index($0.upperBound) }) }

        var character = startIndex
        return joined(
            hits.map { hit in
                let start = utf8Index(origins[hit.lowerBound].lowerBound)
                let end = utf8Index(origins[hit.upperBound - 1].upperBound)
                while index(after: character) <= start { formIndex(after: &character) }
                var last = character
                while last < end { formIndex(after: &last) }
                return character..<last
            })
    }

    private static func hits(of patterns: [TextPattern], in folded: [UInt8]) -> [Range<Int>] {
        var hits: [Range<Int>] = []
        folded.withUnsafeBufferPointer { text in
            for pattern in patterns {
                pattern.bytes.withUnsafeBufferPointer { needle in
                    var position = 0
                    while let hit = pattern.place.find(needle, in: text, 0..<text.count, from: position) {
                        position = hit + needle.count
                        hits.append(hit..<position)
                    }
                }
            }
        }
        if patterns.count > 1 { hits.sort { $0.lowerBound < $1.lowerBound } }
        return hits
    }

    private func utf8Index(_ offset: Int) -> Index { utf8.index(startIndex, offsetBy: offset) }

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
