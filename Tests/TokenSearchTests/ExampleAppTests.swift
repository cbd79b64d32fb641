import Testing
import TokenSearch
import TokenSearchExamples

@MainActor @Suite struct ExampleAppTests {
    @Test func movies() async throws {
        let app = SearchSession(Movie.samples, schema: Movie.schema, configuration: Movie.configuration)
        await app.typeAndWait("sci")
        #expect(app.suggestions.isEmpty)
        app.send(.cleared)
        await app.typeAndWait("#")
        #expect(
            app.offered.compactMap(\.token?.shortLabel).sorted() == [
                "Action", "Comedy", "Drama", "Family", "Sci-Fi",
            ])
        #expect(app.offered.filter(\.isEmpty).map(\.text) == ["genre:Action"])
        try await app.pick("Sci-Fi")
        await app.typeAndWait("Incept")
        #expect(app.shown == "[Sci-Fi] Incept" && app.results.map(\.title) == ["Inception"])
        app.send(.pressedDeleteWord)
        await app.typeAndWait("#")
        #expect(app.offered.count == 4 && !app.offered.contains { $0.text == "genre:Sci-Fi" })
        try await app.pick("Comedy")
        #expect(app.results.records == Movie.samples.filter { $0.genre == .sciFi || $0.genre == .comedy })
        app.send(.removedToken(app.tokens[0].id))
        await app.typeAndWait("#sc")
        #expect(app.offered.map(\.text) == ["genre:Sci-Fi"])
    }

    @Test func meals() async throws {
        let app = SearchSession(Meal.samples, schema: Meal.schema, configuration: Meal.configuration)
        try await app.pick("4+ star review")
        try await app.pick("On sale")
        #expect(
            app.tokens.map(\.icon) == ["star.fill", "tag.fill"] && app.tokens.map(\.color) == [.yellow, .red])
        #expect(app.results.map(\.name) == ["Spicy Beef Noodles", "Falafel Pita", "Capital Chicken"])
        await app.typeAndWait("beef spicy,")
        #expect(
            app.shown == "[4+ stars] [Sale] [Beef] [spicy] "
                && app.results.map(\.name) == ["Spicy Beef Noodles"])
    }

    @Test func recipes() async throws {
        let app = SearchSession(Recipe.samples, schema: Recipe.schema, configuration: Recipe.configuration)
        await app.typeAndWait("fren")
        try await app.pick("French")
        await app.typeAndWait("onion")
        #expect(app.results.total == Recipe.samples.count && app.showsScopes)
        app.send(.pressedReturn)
        await app.settled()
        #expect(app.results.map(\.name).sorted() == ["Onion Soup", "Tomato Soup"])
        app.scope = app.configuration.scopes[1]
        await app.settled()
        #expect(app.results.map(\.name) == ["Onion Soup"])
        app.dismiss()
        await app.settled()
        #expect(
            app.shown == "" && app.scope?.label == "All" && !app.isFocused && !app.isPresented
                && app.status == .idle)
        #expect(app.offered.first?.label == "French onion")
    }

    @Test func files() async {
        let app = SearchSession(
            FileItem.samples, schema: FileItem.schema, configuration: FileItem.configuration)
        app.send(.insertedToken(FileItem.token("Pictures", icon: "photo"), at: 1))
        app.send(.removedToken(app.tokens[2].id))
        await app.typeAndWait("holiday")
        #expect(
            app.tokens.map { $0.payload(as: FileItem.Folder.self)?.path } == [
                "~/Movies", "~/Pictures", "~/Documents",
            ])
        #expect(app.results.map(\.kind).sorted() == ["Documents", "Movies", "Pictures"])
    }

    @Test func plans() async throws {
        let app = SearchSession(Plan.samples, schema: Plan.schema, configuration: Plan.configuration)
        await app.typeAndWait("butrsh")
        #expect(app.shown == "[Business] [Travel] [Shopping] ")
        #expect(
            app.sections.map { "\($0.title) \($0.records.count)" } == [
                "Business 5", "Travel 4", "Shopping 4",
            ])
        await app.typeAndWait("会")
        #expect(app.results.map(\.title) == ["会議"])
        let clipping = try #require(app.copy(app.tokens[1]))
        [.cleared, .pasted(clipping.json)].forEach(app.send)
        app.configuration.allowsDeletingTokens = false
        [.pressedBackspace, .pressedBackspace].forEach(app.send)
        #expect(app.shown == "[Travel] " && app.tokens[0].color == .green)
    }
}
