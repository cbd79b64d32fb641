import Foundation
import Testing
import TokenSearch
import TokenSearchExamples

@testable import TokqTerminal

@MainActor
struct MailScreenTests {
    private let mail = SearchLiveIndex(MailItem.samples, schema: MailItem.schema)
    private let f3 = "\u{1B}OR"
    private let f4 = "\u{1B}OS"

    private func open(width: Int = 100, _ configure: (inout SearchConfiguration) -> Void = { _ in }) async
        -> Driver<MailItem>
    {
        var configuration = MailItem.configuration
        configure(&configuration)
        let screen = Driver(
            mail, configuration: configuration, size: Size(width: width, height: 24),
            cell: { $1 == "subject" ? "#\($0.id)" : $1 == "body" ? $0.body : "" },
            setUp: { [mail] in
                $0.usesShortLabels = true
                $0.liveRecordCount = { mail.count }
            })
        await screen.type()
        return screen
    }

    private func deliver(_ numbers: Range<Int>, to screen: Driver<MailItem>) async throws {
        try await mail.upsert(numbers.map(MailItem.arriving))
        await screen.wait { screen.field.hasSuffix("of \(mail.count)") }
        await screen.type()
    }

    private func highlightedID(in screen: Driver<MailItem>) -> String? {
        screen.highlightedRow?.split(separator: " ").first.map(String.init)
    }

    @Test func namesakesAreToldApartInSuggestionsAndFacets() async {
        let screen = await open(width: 140)
        await screen.type("john smi")
        let suggestions = screen.words[1...2].joined(separator: " ")
        let facets = screen.words.compactMap { $0.split(separator: "│").last }.joined()
        for address in ["john@harbour.example", "j.smith@orchard.example"] {
            #expect(suggestions.contains("From: John Smith \(address)"))
            #expect(facets.contains("John Smith \(address.prefix(8))"))
        }
        await screen.type(Press.control("F"))
        #expect(screen.message == "John Smith j.smith@orchard.example")
    }

    @Test func aTokenGoesRoundItsFieldsAndSkipsOneThatIsTaken() async {
        let screen = await open()
        await screen.type("from:p2 ")
        for expected in ["To", "Cc", "From"] {
            await screen.type(f3)
            #expect(screen.field.hasPrefix("❯ [\(expected): Anna Berg] "))
        }
        await screen.type("to:p2 " + Press.left + Press.left + f3)
        #expect(screen.session.query.description == "cc:p2 to:p2")
        #expect(screen.session.selectedTokens.map(\.field) == ["cc"])
        await screen.type(Press.control("E") + "unread:yes " + f3)
        #expect(screen.message == "Unread has no other field")
    }

    @Test func theReadingOfAPhraseShowsAsTheChipsThatItMakes() async {
        let screen = await open()
        await screen.type("unread from anna")
        #expect(screen.words[1].hasPrefix("[Unread] [From: Anna Berg] 2"))
        await screen.type("\t")
        #expect(screen.field.hasPrefix("❯ [Unread] [From: Anna Berg] 2 of"))
    }

    @Test func aMatchDeepInAValueShowsAsASnippetWithMoreOfItBelow() async {
        let name =
            String(repeating: "hay ", count: 3000) + "a silver needle lies"
            + String(repeating: " hay", count: 99)
        let screen = await Driver.towns([Town(name: name, country: "X", population: 1)])
        await screen.type("needle")
        #expect(screen.highlightedRow?.hasPrefix("…hay ") == true)
        #expect(screen.highlightedRow?.contains("silver needle lies") == true)
        #expect(screen.message.hasPrefix("name …hay") && screen.message.contains("silver needle lies"))
        await screen.type(Press.control("U") + "hay")
        #expect(screen.highlightedRow?.hasPrefix("hay hay") == true)
    }

