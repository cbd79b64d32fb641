import Testing
import TokenSearchTestSupport

@testable import TokenSearch

/// Text that arrives at once takes shortcuts. Typing it key by key takes none, and is their plain twin.
@MainActor struct LongPasteTests {
    private func expectSameAsKeyByKey(_ text: String, triggers: SearchTriggers) {
        let sessions = (0..<2).map { _ in
            field {
                $0.triggers = triggers
                $0.knownWords = ["ice", "ice cream", "w3 w4 w5"]
                $0.mode = .onSubmit
            }
        }
        var atOnce = sessions[0].model.editor
        var byKey = sessions[1].model.editor
        atOnce.update(.typed(text))
        for key in text { byKey.update(.typed(String(key))) }
        #expect(atOnce.state == byKey.state, "\(text.prefix(300))")
    }

    @Test(arguments: 0..<54) func aLongTextGivesWhatTypingItGives(seed: Int) {
        var random = Seeded(seed)
        let rare = [
            "OR", "NOT", "(", "x)", "\"a", "b\"", "name:\"c", "-w1", "ice", "cream", "w3 w4 w5", "",
            "delta:x",
        ]
        let rarity = [6, 40, 400][seed % 3]
        let listness = [1, 3, 30][seed / 3 % 3]
        let pieces = (0..<60).map { _ in
            let common =
                random.below(listness + 1) == 0 ? "delta:\(random.below(40))" : "w\(random.below(40))"
            let word = random.below(rarity) == 0 ? rare[random.below(rare.count)] : common
            return word + (random.below(listness) == 0 ? [",", ", "][random.below(2)] : " ")
        }
        let triggers: [SearchTriggers] = [
            .standard, [.standard, .separator], [.standard, .separator, .knownWord],
        ]
        expectSameAsKeyByKey(pieces.joined(), triggers: triggers[seed / 9 % 3])
    }

    @Test func aListPastTheLimitKeepsTheRestAsText() {
        let session = field { $0.triggers = .separator }
        session.send(.pasted((0..<1100).map { "w\($0)" }.joined(separator: ",")))
        #expect(session.tokens.count == Parser.maximumTerms)
        #expect(session.text == (1000..<1100).map { "w\($0)" }.joined(separator: ","))
    }
}
