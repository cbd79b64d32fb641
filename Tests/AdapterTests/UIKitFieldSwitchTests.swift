#if canImport(UIKit) && !canImport(Darwin)
import Testing
import TokenSearchExamples
import TokenSearchUIKit
import UIKit

/// On iOS 26 a search bar may switch to another text field, and its field may be collapsed into a button.
@MainActor
struct UIKitFieldSwitchTests {
    private func meals(app: AppDelegate? = nil) async -> Screen<Meal> {
        await Screen(Meal.samples, Meal.schema, Meal.configuration, suggestions: .chips, app: app)
    }

    @Test func aNewFieldGetsTheTokensTheStyleAndTheChipsWhenItIsTapped() async {
        let screen = await meals()
        screen.binding.style.tokenBackgroundColor = .systemIndigo
        screen.field.placeholder = "Dishes"
        await screen.type("beef coup")
        screen.field.resignFirstResponder()
        screen.bar.switchField()
        screen.field.becomeFirstResponder()
        await screen.settle()
        #expect(screen.field.drawn == "[Beef]coup" && screen.session.isFocused)
        #expect(screen.field.tokenBackgroundColor == .systemIndigo && screen.field.placeholder == "Dishes")
        #expect(screen.field.smartQuotesType == .no && !screen.field.chips.isEmpty)
    }

    @Test func aSwitchBetweenTwoKeysLosesNoKeyAndNoToken() async {
        let screen = await meals()
        await screen.type("beef tof")
        screen.bar.switchField()
        await screen.type("u s")
        #expect(screen.field.drawn == "[Beef][Tofu]s")
    }

    @Test func undoDoesNotEmptyANewField() async {
        let screen = await meals()
        await screen.type("beef ")
        screen.bar.switchField()
        screen.session.send(.typed("x"))
        screen.field.undoManager?.undo()
        await screen.settle()
        #expect(screen.field.tokens.count == 1)
    }

    @Test func focusingFromCodeOpensACollapsedField() async {
        let screen = await meals()
        screen.session.send(.enteredQuery("tags:sale"))
        screen.bar.isCollapsed = true
        screen.session.isFocused = true
        #expect(screen.field.isFirstResponder && screen.field.tokens.count == 1)
        await screen.settle()
        #expect(screen.session.isFocused)
    }

    @Test func theAppsDelegatesServeTheNewFieldAndTheOldOneIsLetGo() async {
        let app = AppDelegate()
        let screen = await meals(app: app)
        let old = screen.field
        screen.bar.switchField()
        await screen.type("a")
        await screen.field.userPastes([.text("b")])
        old.userTypes("c")
        #expect(app.calls.contains("paste") && screen.session.text == "ab" && old.delegate === app)
        screen.binding.unbind()
        #expect(screen.field.delegate === app)
    }
}
#endif