    @Test func eachSectionHasItsTotalAndOnlyTheLastLoadsByItself() async {
        let screen = await open { $0.sectionPageSize = 3 }
        #expect(
            Array(screen.words[5...10].map { $0.prefix(12) }).filter { !$0.contains("#") } == [
                "Contacts 7", "… 4 more", "Messages 200",
            ])
        await screen.type(String(repeating: Press.down, count: 3))
        #expect(screen.highlightedRow == "… 4 more")
        await screen.type("\r")
        #expect(
            screen.outcome == nil && highlightedID(in: screen) == "#-4" && screen.words.contains("… 1 more"))
    }

    @Test func pagingReachesTheEndOfTheLastSection() async {
        let screen = await open()
        await screen.type(String(repeating: Press.pageDown, count: 20))
        await screen.wait { highlightedID(in: screen) == "#199" }
    }

    @Test(arguments: [nil, 30])
    func printingAllGoesPastTheFirstPageOfEachSection(limit: Int?) async {
        let screen = Driver(
            mail, configuration: MailItem.configuration, size: Size(width: 80, height: 10),
            cell: { _, _ in "" }, setUp: { $0.limit = limit })
        await screen.type(Press.control("O"))
        #expect(screen.outcome == .all(Array(MailItem.samples.prefix(limit ?? .max)), query: ""))
    }

    @Test func theHighlightStaysOnItsMessageWhileOthersArrive() async throws {
        let screen = await open()
        await screen.type("kind:message " + Press.down)
        try await deliver(0..<2, to: screen)
        #expect(highlightedID(in: screen) == "#1" && screen.words.contains { $0.hasPrefix("#201") })
        #expect(screen.field.hasSuffix("202 of 209"))
        await screen.type("\r")
        #expect(screen.outcome == .picked(MailItem.samples[8], query: "kind:message"))
    }

    @Test func aScrolledListStandsStillWhileMessagesArrive() async throws {
        let screen = await open()
        await screen.type(String(repeating: Press.pageDown, count: 2) + Press.up)
        let rows = screen.lines[4...]
        try await deliver(0..<3, to: screen)
        #expect(screen.lines[4...] == rows)
    }

    @Test func highlightedSuggestionsAndFiltersKeepTheirValuesWhenCountsReorderThem() async throws {
        let screen = await open()
        await screen.type("mailbox:" + String(repeating: Press.shiftTab, count: 2))
        let highlighted = { screen.session.choices[screen.controller.view.choice].suggestion?.text }
        let before = highlighted()
        try await deliver(0..<5, to: screen)
        #expect(highlighted() == before && screen.controller.view.choice != 2)

        await screen.type(Press.control("Q") + Press.control("F") + Press.down)
        let sender = screen.message
        let others = (5..<40).filter { MailItem.arriving($0).sender?.searchID == "p5" }
        for number in others { try await deliver(number..<number + 1, to: screen) }
        #expect(screen.message == sender && screen.controller.view.filter != 1)
    }

    @Test func aSearchIsSavedRenamedOpenedAndRemoved() async {
        let screen = await open()
        await screen.type("from:p2 roof" + f4 + "Annx" + Press.backspace + "a\r")
        #expect(screen.message == "Saved as Anna" && screen.session.text == "roof")

        await screen.type(Press.control("Q") + f4 + Press.control("R") + "’s roof\r")
        #expect(screen.highlightedRow == "Anna’s roof From: Anna Berg roof")
        await screen.type("\r")
        #expect(screen.field.hasPrefix("❯ [From: Anna Berg] roof"))

        await screen.type(f4 + Press.down + Press.control("D"))
        #expect(
            screen.session.savedSearches == []
                && screen.message == "Removed Anna’s roof, which was from:p2 roof")
        await screen.type("name" + Press.escape)
        await screen.type(Press.escape)
        #expect(screen.session.savedSearches == [] && screen.outcome == nil && screen.frame.caret != nil)
    }

    @Test func aSearchThatCouldNotBeStoredSaysSo() async {
        let screen = await open {
            $0.savedSearchesStore = .file(URL(fileURLWithPath: "/dev/null/saved.json"))
        }
        await screen.type("roof" + f4 + "Roof\r")
        #expect(screen.message.hasPrefix("Saved searches in /dev/null/saved.json are not saved"))
    }
}
