#if canImport(UIKit) && !canImport(Darwin)
import Testing
import TokenSearchExamples
import TokenSearchUIKit
import UIKit

@MainActor
struct UIKitEditingTests {
    private func meals() async -> Screen<Meal> { await Screen(Meal.samples, Meal.schema, Meal.configuration) }
    private func plans() async -> Screen<Plan> { await Screen(Plan.samples, Plan.schema, Plan.configuration) }

    // MARK: Typing

    @Test func typingInTheMiddleIsNeverWrittenBack() async {
        let screen = await meals()
        await screen.type("spcy")
        screen.field.userSelects(2..<2)
        await screen.type("i")
        #expect(screen.field.drawn == "spicy" && screen.field.positions == 3..<3)
        #expect(screen.field.writes == 0)
    }

    @Test func aTokenMadeInTheMiddleLeavesTheCaretThere() async {
        let screen = await meals()
        await screen.type("stew")
        screen.field.userSelects(0..<0)
        await screen.type("rating:>3 x")
        #expect(screen.field.text == "xstew" && screen.field.positions == 2..<2)
    }

    @Test func backspaceSelectsATokenAndThenDeletesIt() async {
        let screen = await meals()
        await screen.type("beef tofu ")
        screen.field.userPressesBackspace()
        #expect(screen.session.selectedTokens.map(\.shortLabel) == ["Tofu"])
        screen.field.userPressesBackspace()
        await screen.settle()
        #expect(screen.field.drawn == "[Beef]")
    }

    @Test func typingOverSelectedTokensKeepsThemAsUIKitDoes() async {
        let screen = await meals()
        await screen.type("beef stew")
        screen.field.userSelects(0..<5)
        await screen.type("x")
        #expect(screen.field.drawn == "[Beef]x")
    }

    @Test func theAppCanSelectAToken() async {
        let screen = await meals()
        await screen.type("beef tofu x")
        screen.session.send(.selected(0..<1))
        #expect(screen.field.positions == 0..<1)
    }

    @Test func aPinnedTokenSurvivesClearAndCancel() async {
        let screen = await meals()
        screen.session.send(.insertedToken(SearchToken("Mine", query: "tags:sale", isPinned: true)))
        await screen.type("beef x")
        screen.field.userTapsClear()
        await screen.settle()
        #expect(screen.field.drawn == "[Mine]")
        screen.bar.userTapsCancel()
        await screen.settle()
        #expect(screen.field.drawn == "[Mine]")

        screen.session.isFocused = true
        screen.session.dismiss()
        await screen.settle()
        #expect(screen.field.drawn == "[Mine]")
    }

    @Test func deletingAndCopyingCanBeForbidden() async {
        let screen = await plans()
        await screen.type("bu")
        screen.session.configuration.allowsDeletingTokens = false
        screen.session.configuration.allowsCopyingTokens = false
        #expect(!screen.field.allowsDeletingTokens && !screen.field.allowsCopyingTokens)
        screen.field.userTapsClear()
        await screen.settle()
        #expect(screen.field.drawn == "[Business]")
    }

    // MARK: Composition

    @Test func markedTextIsSearchedButBecomesATokenOnlyOnceCommitted() async {
        let screen = await plans()
        screen.field.userComposes("かい")
        await screen.settle()
        #expect(Set(screen.results.map(\.title)) == ["かいがい旅行", "かいもの"])
        screen.field.userComposes("bu")
        await screen.settle()
        #expect(screen.field.drawn == "bu" && screen.session.markedRange == 0..<2)

        screen.field.userPressesReturn()
        await screen.settle()
        #expect(screen.field.drawn == "[Business]")
        #expect(screen.session.recents == [])
    }

    @Test func aTokenFromTheAppWaitsForTheCompositionToEnd() async {
        let screen = await plans()
        screen.field.userComposes("かい")
        screen.session.send(.insertedToken(SearchToken(query: "category:travel")))
        screen.field.userComposes("かいが")
        await screen.settle()
        #expect(screen.field.drawn == "かいが")
        screen.field.userPressesReturn()
        await screen.settle()
        #expect(screen.field.drawn == "[Travel]かいが")
    }

    @Test func pickingASuggestionEndsAComposition() async {
        let screen = await plans()
        screen.field.userComposes("tra")
        await screen.settle()
        await screen.pick("category: Travel")
        #expect(screen.field.drawn == "[Travel]" && screen.field.markedTextRange == nil)
    }

    // MARK: The system's Undo

