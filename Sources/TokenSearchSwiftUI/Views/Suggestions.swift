#if canImport(SwiftUI)
import SwiftUI
import TokenSearch
import TokenSearchFieldSupport

/// The model's suggestions as a row of coloured chips, while search is presented.
///
/// `tokenSearchable` puts this row above its view. To have it elsewhere, pass `suggestions: .hidden` there.
public struct SearchSuggestionChips<Record: Sendable>: View {
    private let model: SearchModel<Record>

    /// Creates the row for a model.
    public init(_ model: SearchModel<Record>) { self.model = model }

    /// The row, or nothing if there are no suggestions.
    public var body: some View { SuggestionChips(model: model) { SuggestionLabel(suggestion: $0) } }
}

struct SuggestionChips<Record: Sendable, Content: View>: View {
    @ObservedObject var model: SearchModel<Record>
    let label: (SearchSuggestion) -> Content

    var body: some View {
        let sections = model.isPresented ? model.suggestions : []
        if !sections.isEmpty {
            ChipRow {
                ForEach(sections) { section in
                    ForEach(section.suggestions) { suggestion in
                        Chip(color: suggestion.color, action: { model.send(.pickedSuggestion(suggestion)) }) {
                            label(suggestion)
                        }
                        .forgettable(suggestion, in: model)
                    }
                }
            }
        }
    }
}

/// The content of the system's list of suggestions.
struct SuggestionList<Record: Sendable, Content: View>: View {
    @ObservedObject var model: SearchModel<Record>
    let label: (SearchSuggestion) -> Content

    var body: some View {
        #if os(tvOS)
        // tvOS takes nothing but text.
        ForEach(model.suggestions.flatMap(\.suggestions)) {
            Text($0.detailedLabel).searchCompletion(model.field.completion(for: $0))
        }
        #else
        ForEach(model.suggestions) { section in
            Section {
                ForEach(section.suggestions) { row(for: $0) }
            } header: {
                Text(section.title)
            }
        }
        #endif
    }

    /// A token completion is picked only when it is chosen, and never shows as text in the field.
    @ViewBuilder private func row(for suggestion: SearchSuggestion) -> some View {
        #if os(tvOS) || os(watchOS)
        textRow(for: suggestion)
        #else
        if #available(iOS 16.0, macOS 13.0, *), let token = suggestion.token {
            label(suggestion).searchCompletion(token)
        } else {
            textRow(for: suggestion)
        }
        #endif
    }

    private func textRow(for suggestion: SearchSuggestion) -> some View {
        #if os(macOS)
        // The pop-up's arrow keys and Return work through completions.
        label(suggestion).searchCompletion(model.field.completion(for: suggestion))
        #else
        Button(action: { model.send(.pickedSuggestion(suggestion)) }, label: { label(suggestion) })
            .forgettable(suggestion, in: model)
        #endif
    }
}

extension View {
    /// Gives a recent or saved search a menu that deletes it.
    @ViewBuilder
    fileprivate func forgettable<Record>(_ suggestion: SearchSuggestion, in model: SearchModel<Record>)
        -> some View
    {
        #if os(watchOS)
        self
        #else
        if suggestion.kind == .recent || suggestion.savedSearchID != nil {
            contextMenu {
                Button(model.strings(.delete), role: .destructive) {
                    if let id = suggestion.savedSearchID {
                        model.session.removeSavedSearch(id)
                    } else {
                        model.session.removeRecent(suggestion.text)
                    }
                }
            }
        } else {
            self
        }
        #endif
    }
}
#endif
