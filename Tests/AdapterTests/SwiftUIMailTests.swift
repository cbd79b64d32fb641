import Foundation
import Testing
import TokenSearchExamples
import TokenSearchFieldSupport

@testable import TokenSearchSwiftUI

/// What the views bind to.
@MainActor
struct SwiftUIMailTests {
    private let model = SearchModel(
        session: englishSession(MailItem.samples, MailItem.schema, MailItem.configuration))

    private func type(_ text: String) async {
        model.send(.typed(text))
        await model.session.settled()
    }

    @Test func aTokensPickerSwitchesItsFieldAndKeepsItsNegation() async throws {
        await type("-from:p2 ")
        let token = model.tokens[0]
        let choice = try #require(
            model.session.choices(for: token).first { $0.label.contains("To: Anna Berg") })
        model[choiceFor: token] = choice.id
        #expect(model.session.query.description == "-to:p2" && model[choiceFor: model.tokens[0]] == "exclude")
    }

    @Test func completionsTellNamesakesApartAndPickAReading() async throws {
        await type("john smi")
        let completions = model.session.allSuggestions.map(model.field.completion(for:))
        model.fieldText = try #require(
            completions.first { $0.hasPrefix("From: John Smith · john@harbour.example") })
        model.field.submit()
        #expect(model.session.query.description == "from:p0")

        model.send(.cleared)
        await type("unread from anna")
        let field = FieldMirror(model.session) {}
        field.text = field.completion(for: try #require(model.session.allSuggestions.first))
        field.submit()
        #expect(model.tokens.map(\.shortLabel) == ["Unread", "From: Anna Berg"] && model.text == "")
    }

    @Test func theFormSavesThenRenamesAndForgetsARenameOfWhatWasDeleted() async {
        let session = model.session
        var form = SavedSearchForm()
        #expect(!form.isShown(for: session))
        await type("roof")
        form.name = "Roof"
        var closes = form.submit(to: session)
        #expect(closes && session.savedSearches.map(\.name) == ["Roof"])

        form.startRenaming(session.savedSearches[0])
        form.name += "s"
        closes = form.submit(to: session)
        #expect(!closes && session.savedSearches.map(\.name) == ["Roofs"])

        form.startRenaming(session.savedSearches[0])
        form.remove(session.savedSearches[0], from: session)
        #expect(session.savedSearches == [] && form.buttonTitle == .saveSearch && form.name == "")
    }

    @Test func theFormStaysOpenToShowAnError() async {
        model.session.configuration.savedSearchesStore = .file(URL(fileURLWithPath: "/dev/null/saved.json"))
        await type("roof")
        var form = SavedSearchForm()
        let closes = form.submit(to: model.session)
        #expect(!closes && model.session.savedSearchesError != nil)
    }
}
