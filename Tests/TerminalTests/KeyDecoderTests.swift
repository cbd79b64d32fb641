import Testing
import TokenSearchTestSupport

@testable import TokqTerminal

struct KeyDecoderTests {
    private func keys(_ chunks: [UInt8]...) -> [Key] {
        var decoder = KeyDecoder()
        return chunks.flatMap { decoder.feed($0) + decoder.pause() }
    }

    private static let spellings: [(String, Key)] = [
        ("a", .text("a")), ("é", .text("é")), ("会", .text("会")), ("🎌", .text("🎌")), ("\t", .tab),
        ("\r", .enter), ("\n", .enter), ("\u{7F}", .backspace), ("\u{08}", .backspace),
        ("\u{01}", .control("A")), ("\u{1F}", .control("_")), ("\u{1B}", .escape), ("\u{1B}[Z", .shiftTab),
        ("\u{1B}[A", .move(.up)), ("\u{1B}OB", .move(.down)), ("\u{1B}[1;2D", .move(.left, .shift)),
        ("\u{1B}[1;5C", .move(.right, .word)), ("\u{1B}\u{1B}[D", .move(.left, .word)),
        ("\u{1B}b", .move(.left, .word)), ("\u{1B}[H", .move(.home)), ("\u{1B}[1~", .move(.home)),
        ("\u{1B}[8~", .move(.end)), ("\u{1B}[3~", .delete), ("\u{1B}[6~", .move(.pageDown)),
        ("\u{1B}OP", .function(1)), ("\u{1B}[[A", .function(1)), ("\u{1B}\u{7F}", .altBackspace),
        ("\u{1B}OQ", .function(2)), ("\u{1B}[14~", .function(4)), ("\u{1B}t", .alt("t")),
    ]

    @Test(arguments: spellings) func readsAKeyAsTerminalsSpellIt(bytes: String, key: Key) {
        #expect(keys(Array(bytes.utf8)) == [key])
    }

    @Test func escapeIsAKeyOnlyOnceNothingFollows() {
        var decoder = KeyDecoder()
        #expect(decoder.feed([0x1B]) == [])
        #expect(decoder.feed("[A".utf8) == [.move(.up)])
        #expect(keys([0x1B], Array("[".utf8)) == [.escape, .text("[")])
    }

    @Test(arguments: [
        "\u{1B}[<0;3;4M", "\u{1B}[I", "\u{1B}[99999999999999999999~", "\u{1B}5", "\u{9B}", "\u{1B}[",
    ])
    func dropsWhatItDoesNotKnowAndGoesOn(bytes: String) {
        #expect(keys(Array(bytes.utf8), [0x61]) == [.text("a")])
    }

    @Test func dropsBrokenUTF8ButNotTheKeyAfterIt() {
        #expect(keys([0xE4, 0xBC, 0x61, 0xFF, 0xED, 0xA0, 0x80, 0xC3, 0x03]) == [.text("a"), .control("C")])
    }

    @Test func nothingInAPasteActsAsAKey() {
        let pasted = Press.paste("a\r\nb\r\t\u{03}\u{1B}[A") + "c"
        #expect(keys(Array(pasted.utf8)) == [.paste("a\nb\n\t\u{03}\u{1B}[A"), .text("c")])
    }

    @Test func aHugePasteIsCutAndStillEnds() {
        let pasted = Press.paste(String(repeating: "x", count: KeyDecoder.longestPaste + 1000)) + "\r"
        #expect(
            keys(Array(pasted.utf8)) == [
                .paste(String(repeating: "x", count: KeyDecoder.longestPaste)), .enter,
            ])
    }

    @Test func controlCLeavesAPasteThatNeverEnds() {
        #expect(keys(Array("\u{1B}[200~abc".utf8), [0x03]) == [.control("C")])
    }

    @Test func howBytesAreSplitMakesNoDifference() {
        let pieces = Self.spellings.map(\.0) + ["\u{1B}[200~", "\u{1B}[201~", "[", ";"]
        for seed in 0..<300 {
            var random = Seeded(seed)
            let bytes = (0...random.below(30)).flatMap { _ in
                random.below(4) == 0 ? [UInt8(random.below(256))] : Array(random.pick(pieces).utf8)
            }
            let cut = random.below(bytes.count)
            var decoder = KeyDecoder()
            #expect(
                decoder.feed(bytes[..<cut]) + decoder.feed(bytes[cut...]) + decoder.pause() == keys(bytes))
        }
    }
}
