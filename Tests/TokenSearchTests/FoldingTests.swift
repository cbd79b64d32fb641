import Foundation
import Testing
import TokenSearchTestSupport

@testable import TokenSearch

@Suite struct FoldingTests {
    @Test(arguments: [
        ("Straße ẞ", "strasse ss"), ("İIıi", "iiii"), ("ΟΔΌΣ οδός", "οδοσ οδοσ"), ("Łódź", "lodz"),
        ("Søren", "soren"),
        ("Tiếng Việt", "tieng viet"), ("Đà Nẵng", "da nang"), ("Ærø Œuvre", "aero oeuvre"), ("Ёлка", "елка"),
        ("שָׁלוֹם", "שלום"), ("مُحَمَّد", "محمد"), ("ＡＢＣ１", "abc1"), ("ｽｰﾊﾟｰ", "すーぱー"), ("スーパー", "すーぱー"), ("ﬁ", "fi"),
        ("Ocean’s", "ocean's"), ("  a \t\u{3000}\u{A0}b\n", "a b"), ("co\u{AD}op", "coop"), ("a\0b", "a b"),
        ("\u{301}", ""), ("27” „a“ 5″", "27\" \"a\" 5\""), ("1914–1918 a\u{2011}b −5", "1914-1918 a-b -5"),
        ("צ׳יפס צה״ל", "צ'יפס צה\"ל"), ("أحمد إبن آمن", "احمد ابن امن"), ("کتاب فارسی", "كتاب فارسي"),
        ("٢٠٢٣ ۴ ५ ๖", "2023 4 5 6"),
    ])
    func spellingsThatPeopleTakeForTheSameFoldAlike(text: String, folded: String) {
        #expect(TextNormalizer.fold(text) == Array(folded.utf8))
    }

    @Test(arguments: [("は", "ば"), ("は", "ぱ"), ("и", "й"), ("하", "한"), ("का", "कि"), ("กา", "กำ"), ("กิ", "กี")])
    func marksThatMakeAnotherLetterAreKept(one: String, other: String) {
        for other in [other, other.decomposedStringWithCanonicalMapping] {
            #expect(other.ranges(matching: [TextPattern(one, .anywhere)!]).isEmpty)
        }
    }

    @Test func aFlagDoesNotMatchTheHalvesOfTwoOthers() {
        let spain = TextPattern("🇪🇸", .anywhere)!
        #expect(!spain.matches("🇩🇪🇸🇪") && spain.matches("🇩🇪🇪🇸"))
    }

    @Test func theFirstFoldingStaysAsStoredTextHasIt() {
        for text in ["1914–1918", "27”", "أحمد", "کتاب", "٢٠٢٣", "🇪🇸"] {
            #expect(TextNormalizer.fold(text, version: 1) == Array(text.utf8))
        }
    }

    @Test func highlightsKeepToTheNamedField() {
        let results = SearchIndex(Thing.few, schema: Thing.schema).search("name:she ed -ab OR x")
        func marked(_ field: String?) -> [Substring] {
            results.highlights(in: "ab shed", field: field).map { "ab shed"[$0] }
        }
        #expect(marked("name") == ["shed"] && marked(nil) == ["shed"] && marked("owner") == ["ed"])
        #expect(marked("note") == [] && marked("unknown") == [])
    }

    @Test func everyLetterFoldsAsItsDecompositionDoesAndOnlyOnce() {
        for scalar in (0x20...0x33FF).compactMap(Unicode.Scalar.init)
            + (0xAC00...0xAD00).compactMap(Unicode.Scalar.init)
        {
            let text = "x\(scalar)"
            #expect(
                TextNormalizer.fold(text) == TextNormalizer.fold(text.decomposedStringWithCanonicalMapping),
                "\(scalar.value)"
            )
            #expect(TextNormalizer.fold(text) == TextNormalizer.fold(text.folded), "\(scalar.value)")
        }
    }

    @Test func thePlainPathAgreesWithTheGeneralOne() {
        var random = Seeded(1)
        for _ in 0..<3000 {
            let bytes = random.several(0...6) { random -> [UInt8] in
                // Long enough to be folded eight bytes at a time.
                if random.oneIn(3) {
                    return random.several(0...40) { UInt8($0.oneIn(9) ? 32 : 32 + $0.below(95)) }
                }
                if random.oneIn(3) {
                    return Array((Unicode.Scalar(random.below(random.pick([0x500, 0x5000]))) ?? " ").utf8)
                }
                return [random.oneIn(4) ? 32 : UInt8(random.below(random.oneIn(9) ? 256 : 128))]
            }.flatMap { $0 }
            var (folder, fast, general) = (TextNormalizer(), [UInt8](), [UInt8]())
            bytes.withUnsafeBufferPointer {
                folder.append($0, to: &fast)
                folder.append($0, to: &general) { _ in }
            }
            #expect(fast == general)
            // Full-width letters fold as ASCII ones do, but one at a time.
            let wide = bytes.flatMap { byte in
                (0x21...0x7E).contains(byte) ? Words.text(of: [UInt32(byte) + 0xFEE0]) : [byte]
            }
            var single: [UInt8] = []
            wide.withUnsafeBufferPointer { folder.append($0, to: &single) }
            #expect(fast == single)
        }
    }

    @Test func theVectorSearchAgreesWithAPlainOne() {
        var random = Seeded(2)
        for _ in 0..<5000 {
            let text = random.several(0...70) { UInt8($0.below(3)) }
            let needle = random.several(1...5) { UInt8($0.below(3)) }
            let start = random.below(text.count + 1)
            let end = start + random.below(text.count - start + 1)
            let found = text.withUnsafeBufferPointer { text in
                needle.withUnsafeBufferPointer { text.find($0, from: start, to: end) }
            }
            #expect(found == (start..<end).first { text[$0..<end].starts(with: needle) })
        }
    }

    @Test(arguments: [
        ("Star Wars", "ar", ["ar", "ar"]), ("Straße", "ss", ["ß"]), ("Straße", "as", ["aß"]),
        ("Cafe\u{301} au", "cafe", ["Cafe\u{301}"]),
        ("ｽｰﾊﾟｰ", "ぱ", ["ﾊﾟ"]), ("  New   York", "w y", ["w   Y"]), ("👩‍👩‍👧 x", "👧", ["👩‍👩‍👧"]),
        ("aaaa", "aa", ["aaaa"]),
    ])
    func highlightsAreWholeCharactersOfTheOriginal(text: String, needle: String, parts: [String]) {
        #expect(text.ranges(matching: [TextPattern(needle, .anywhere)!]).map { String(text[$0]) } == parts)
    }

    @Test func aLongRunOfMarksFoldsToItsLetter() {
        let text = "e" + String(repeating: "\u{301}", count: 200_000) + "x"
        #expect(text.folded == "ex")
        #expect(text.ranges(matching: [TextPattern("ex", .anywhere)!]) == [text.startIndex..<text.endIndex])
    }

    @Test(arguments: [
        ("depto", "depot"), ("depor", "depot"), ("dxpxt", nil), ("dap", nil), ("wraehuose", "warehouse"),
    ])
    func anExactSearchOffersTheNearestWord(typed: String, nearest: String?) {
        let index = SearchIndex(
            ["depot shed", "warehouse-shed"], schema: SearchSchema<String>(fields: [.text("name", { $0 })]))
        let results = index.search(typed)
        #expect(results.isEmpty)
        #expect(results.waysOut.map(\.query).first { !$0.isEmpty } == nearest)
    }
}
