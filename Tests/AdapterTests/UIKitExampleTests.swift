#if canImport(UIKit) && !canImport(Darwin)
import Testing
import TokenSearchExamples
import TokenSearchUIKit
import UIKit

@MainActor
struct UIKitExampleTests {
    @Test func moviesListsItsGenresAfterTheMarker() async {
        let screen = await Screen(Movie.samples, Movie.schema, Movie.configuration)
        await screen.type("#")
        #expect(screen.field.shownSuggestions.contains("genre: Action (0)"))
        await screen.pick("genre: Sci-Fi (5)")
        await screen.type("Incept")
        #expect(screen.field.drawn == "[Sci-Fi]Incept")
        #expect(screen.results.map(\.title) == ["Inception"])
        #expect(screen.field.tokens[0].drawn.icon?.name == "theatermasks")
        #expect(screen.field.tokens[0].drawn.icon?.tint == .systemPurple)

        await screen.type(" #")
        #expect(screen.field.shownSuggestions.count == 4)
        #expect(!screen.field.shownSuggestions.contains { $0.contains("Sci-Fi") })
    }

    @Test func mealsMakesTokensOfPresetsKnownWordsAndCommas() async {
        let screen = await Screen(Meal.samples, Meal.schema, Meal.configuration)
        screen.field.becomeFirstResponder()
        await screen.pick("4+ star review")
        await screen.pick("On sale")
        await screen.type("beef spicy,")
        #expect(screen.field.drawn == "[4+ stars][Sale][Beef][spicy]")
        #expect(screen.results.map(\.name) == ["Spicy Beef Noodles"])
    }

    @Test func recipesWaitsForReturnFollowsTheScopeAndResetsOnCancel() async {
        let screen = await Screen(Recipe.samples, Recipe.schema, Recipe.configuration)
        #expect(screen.bar.scopeButtonTitles == ["All", "Recipes", "Ingredients"])
        #expect(!screen.bar.showsScopeBar)
        await screen.type("cuisine:french onion")
        #expect(screen.bar.showsScopeBar)
        #expect(screen.results.count == Recipe.samples.count)

        screen.field.userPressesReturn()
        await screen.settle()
        #expect(Set(screen.results.map(\.name)) == ["Onion Soup", "Tomato Soup"])
        screen.bar.userChoosesScope(1)
        await screen.settle()
        #expect(screen.results.map(\.name) == ["Onion Soup"])

        screen.bar.userTapsCancel()
        await screen.settle()
        #expect(screen.field.drawn == "")
        #expect(screen.bar.selectedScopeButtonIndex == 0 && !screen.bar.showsScopeBar)
        #expect(screen.results.count == Recipe.samples.count)

        screen.field.becomeFirstResponder()
        await screen.pick(
            screen.session.suggestions.first?.suggestions.first { $0.kind == .recent }?.label ?? "-")
        #expect(screen.field.drawn.lowercased() == "[french]onion")
    }

    @Test func filesRunsThroughTheBridgeAndGivesItsPayloadsBack() async throws {
        let session = englishSession(FileItem.samples, FileItem.schema, FileItem.configuration)
        let navigation = UINavigationController()
        let screen = UIViewController()
        let wrapper = UIViewController()
        let host = SearchControllerHost()
        host.bind(to: session, suggestions: .hidden)
        navigation.addChild(screen)
        screen.addChild(wrapper)
        wrapper.addChild(host)
        host.didMove(toParent: wrapper)

        let field = try #require(screen.navigationItem.searchController?.searchBar.searchTextField)
        let paths = field.tokens.map { $0.searchToken?.payload(as: FileItem.Folder.self)?.path }
        #expect(paths == ["~/Movies", "~/Music", "~/Documents"])
        session.send(.insertedToken(FileItem.token("Pictures", icon: "photo"), at: 1))
        session.send(.removedToken(session.tokens[2].id))
        field.userTypes("holiday")
        await drain(session)
        #expect(field.drawn == "[Movies][Pictures][Documents]holiday")
        #expect(Set(session.results.map(\.kind)) == ["Movies", "Pictures", "Documents"])

        let writes = field.writes
        host.bind(to: session, suggestions: .hidden)
        #expect(field.writes == writes && field.shownSuggestions == [])
        host.detach()
        #expect(screen.navigationItem.searchController == nil)
        withExtendedLifetime(navigation) {}
    }

    @Test func plansMakesTokensOfTwoLettersAndGivesSections() async {
        let screen = await Screen(Plan.samples, Plan.schema, Plan.configuration)
        await screen.type("butr")
        #expect(screen.field.drawn == "[Business][Travel]")
        let snapshot = screen.session.snapshot(\.title)
        #expect(snapshot.sectionIdentifiers.map(\.title) == ["Business", "Travel"])
        #expect(snapshot.itemIdentifiers(inSection: snapshot.sectionIdentifiers[1]).first == "宿泊")

        await screen.type("会")
        #expect(screen.session.snapshot().itemIdentifiers.map(\.title) == ["会議"])
    }

    @Test func aSnapshotNeverRepeatsAnIdentifier() async {
        let screen = await Screen(Plan.samples + Plan.samples, Plan.schema, Plan.configuration)
        #expect(screen.session.snapshot().itemIdentifiers == Plan.samples)
    }

    @Test func aStyleColoursTheFieldAndEachIcon() async {
        let screen = await Screen(Plan.samples, Plan.schema, Plan.configuration)
        await screen.type("butr")
        screen.binding.style = SearchFieldStyle(
            backgroundColor: .systemYellow, textColor: .systemBrown,
            font: .preferredFont(forTextStyle: .headline), tokenBackgroundColor: .systemGray,
            iconColor: { $0.shortLabel == "Travel" ? .systemPink : nil })
        let field = screen.field
        #expect([field.backgroundColor, field.textColor] == [.systemYellow, .systemBrown])
        #expect(field.font == .preferredFont(forTextStyle: .headline))
        #expect(field.tokenBackgroundColor == .systemGray)
        #expect(field.tokens.map(\.drawn.icon?.tint) == [.systemBlue, .systemPink])
        await screen.settle()
    }
}
#endif
