#if canImport(UIKit) && !canImport(Darwin)
import Testing
import TokenSearchExamples
import TokenSearchUIKit
import UIKit

@MainActor
struct UIKitMailTests {
    private func mail(_ configure: (inout SearchConfiguration) -> Void = { _ in }) async -> Screen<MailItem> {
        var configuration = MailItem.configuration
        configure(&configuration)
        return await Screen(MailItem.samples, MailItem.schema, configuration)
    }

    @Test func aPersonIsToldByDetailGetsTheAppsImageAndIsSwitchedInTheTokensMenu() async throws {
        let screen = await mail()
        screen.binding.editsTokens = true
        screen.binding.style.image = { UIImage(named: "photo of \($0.values.joined())") }
        let menu = screen.session.filterMenu()
        await screen.type("john smi")
        #expect(menu.shownActions.contains { $0.title == "John Smith · john@harbour.example (29)" })
        await screen.pick("From: John Smith · j.smith@orchard.example (29)")
        screen.field.userSelects(0..<1)
        #expect(screen.field.shownSuggestions.prefix(3) == ["Exclude", "To: John Smith", "Cc: John Smith"])
        #expect(screen.field.shownSuggestions.contains("John Smith · john@harbour.example"))
        await screen.pick("Cc: John Smith")
        #expect(screen.field.drawn == "[Cc: John Smith]" && screen.session.query.description == "cc:p1")
        #expect(screen.field.tokens.first?.drawn.icon?.name == "photo of p1")
    }

    @Test func aReadingMakesAllItsTokensAndTheSystemsUndoBringsThePhraseBack() async {
        let screen = await mail()
        await screen.type("unread from anna")
        await screen.pick("Unread, From: Anna Berg (2)")
        #expect(screen.field.drawn == "[Unread][From: Anna Berg]" && screen.results.count == 2)
        screen.field.undoManager?.undo()
        await screen.settle()
        #expect(screen.field.drawn == "unread from anna")
    }

    @Test func theFilterMenuHasDates() async throws {
        let screen = await mail()
        let menu = screen.session.filterMenu()
        await screen.settle()
        try #require(menu.shownActions.first { $0.title.lowercased().hasPrefix("yesterday") }).userChooses()
        await screen.settle()
        #expect(screen.session.query.description == "date:yesterday" && !screen.results.isEmpty)
    }

    @Test func matchesAreMarkedInUTF16() async {
        let screen = await mail()
        await screen.type("warehouse")
        let key = NSAttributedString.Key("match")
        let body = "😀 " + String(repeating: "word ", count: 40) + "😀 the Warehouse burnt"
        let results = screen.session.results
        let snippet = results.snippet(in: body, field: "body", length: 30).attributedText(highlightedWith: [
            key: 1
        ])
        #expect(snippet.string.hasPrefix("…") && snippet.string.contains("😀"))
        for text in [snippet, results.attributedText(body, field: "body", highlightedWith: [key: 1])] {
            var marked: [String] = []
            text.enumerateAttribute(key, in: NSRange(location: 0, length: text.length)) { value, range, _ in
                if value != nil { marked.append(text.attributedSubstring(from: range).string) }
            }
            #expect(marked == ["Warehouse"])
        }
    }

    @Test func aSectionsButtonLoadsItsNextPage() async throws {
        let screen = await mail()
        let headers = screen.session.snapshot(\.id).sectionIdentifiers
        #expect(headers.map(screen.session.title(for:)) == ["Contacts (7)", "Messages (200)"])
        #expect(screen.session.moreButton(for: headers[0]) == nil)
        try #require(screen.session.moreButton(for: headers[1])).sendActions(for: .primaryActionTriggered)
        await screen.settle()
        #expect(screen.session.snapshot(\.id).itemIdentifiers(inSection: headers[1]).count == 40)
    }

    private func choose(_ title: String, in menu: UIMenu, at place: Int = 0) throws {
        try #require(menu.shownActions.filter { $0.title == title }.dropFirst(place).first).userChooses()
    }

    private func enter(_ name: String, over screen: UIViewController, button: String) throws {
        let alert = try #require(screen.presentedViewController as? UIAlertController)
        alert.textFields?.first?.text = name
        alert.userTaps(button)
    }

    @Test func aSearchIsSavedRenamedOpenedAndDeletedWhileTheSearchControllerIsPresented() async throws {
        let screen = await mail()
        let table = UIViewController()
        table.present(screen.controller, animated: false)
        let menu = screen.session.savedSearchesMenu(presentingFrom: table)
        #expect(menu.shownActions.map(\.attributes) == [.disabled])
        await screen.type("from:p2 roof")
        try choose("Save Search", in: menu)
        try enter("Anna", over: screen.controller, button: "Save Search")
        // Each saved search is listed to open, to rename and to delete.
        try choose("Anna", in: menu, at: 1)
        try enter("Roof", over: screen.controller, button: "Rename")

        screen.session.send(.cleared)
        await screen.settle()
        #expect(screen.field.shownSuggestions.first == "Roof · From: Anna Berg roof")
        try choose("Roof", in: menu)
        await screen.settle()
        #expect(screen.field.drawn.hasPrefix("[From: Anna Berg]roof"))
        try choose("Roof", in: menu, at: 2)
        #expect(screen.session.savedSearches == [])
    }

    @Test func aSearchThatCouldNotBeStoredSaysSo() async throws {
        let screen = await mail {
            $0.savedSearchesStore = .file(URL(fileURLWithPath: "/dev/null/saved.json"))
        }
        let table = UIViewController()
        await screen.type("roof")
        try choose("Save Search", in: screen.session.savedSearchesMenu(presentingFrom: table))
        try enter("Roof", over: table, button: "Save Search")
        #expect((table.presentedViewController as? UIAlertController)?.message?.contains("not saved") == true)
    }
}
#endif
