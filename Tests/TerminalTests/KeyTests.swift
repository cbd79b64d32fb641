import Testing
import TokenSearch
import TokenSearchExamples

@testable import TokqTerminal

@MainActor
struct KeyTests {
    private let twoTokens = "country:Japan population:>1000000 "

    @Test func tabTakesTheTopSuggestionAndShiftTabHighlightsTheNext() async {
        let screen = await Driver.towns()
        await screen.type("ja")
        #expect(screen.words[1].hasPrefix("country: Japan 3 country: Jamaica 1"))
        await screen.type(Press.shiftTab + "\t")
        #expect(screen.field == "❯ [country: Jamaica] 1 of 7")
    }

    @Test func tabTakesAWayOut() async {
        let screen = await Driver.towns()
        await screen.type("hamburk")
        #expect(screen.words.contains("No results"))
        #expect(screen.words.contains("Did you mean hamburg? 1 ← Tab"))
        await screen.type("\t")
        #expect(screen.highlightedRow == "Hamburg Germany 1,845,229")
    }

    @Test func returnTakesAWayOutThatTheArrowsWentTo() async {
        let screen = await Driver.towns()
        await screen.type("country:Japan hamburg" + Press.down + "\r")
        #expect(screen.outcome == nil)
        #expect(screen.field == "❯ [country: Japan] 3 of 7")
    }

    @Test func betweenWordsAWayOutComesBeforeTheSuggestions() async {
        let screen = await Driver.towns()
        await screen.type("population:many \t")
        #expect(screen.field == "❯ Search test 7 of 7")
    }

    @Test func oneFrameIsAskedForAtTheStartHoweverMuchHappensBeforeItIsDrawn() async {
        let screen = await Driver.towns()
        await screen.type("burst")
        #expect(screen.drawCount == 1)
    }

    @Test func returnPicksWhatIsHighlightedEvenWithATermHalfTyped() async {
        let screen = await Driver.towns()
        await screen.type("country:jap" + Press.down + "\r")
        #expect(screen.outcome == .picked(Town.samples[2], query: "country:jap*"))
    }

    @Test func returnWithNoMatchLeavesWithNothing() async {
        let screen = await Driver.towns()
        await screen.type("zzzz\r")
        #expect(screen.outcome == .all([], query: "zzzz"))
    }

    @Test func theHighlightStopsAtBothEndsAndGoesBackToTheTopAfterAnEdit() async {
        let screen = await Driver.towns()
        await screen.type(Press.up)
        #expect(screen.highlightedRow == "Tokyo Japan 9,733,276")
        await screen.type(Press.pageDown + Press.down)
        #expect(screen.highlightedRow == "Bern Switzerland 121,631")
        await screen.type("germany")
        #expect(screen.highlightedRow == "Berlin Germany 3,426,354")
    }

    @Test func pagingLoadsMoreAndKeepsItsPlaceThroughAResize() async {
        let screen = await Driver.towns(Town.many)
        await screen.type(String(repeating: Press.pageDown, count: 20) + Press.pageUp)
        #expect(screen.highlightedRow == "town 323 Odd 323")
        screen.controller.resize(to: Size(width: 160, height: 50))
        await screen.type("\r")
        #expect(screen.outcome == .picked(Town.many[323], query: ""))
    }

    @Test(arguments: [nil, 3, 150]) func controlOGivesAllMatchesUpToTheLimit(limit: Int?) async {
        let screen = await Driver.towns(Town.many) { $0.limit = limit }
        await screen.type("odd" + Press.control("O"))
        let odd = Town.many.filter { $0.country == "Odd" }
        #expect(screen.outcome == .all(Array(odd.prefix(limit ?? .max)), query: "odd"))
    }

