import Testing
import TokenSearchTestSupport

@testable import TokenSearch

/// Each quick way to an answer, against the plain one.
@Suite struct FastPathTests {
    @Test func sortedKeysFindWhatAScanFinds() {
        var random = Seeded(1)
        for _ in 0..<200 {
            let limit = random.pick([4, 300, 1 << 24, 1 << 32])
            let keys = Set(random.several(0...400) { UInt32($0.oneIn(50) ? limit - 1 : $0.below(limit)) })
                .sorted()
            let sorted = SortedKeys(keys)
            for _ in 0..<40 {
                let ends = random.several(2...2) {
                    keys.isEmpty || $0.oneIn(2) ? UInt32($0.below(limit)) : $0.pick(keys)
                }
                let range = min(ends[0], ends[1])...(random.oneIn(9) ? .max : max(ends[0], ends[1]))
                #expect(Array(keys[sorted.positions(in: range)]) == keys.filter(range.contains))
            }
        }
    }

    @Test func theTypoTableAgreesWithTheWholeMatrix() {
        var random = Seeded(2)
        let letters = "aeioyghkcpfwtsñбао".unicodeScalars.map(\.value)
        var near = 0
        for _ in 0..<6000 {
            let typed = random.several(1...9) { $0.pick(letters) }
            var word = typed
            for _ in 0..<random.below(4) {
                let place = random.below(word.count)
                switch random.below(5) {
                case 0: word[place] = random.pick(letters)
                case 1: word.insert(random.pick(letters), at: place + random.below(2))
                case 2: word.insert(word[place], at: place)
                case 3 where place > 0: word.swapAt(place - 1, place)
                default: if word.count > 1 { word.remove(at: place) }
                }
            }
            let limit = random.below(30)
            let distance = TypoCosts.plainDistance(from: typed, to: word)
            #expect(
                TypoCosts.distance(from: typed, to: word, limit: limit)
                    == (distance <= limit ? distance : nil))
            if (1...limit + 1).contains(distance) { near += 1 }
        }
        #expect(near > 1000)
    }

    /// Words of few letters split in many ways. The copies share what their postings remember, and are edited apart.
    @Test(arguments: [0, Int.max])
    func aTextColumnFindsWhatReadingFinds(longValueLength: Int) {
        var random = Seeded(3)
        func word(_ random: inout Seeded, _ lengths: ClosedRange<Int>) -> String {
            random.several(lengths) { $0.pick(["a", "b", "c", "d", "e", "s", "1", "р"]) }.joined()
        }
        func text(_ random: inout Seeded) -> [UInt8] {
            TextNormalizer.fold(
                random.several(0...40) { word(&$0, 1...4) + $0.pick([" ", " ", "-", ". "]) }.joined())
        }
        let texts = (0..<600).map { _ in text(&random) }
        var values = ByteStrings()
        for text in texts { text.withUnsafeBufferPointer { values.append($0) } }
        var tuning = Tuning.small()
        (tuning.indexesWords, tuning.longValueLength) = (true, longValueLength)
        var column = TextColumn(values)
        column.refresh(tuning)
        var copies = [(column: column, texts: texts), (column: column, texts: texts)]
        var found = 0
        for _ in 0..<320 {
            let letters = TextNormalizer.fold(word(&random, 2...6))
            let source = random.pick(texts)
            let phrase = String(String(utf8: source).dropFirst(random.below(40)).prefix(3 + random.below(12)))
            var pattern =
                random.oneIn(8)
                ? TextPattern(anyOf: ["", "s", "ed"].map { letters + $0.utf8 })
                : TextPattern(
                    bytes: letters, place: .wordStart,
                    kind: random.pick([.literal, .joined, .split, .punctuated]),
                    endsWord: random.oneIn(2))
            if random.oneIn(4), let literal = TextPattern(phrase, random.pick([.wordStart, .anywhere])) {
                pattern = literal
            }
            for copy in [0, 1, 0] {
                let (row, edited) = (random.below(60), text(&random))
                copies[copy].column.set(edited, at: row)
                copies[copy].texts[row] = edited
                let share = random.pick([1, 1, 3])
                let rows = texts.indices.filter { _ in random.oneIn(share) }
                var matches: [Int] = []
                copies[copy].column.rows(matching: pattern, among: RowSet(sorted: rows.map(UInt16.init)))
                    .visit { matches.append($0) }
                #expect(
                    matches == rows.filter { pattern.bestPlace(in: copies[copy].texts[$0]) != nil },
                    "\(pattern)")
                found += matches.count
            }
        }
        #expect(found > 1000)
    }

    @Test func aCacheKeepsWhatIsInUseAndForgetsTheRest() {
        let cache = Cache<Int, Int>(capacity: 4)
        for key in 0..<100 {
            cache.set(key, for: key)
            #expect(cache[0] == 0)
        }
        #expect(cache[1] == nil)
    }

    @Test func aChangeToACopyOfTheEnvironmentLeavesTheOriginal() {
        let original = SearchEnvironment()
        var copy = original
        copy.strings[.noResults] = "Nothing"
        #expect(copy.strings[.noResults] == "Nothing" && original.strings[.noResults] != "Nothing")
    }

    @Test func aLongValueKeepsOtherSpellingsOnlyOfTheWordsThatHaveSome() {
        let note = "Notes " + String(repeating: "request ", count: 60) + "from Frau Müller today"
        #expect(String(utf8: AlternativeSpellings.of(note, transliterating: false)) == "notes mueller")
        let results = SearchIndex([Thing(id: 1, name: note)], schema: Thing.schema.forgiving()).search(
            "mueller")
        #expect(results.count == 1 && results.correction == nil)
        #expect(results.highlights(in: note).map { note[$0] } == ["Müller"])
    }

    @Test func highlightsKeepTheirPlaceAmongRunsThatFoldInDifferentWays() {
        var random = Seeded(4)
        let fillers = ["plain words go on", " ", "  ", "\n", "é", "e\u{301}", "ß", "ＡＢ", "東京", "x"]
        for _ in 0..<500 {
            let marks = random.several(1...3) {
                $0.pick(["quiz", "QUIZ", "qüiz", "qu\u{308}iz", "quiz\u{30C}"])
            }
            let text =
                marks.map { random.several(1...5) { $0.pick(fillers) }.joined() + $0 }.joined()
                + random.pick(fillers)
            let pattern = TextPattern(bytes: Array("quiz".utf8), place: .anywhere)
            #expect(text.ranges(matching: [pattern]).map { String(text[$0]) } == marks)
        }
    }
}
