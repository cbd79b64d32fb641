import Testing

@testable import TokqTerminal

@MainActor
struct SlowServerTests {
    private let server = Gate(isOpen: true)

    private func stalledScreen() async -> Driver<Town> {
        let screen = await Driver.towns(behind: server)
        await server.set(open: false)
        return screen
    }

    @Test func keysTypedAheadActOnTheAnswerToWhatCameBeforeThem() async {
        let screen = await stalledScreen()
        screen.send("germ\tham\r")
        #expect(screen.field == "❯ germham 7 of 7")
        await server.set(open: true)
        await screen.wait { screen.outcome != nil }
        #expect(screen.outcome == .picked(Town.samples[3], query: "country:Germany ham"))
    }

    @Test(arguments: [Press.escape, Press.control("C")], ["\t", "\r", Press.control("O")])
    func leavingNeverWaits(leave: String, waiting: String) async {
        let screen = await stalledScreen()
        screen.send("ber" + waiting + leave)
        #expect(screen.outcome == .cancelled(query: "ber"))
    }

    @Test func editsGoOnWithoutTheKeysThatGotNoAnswer() async {
        let screen = await stalledScreen()
        screen.send("berl\t" + Press.backspace + "n\r")
        await screen.timers.set(open: true)
        await screen.wait { screen.session.text == "bern" }
        #expect(screen.message.hasPrefix("No answer yet"))
        await server.set(open: true)
        await screen.type()
        #expect(screen.outcome == nil)
        #expect(screen.field == "❯ bern 1 of 7")
    }

    @Test func aSlowSearchSaysSoAndKeepsTheLastRows() async {
        let screen = await stalledScreen()
        screen.send("b")
        #expect(screen.field == "❯ b 7 of 7")
        await screen.timers.set(open: true)
        await screen.wait { screen.field == "❯ b searching…" }
        #expect(screen.highlightedRow == "Tokyo Japan 9,733,276")
    }

    @Test(arguments: ["\r", Press.control("O")])
    func afterAFailureNoStaleRowIsPrintedAndTheKeyTriesAgain(key: String) async {
        let screen = await Driver.towns(behind: server)
        await server.set(open: true, refuses: true)
        await screen.type("bern" + key)
        #expect(screen.outcome == nil)
        #expect(screen.message == "✗ the server is down")
        #expect(screen.words.last?.contains("Enter try again") == true)
        await server.set(open: true)
        await screen.type(key)
        #expect(screen.outcome == nil)
        #expect(screen.highlightedRow == "Bern Switzerland 121,631")
    }
}