    @Test func undoBringsBackADeletedTokenWithItsPayload() async {
        let screen = await Screen(FileItem.samples, FileItem.schema, FileItem.configuration)
        screen.field.userSelects(2..<3)
        screen.field.userPressesBackspace()
        #expect(screen.session.tokens.count == 2)
        screen.field.undoManager?.undo()
        await screen.settle()
        #expect(screen.session.tokens.last?.payload(as: FileItem.Folder.self)?.path == "~/Documents")
    }

    @Test func undoTurnsAnAutomaticTokenBackIntoTextThatStays() async {
        let screen = await meals()
        await screen.type("beef ")
        screen.field.undoManager?.undo()
        await screen.settle()
        #expect(screen.field.drawn == "beef ")
        screen.field.undoManager?.redo()
        await screen.settle()
        #expect(screen.field.drawn == "[Beef]")

        for _ in 0..<2 { screen.field.undoManager?.undo() }
        screen.field.undoManager?.redo()
        await screen.settle()
        #expect(screen.field.drawn == "beef ")
        await screen.type("s")
        #expect(screen.field.drawn == "beef s")
    }

    // MARK: The clipboard

    @Test func copiedTokensPasteIntoAnotherFieldOnceEach() async {
        let source = await Screen(FileItem.samples, FileItem.schema, FileItem.configuration)
        source.session.send(.pinnedToken(source.session.tokens[0].id))
        source.field.userSelects(0..<2)
        let items = source.field.userCopies()
        #expect(items.map(\.plainText) == ["kind:Movies", "kind:Music"])

        let target = await Screen(FileItem.samples, FileItem.schema, SearchConfiguration())
        for _ in 0..<2 { await target.field.userPastes(items) }
        await target.settle()
        #expect(target.field.drawn == "[Movies][Music]")
        #expect(target.session.tokens[1].payload(as: FileItem.Folder.self)?.path == "~/Music")
        #expect(!target.session.tokens[0].isPinned)
    }

    @Test func aClippingOfTokensAndTextPastesWhole() async throws {
        let source = await meals()
        let target = await meals()
        await source.type("beef tofu ste")
        source.field.userSelects(0..<5)
        let json = try #require(source.session.copy()).json
        await target.field.userPastes([.holding([SearchClipping.typeIdentifier: json])])
        await target.settle()
        #expect(target.field.drawn == "[Beef][Tofu]ste")
    }

    @Test func aPastedListBecomesTokensInOneUndoStep() async {
        let screen = await meals()
        await screen.field.userPastes([.text("beef, spicy, beef, tofu")])
        await screen.settle()
        #expect(screen.field.drawn == "[Beef][spicy][Tofu]")
        screen.field.undoManager?.undo()
        await screen.settle()
        #expect(screen.field.drawn == "")
    }

    @Test func aDropLandsWhereItIsDropped() async {
        let screen = await meals()
        await screen.type("beef sy")
        await screen.field.userPastes([.text("pic")], at: 2)
        await screen.settle()
        #expect(screen.field.drawn == "[Beef]spicy")
    }

    @Test func aDamagedClippingPastesItsText() async {
        let screen = await meals()
        await screen.field.userPastes([
            .holding([SearchClipping.typeIdentifier: "{broken", "public.utf8-plain-text": "stew"])
        ])
        await screen.settle()
        #expect(screen.field.drawn == "stew")
    }

    // MARK: Anything

    @Test(arguments: 1...20)
    func theFieldAndTheSessionAgreeAfterAnyEdits(seed: Int) async {
        var state = UInt64(seed)
        func below(_ limit: Int) -> Int {
            state = state &* 6_364_136_223_846_793_005 &+ 1_442_695_040_888_963_407
            return Int(state >> 33) % limit
        }
        let screen = await meals()
        let words = ["beef ", "x,", "rating:>4 ", "ice ", "cream ", "é", "#", " OR "]
        for _ in 0..<40 {
            let field = screen.field
            let end = field.tokens.count + (field.text ?? "").utf16.count
            let isComposing = field.markedTextRange != nil
            switch below(13) {
            case 0: field.userComposes("かい")
            case 1: field.userPressesReturn()
            case 2 where !isComposing: field.userPressesBackspace()
            case 3 where !isComposing: field.userSelects(below(end + 1)..<end)
            case 4 where !isComposing: field.undoManager?.undo()
            case 5: _ = field.userPicks("")
            case 6: screen.session.send(.toggledToken(SearchToken(query: "tags:sale")))
            case 7: if below(3) == 0 { screen.bar.userTapsCancel() } else { screen.session.send(.undid) }
            case 8 where !isComposing:
                screen.bar.switchField()
                screen.field.userTypes("a")
            default: field.userTypes(words[below(words.count)])
            }
            await screen.settle()
        }
    }
}
#endif
