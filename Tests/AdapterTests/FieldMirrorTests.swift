import Testing
import TokenSearchExamples
import TokenSearchFieldSupport

@testable import TokenSearchSwiftUI

/// SwiftUI's field: it edits a text of its own, and takes the binding's only when told to draw again.
@MainActor
private final class Field<Record: Sendable> {
    let session: SearchSession<Record>
    private(set) var mirror: FieldMirror!
    private(set) var text = ""
    private(set) var needsDrawing = false
    private var queue: [@MainActor () -> Void] = []

    init(_ records: [Record], _ schema: SearchSchema<Record>, _ configuration: SearchConfiguration) async {
        session = englishSession(records, schema, configuration)
        mirror = FieldMirror(
            session, nextTurn: { [unowned self] in queue.append($0) },
            onWriteBack: { [unowned self] in needsDrawing = true })
        mirror.picksOnSubmit = false
        await session.settled()
    }

    var drawn: String { mirror.tokens.map { "[\($0.shortLabel)]" }.joined() + text }

    func set(_ new: String) {
        text = new
        mirror.text = new
    }

    func type(_ keys: String) { for key in keys { set(text + String(key)) } }

    func turn(draws: Bool = true) {
        while !queue.isEmpty { queue.removeFirst()() }
        guard draws, needsDrawing else { return }
        text = mirror.text
        needsDrawing = false
    }

    func suggestion(_ label: String) async throws -> SearchSuggestion {
        await session.settled()
        return try #require(session.allSuggestions.first { $0.label == label })
    }
}

@MainActor
struct FieldMirrorTests {
    private func meals() async -> Field<Meal> { await Field(Meal.samples, Meal.schema, Meal.configuration) }
    private func recipes() async -> Field<Recipe> {
        await Field(Recipe.samples, Recipe.schema, Recipe.configuration)
    }

    @Test func plainTextIsNeverWrittenBack() async {
        let field = await meals()
        field.type("spicy s")
        field.turn(draws: false)
        #expect(field.session.text == "spicy s" && !field.needsDrawing)
    }

    @Test func textThatBecameATokenIsWrittenBackOnTheNextTurn() async {
        let field = await meals()
        field.type("beef ")
        #expect(field.session.text == "" && field.session.tokens.count == 1)
        #expect(field.mirror.text == "beef " && field.mirror.tokens == [])
        field.turn()
        #expect(field.drawn == "[Beef]")
    }

    @Test func keysTypedBeforeTheWriteBackAreKept() async {
        let field = await meals()
        field.type("beef spicy,no")
        field.turn()
        #expect(field.drawn == "[Beef][spicy]no")
    }

    @Test func aKeyTypedBetweenTheWriteBackAndTheDrawingIsKept() async {
        let field = await meals()
        field.type("spicy,")
        field.turn(draws: false)
        field.type("n")
        field.turn()
        #expect(field.drawn == "[spicy]n")
    }

    @Test(arguments: [false, true])
    func textThatBecameATokenIsNotTypedAgainWithTheNextKey(afterWriteBack: Bool) async {
        let field = await Field(Plan.samples, Plan.schema, Plan.configuration)
        field.type("bu")
        if afterWriteBack { field.turn(draws: false) }
        field.type("会")
        field.turn()
        #expect(field.drawn == "[Business]会")
    }

    @Test func backspaceBeforeTheWriteBackBringsNoTextBack() async {
        let field = await meals()
        field.type("beef ")
        field.set("beef")
        field.turn()
        #expect(field.drawn == "[Beef]")
    }

    @Test func aTokenIsMadeInTheMiddleOfTheText() async {
        let field = await meals()
        field.set("beefstew")
        field.set("beef stew")
        field.set("beef xstew")
        field.turn()
        #expect(field.drawn == "[Beef]xstew")
    }

    @Test(arguments: 0..<64)
    func theOutcomeDoesNotDependOnWhenTheRunLoopTurns(pattern: Int) async {
        let field = await meals()
        for (index, key) in "hot beef rating:>4 a,b,,tofu st".enumerated() {
            field.type(String(key))
            if pattern >> (index % 5) & 1 == 1 { field.turn(draws: pattern < 32 || index % 2 == 0) }
        }
        field.turn()
        let plain = await meals()
        for key in "hot beef rating:>4 a,b,,tofu st" { plain.session.send(.typed(String(key))) }
        #expect(field.session.tokens == plain.session.tokens)
        #expect(field.text == plain.session.text)
    }

    @Test func aDeletedTokenGoesAndAPinnedOneComesBack() async {
        let field = await Field(FileItem.samples, FileItem.schema, FileItem.configuration)
        field.session.send(.pinnedToken(field.session.tokens[0].id))
        field.mirror.tokens.removeLast()
        #expect(field.session.tokens.count == 2)
        field.mirror.tokens = []
        #expect(field.mirror.tokens == [])
        field.turn()
        #expect(field.drawn == "[Movies]")
    }

