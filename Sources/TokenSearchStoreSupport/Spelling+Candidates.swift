import TokenSearch

extension Spelling {
    /// The words of a folded value whose length lets them be near a misspelt one, for a store to index.
    package static func candidates(in folded: [UInt8]) -> [String] {
        String(utf8: folded).unicodeScalars.split { Words.isSeparator($0.value) }
            .filter { (3...66).contains($0.count) }.map { String($0) }
    }
}
