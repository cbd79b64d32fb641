#if canImport(SwiftUI)
import SwiftUI
import TokenSearch

// Like `searchable`, each modifier also takes a key or a string as its prompt. The string forms are
// disfavoured, so that a literal becomes a key.

extension View {
    /// Gives this view the system's search field, with a prompt from the app's string catalogue.
    public func tokenSearchable<Record>(
        _ model: SearchModel<Record>, placement: SearchFieldPlacement = .automatic,
        prompt: LocalizedStringKey,
        suggestions: SearchSuggestionStyle = .automatic, editsTokens: Bool = false
    ) -> some View {
        tokenSearchable(
            model, placement: placement, prompt: Text(prompt), suggestions: suggestions,
            editsTokens: editsTokens)
    }

    /// Gives this view the system's search field, with a prompt that is already localized.
    @_disfavoredOverload
    public func tokenSearchable<Record>(
        _ model: SearchModel<Record>, placement: SearchFieldPlacement = .automatic, prompt: String? = nil,
        suggestions: SearchSuggestionStyle = .automatic, editsTokens: Bool = false
    ) -> some View {
        tokenSearchable(
            model, placement: placement, prompt: prompt.map(Text.init(verbatim:)), suggestions: suggestions,
            editsTokens: editsTokens)
    }

    /// Gives this view the system's search field, with the app's own views and a prompt from its catalogue.
    public func tokenSearchable<Record, TokenView: View, SuggestionView: View>(
        _ model: SearchModel<Record>, placement: SearchFieldPlacement = .automatic,
        prompt: LocalizedStringKey,
        suggestions: SearchSuggestionStyle = .automatic, editsTokens: Bool = false,
        @ViewBuilder token: @escaping (SearchToken) -> TokenView,
        @ViewBuilder suggestion: @escaping (SearchSuggestion) -> SuggestionView
    ) -> some View {
        tokenSearchable(
            model, placement: placement, prompt: Text(prompt), suggestions: suggestions,
            editsTokens: editsTokens, token: token, suggestion: suggestion)
    }

    /// Gives this view the system's search field, with the app's own views and a prompt that is localized.
    @_disfavoredOverload
    public func tokenSearchable<Record, TokenView: View, SuggestionView: View>(
        _ model: SearchModel<Record>, placement: SearchFieldPlacement = .automatic, prompt: String? = nil,
        suggestions: SearchSuggestionStyle = .automatic, editsTokens: Bool = false,
        @ViewBuilder token: @escaping (SearchToken) -> TokenView,
        @ViewBuilder suggestion: @escaping (SearchSuggestion) -> SuggestionView
    ) -> some View {
        tokenSearchable(
            model, placement: placement, prompt: prompt.map(Text.init(verbatim:)), suggestions: suggestions,
            editsTokens: editsTokens, token: token, suggestion: suggestion)
    }

    #if os(iOS)
    /// Gives this view a `UISearchController`, with a prompt from the app's string catalogue.
    public func bridgedTokenSearchable<Record>(
        _ model: SearchModel<Record>, prompt: LocalizedStringKey,
        suggestions: SearchSuggestionStyle = .automatic
    ) -> some View {
        bridgedTokenSearchable(model, prompt: Text(prompt), suggestions: suggestions)
    }

    /// Gives this view a `UISearchController`, with a prompt that is already localized.
    @_disfavoredOverload
    public func bridgedTokenSearchable<Record>(
        _ model: SearchModel<Record>, prompt: String? = nil, suggestions: SearchSuggestionStyle = .automatic
    ) -> some View {
        bridgedTokenSearchable(model, prompt: prompt.map(Text.init(verbatim:)), suggestions: suggestions)
    }
    #endif
}
#endif