    @Test func deletingATokenKeepsOneThatIsNotShownYet() async {
        let field = await meals()
        field.type("tofu ")
        field.turn()
        field.type("beef ")
        field.mirror.tokens = []
        field.turn()
        #expect(field.drawn == "[Beef]")
    }

    @Test(arguments: [false, true])
    func aCompletionPicksItsSuggestionKeepsOtherTextAndDoesNotSubmit(picksOnSubmit: Bool) async throws {
        let field = await recipes()
        field.mirror.picksOnSubmit = picksOnSubmit
        field.type("rice ital")
        field.set(field.mirror.completion(for: try await field.suggestion("cuisine: Italian")))
        field.mirror.submit()
        field.turn()
        #expect(field.drawn == "[Italian]rice " && field.session.recents == [])
        field.mirror.submit()
        #expect(field.session.recents.count == 1)
    }

    @Test func aCompletionReadsAsItsLabelAndNeverAsAQuery() async throws {
        let field = await meals()
        field.type("4+")
        let completion = field.mirror.completion(for: try await field.suggestion("4+ star review"))
        #expect(String(completion.unicodeScalars.filter(\.isASCII)) == "4+ star review")
    }

    @Test func aHighlightedCompletionIsNotPickedUnlessTypingGoesOnFromIt() async throws {
        let field = await recipes()
        field.mirror.picksOnSubmit = true
        field.type("rice ital")
        let completion = field.mirror.completion(for: try await field.suggestion("cuisine: Italian"))
        field.set(completion)
        field.turn()
        #expect(field.mirror.text == completion && field.session.text == "rice ital")
        field.set("rice ital")
        field.turn()
        #expect(field.drawn == "rice ital" && field.session.tokens == [])

        field.set(completion)
        field.type("x")
        field.turn()
        #expect(field.drawn == "[Italian]rice x")
    }

    @Test(arguments: [false, true])
    func aTokenCompletionKeepsOtherTextWhetherTheSystemClearsBeforeOrAfter(clearsFirst: Bool) async throws {
        let field = await recipes()
        field.type("rice ital")
        let token = try #require(try await field.suggestion("cuisine: Italian").token)
        if clearsFirst { field.set("") }
        field.mirror.tokens.append(token)
        field.set("")
        field.turn()
        #expect(field.drawn == "[Italian]rice " && field.session.text == "rice ")
    }

    @Test(arguments: ["", "x"])
    func clearingTheTextWhileTokensAreOfferedClearsIt(nextKeys: String) async throws {
        let field = await recipes()
        field.type("rice ital")
        _ = try await field.suggestion("cuisine: Italian")
        field.set("")
        field.type(nextKeys)
        field.turn()
        #expect(field.drawn == nextKeys && field.session.text == nextKeys)
    }

    @Test func typingASuggestionsTextByHandPicksNothing() async throws {
        let field = await recipes()
        field.type("cuisine:Italia")
        await field.session.settled()
        try #require(
            field.session.suggestions.flatMap(\.suggestions).contains { $0.text == "cuisine:Italian" })
        field.type("n")
        field.turn()
        #expect(field.drawn == "cuisine:Italian")
    }

    @Test func aCompletionThatIsNoLongerOfferedEntersItsText() async {
        let field = await recipes()
        field.set("soup\u{2063}")
        field.turn()
        #expect(field.drawn == "soup")
    }

    @Test func losingTheFocusOnAMacKeepsTheQuery() async {
        let field = await recipes()
        field.type("soup")
        field.mirror.setFocusedOrDismiss(false)
        #expect(field.session.text == "soup" && field.session.isPresented && !field.session.isFocused)
        field.set("")
        field.mirror.setFocusedOrDismiss(false)
        #expect(!field.session.isPresented)
    }

    @Test func anEditableTokenIsNegatedAndGivenAnotherValue() async throws {
        let session = englishSession(Movie.samples, Movie.schema, Movie.configuration)
        session.countsFacets = true
        session.send(.enteredQuery("genre:drama"))
        func choose(_ label: String) async throws {
            await session.settled()
            session.send(
                try #require(session.choices(for: session.tokens[0]).first { $0.label == label }?.action))
        }
        let id = session.tokens[0].id
        try await choose("Comedy")
        #expect(session.tokens.map(\.shortLabel) == ["Comedy"] && session.tokens[0].id == id)
        try await choose("Exclude")
        #expect(session.tokens[0].isNegated)
        #expect(
            session.choices(for: session.tokens[0]).filter { $0.action == nil }.map(\.label) == ["Exclude"])
    }
}