    @Test func tokenKeysActOnTheSelectedTokenOrElseTheLast() async {
        let screen = await Driver.towns()
        await screen.type(twoTokens + Press.control("T"))
        #expect(screen.field == "❯ [country: Japan] [not population: >1M] 1 of 7")
        await screen.type(Press.left + Press.left + Press.control("R"))
        #expect(screen.field == "❯ [not population: >1M] country:Japan 1 of 7")
        await screen.type(Press.control("_") + Press.control("_") + Press.control("Y"))
        #expect(screen.field == "❯ [country: Japan] [not population: >1M] 1 of 7")
    }

    @Test func altArrowsMoveASelectedTokenOrElseTheCaretByWords() async {
        let screen = await Driver.towns()
        await screen.type(twoTokens + Press.left + Press.altLeft)
        #expect(screen.session.tokens.map(\.field) == ["population", "country"])
        #expect(screen.session.selectedTokens.map(\.field) == ["population"])
        await screen.type(Press.control("E") + "ab cd " + Press.altLeft + "x")
        #expect(screen.session.text == "ab xcd ")
    }

    @Test(arguments: [Press.control("V"), Press.paste("kind:Documents")])
    func aCutTokenComesBackWithItsPayload(paste: String) async {
        let screen = await Driver.example(FileItem.samples, FileItem.schema, FileItem.configuration) {
            $0.tokenDetail = { $0.payload(as: FileItem.Folder.self)?.path }
        }
        await screen.type(Press.control("X"))
        #expect(screen.copied == ["kind:Documents"])
        #expect(screen.session.tokens.count == 2)
        await screen.type(paste + Press.left)
        #expect(screen.message == "Documents → ~/Documents")
    }

    @Test func lockedTokensStayAndTheScreenSaysWhy() async {
        let screen = await Driver.towns()
        await screen.type(
            twoTokens + Press.control("B") + Press.control("U") + Press.backspace + Press.backspace)
        #expect(screen.session.tokens.count == 2)
        #expect(screen.message == "Tokens are locked; Ctrl-B unlocks them")
    }

    @Test func inSubmitModeReturnFirstSubmits() async {
        let screen = await Driver.example(Recipe.samples, Recipe.schema, Recipe.configuration)
        await screen.type("tomato" + Press.control("S"))
        #expect(screen.field == "❯ tomato Enter to search")
        #expect(screen.words[3].contains("○ All ● Recipes ○ Ingredients"))
        await screen.type("\r")
        #expect(screen.outcome == nil)
        await screen.type(Press.control("O"))
        #expect(screen.outcome == .all([Recipe.samples[0]], query: "tomato"))
    }

    @Test func theFiltersTickValuesAndEscapeOnlyClosesThem() async {
        let screen = await Driver.towns(size: Size(width: 50, height: 24))
        await screen.type(Press.control("F") + Press.down + " ")
        #expect(screen.words.contains { $0.hasPrefix("✓ Germany █") })
        await screen.type(Press.escape)
        #expect(screen.outcome == nil)
        #expect(screen.field == "❯ [country: Germany] 2 of 7")
        #expect(screen.highlightedRow == "Berlin Germany 3,426,354")
    }

    @Test func theHighlightFollowsATickedValueWhenTheListReorders() async {
        let screen = await Driver.example(Recipe.samples, Recipe.schema, Recipe.configuration)
        await screen.type(Press.control("F"))
        let rice = screen.session.filterValues.firstIndex { $0.value == "rice" } ?? 0
        await screen.type(String(repeating: Press.down, count: rice) + " ")
        #expect(screen.session.tokens.map(\.query) == ["ingredient:rice"])
        #expect(screen.controller.view.filter != rice)
        await screen.type(" ")
        #expect(screen.session.tokens.isEmpty)
    }

    @Test func helpFitsTheStandardScreenAndEscapeOnlyClosesIt() async {
        let screen = await Driver.towns()
        await screen.type(Press.control("G"))
        let help = HelpPage.lines(width: 80, theme: screen.theme).map(\.text)
        #expect(help.allSatisfy(screen.lines.contains))
        await screen.type(Press.escape)
        #expect(screen.highlightedRow != nil)
        await screen.type(Press.escape)
        #expect(screen.outcome == .cancelled(query: ""))
    }
}
