#if canImport(UIKit) && !canImport(Darwin)
import Testing
import TokenSearchExamples
import TokenSearchUIKit
import UIKit

@MainActor
struct UIKitBindingTests {
    private func meals() -> SearchSession<Meal> {
        englishSession(Meal.samples, Meal.schema, Meal.configuration)
    }

    @Test func theAppsDelegatesStillGetTheirCalls() async {
        let app = AppDelegate()
        let screen = await Screen(Recipe.samples, Recipe.schema, Recipe.configuration, app: app)
        await screen.type("ital")
        await screen.pick("cuisine: Italian")
        await screen.field.userPastes([.text("rice")])
        screen.field.userPressesReturn()
        screen.bar.userChoosesScope(2)
        screen.bar.userTapsCancel()
        await screen.settle()
        #expect(
            app.calls == [
                "present", "selection", "update", "pick", "paste", "search", "scope", "cancel", "dismiss",
                "dismissed",
            ])
    }

    @Test func unbindingGivesTheDelegatesBackAndStopsTheSync() async {
        let app = AppDelegate()
        let screen = await Screen(
            Meal.samples, Meal.schema, Meal.configuration, suggestions: .chips, app: app)
        screen.binding.unbind()
        #expect(screen.field.delegate === app && screen.field.pasteDelegate === app)
        #expect(screen.bar.delegate === app && screen.controller.delegate === app)
        #expect(screen.controller.searchResultsUpdater === app && screen.field.inputAccessoryView == nil)
        screen.field.userTypes("a")
        screen.session.send(.typed("b"))
        #expect(screen.field.text == "a" && screen.session.text == "b")
    }

    @Test func bindingAgainReplacesTheFirstBinding() async {
        let app = AppDelegate()
        let other = meals()
        let screen = await Screen(Meal.samples, Meal.schema, Meal.configuration, app: app)
        let binding = screen.controller.bind(to: other)
        screen.field.userTypes("a")
        #expect(screen.session.text == "" && other.text == "a")
        binding.unbind()
        #expect(screen.field.delegate === app)
    }

    @Test func aDroppedBindingLeaksNothingAndLeavesAWorkingField() async {
        let app = AppDelegate()
        let controller = UISearchController(searchResultsController: nil)
        app.serve(controller)
        weak var weakSession: SearchSession<Meal>?
        do {
            let session = meals()
            let binding = controller.bind(to: session, suggestions: .chips)
            controller.searchBar.searchTextField.userTypes("x,")
            await drain(session)
            weakSession = session
            withExtendedLifetime(binding) {}
        }
        #expect(weakSession == nil)
        app.calls = []
        await controller.searchBar.searchTextField.userPastes([.text("a")])
        #expect(controller.searchBar.searchTextField.text == "a")
        #expect(app.calls == ["paste", "selection", "update"])
    }

    @Test func presentationAndFocusGoBothWays() async {
        let screen = await Screen(Meal.samples, Meal.schema, Meal.configuration)
        screen.session.isPresented = true
        #expect(screen.controller.isActive && !screen.field.isFirstResponder)
        screen.session.isFocused = true
        #expect(screen.field.isFirstResponder)
        screen.field.resignFirstResponder()
        #expect(screen.session.isPresented && !screen.session.isFocused)
        #expect(screen.field.shownSuggestions == [])
        await screen.type("beef a")
        screen.session.isPresented = false
        await screen.settle()
        #expect(!screen.controller.isActive && !screen.field.isFirstResponder && screen.field.drawn == "")
        screen.controller.isActive = true
        #expect(screen.session.isPresented)
    }

    @Test func aFocusThatComesWithThePresentationReachesTheSession() async {
        let app = AppDelegate()
        let screen = await Screen(Meal.samples, Meal.schema, Meal.configuration, app: app)
        app.focusesOnPresenting = true
        screen.session.isPresented = true
        await screen.settle()
        #expect(screen.session.isFocused)
    }

    @Test func aBareFieldSuggestsAndSubmitsUnlessItsDelegateRefuses() async {
        let session = meals()
        let field = UISearchTextField()
        let app = AppDelegate()
        field.delegate = app
        let binding = field.bind(to: session)
        field.userTypes("coup")
        await drain(session)
        #expect(field.userPicks("Coupon"))
        #expect(field.drawn == "[Coupon]" && field.placeholder == "Search")
        app.allowsReturn = false
        field.userPressesReturn()
        #expect(session.recents.isEmpty)
        app.allowsReturn = true
        field.userPressesReturn()
        #expect(session.recents.count == 1)
        binding.unbind()
    }

    @Test func aBareBarSubmitsOnceCancelsAndKeepsTheAppsOwnScopes() async {
        let session = meals()
        let bar = UISearchBar()
        bar.scopeButtonTitles = ["Near", "Far"]
        let binding = bar.bind(to: session)
        var submits = 0
        let observation = session.observe { if $0.isSubmit { submits += 1 } }
        bar.searchTextField.userTypes("x,y")
        bar.searchTextField.userPressesReturn()
        bar.userChoosesScope(1)
        bar.userTapsCancel()
        #expect(submits == 1 && bar.scopeButtonTitles == ["Near", "Far"])
        #expect(bar.searchTextField.drawn == "" && !bar.searchTextField.isFirstResponder)
        withExtendedLifetime((binding, observation)) {}
    }

    @Test func bindingAControllersBarRaisesNoException() async {
        let session = meals()
        let controller = UISearchController(searchResultsController: nil)
        let binding = controller.searchBar.bind(to: session)
        let field = controller.searchBar.searchTextField
        field.userTypes("coup")
        await drain(session)
        #expect(field.misuses == [] && !field.chips.isEmpty)
        binding.unbind()
    }

    @Test func chipsShowCountsAndColoursAndPick() async throws {
        let screen = await Screen(Meal.samples, Meal.schema, Meal.configuration, suggestions: .chips)
        await screen.type("coup")
        let chip = try #require(screen.field.chips.first)
        #expect(chip.configuration?.title == "Coupon (5)")
        #expect(chip.configuration?.baseBackgroundColor == .systemBlue)
        #expect(screen.field.shownSuggestions == [])
        chip.sendActions(for: .primaryActionTriggered)
        await screen.settle()
        #expect(screen.field.drawn == "[Coupon]")
    }

    @Test func voiceOverHearsOfANewTokenWithTheCount() async {
        let screen = await Screen(Movie.samples, Movie.schema, Movie.configuration)
        screen.session.send(.insertedToken(SearchToken("Spoken", query: "genre:comedy")))
        await screen.settle()
        #expect(UIAccessibility.spoken.filter { $0.contains("Spoken") } == ["Added Spoken, 5 results"])
    }
}
#endif
