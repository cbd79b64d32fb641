#if canImport(SwiftUI)
import SwiftUI
import TokenSearch
import TokenSearchFieldSupport

/// A menu of the fields' values, dates and ranges, with counts and ticks, that adds and removes tokens.
///
/// On tvOS and watchOS it is a button that opens a list. Once it has appeared, searches count the facets.
public struct SearchFilterMenu<Record: Sendable>: View {
    @ObservedObject private var model: SearchModel<Record>
    @State private var isOpen = false

    /// Creates the menu for a model.
    public init(_ model: SearchModel<Record>) { self.model = model }

    /// A button titled "Filter", which suits a toolbar.
    public var body: some View { menu.onAppear { model.session.countsFacets = true } }

    private var menu: some View {
        #if os(tvOS) || os(watchOS)
        Button(action: { isOpen = true }, label: { title }).sheet(isPresented: $isOpen) { List { facets } }
        #else
        Menu(content: { facets }, label: { title })
        #endif
    }

    private var title: some View {
        Label(model.strings(.filterMenu), systemImage: "line.3.horizontal.decrease.circle")
    }

    private var facets: some View {
        ForEach(model.session.menuFacets) { facet in
            let values = ForEach(facet.values) { Toggle($0.title, isOn: $model[isChosen: $0]) }
            let section = Section(content: { values }, header: { Text(facet.label) })
            #if os(tvOS) || os(watchOS)
            section
            #else
            if model.session.usesSubmenus {
                Menu(content: { values }, label: { Text(facet.label) })
            } else {
                section
            }
            #endif
        }
    }
}

/// The menu, the tokens and the scopes, for a system whose field holds only text.
struct FilterBar<Record: Sendable, TokenView: View>: View {
    @ObservedObject var model: SearchModel<Record>
    let token: (SearchToken) -> TokenView

    var body: some View {
        ChipRow {
            SearchFilterMenu(model).fixedSize()
            ForEach(model.tokens) { shown in
                Chip(color: shown.color, action: { model.send(.toggledToken(shown)) }) { token(shown) }
                    .accessibilityHint(Text(model.strings(.remove, shown.shortLabel)))
            }
        }
        if model.session.showsScopes {
            ChipRow {
                ForEach(model.session.configuration.scopes) { scope in
                    Chip(color: scope == model.scope ? .blue : nil, action: { model.scope = scope }) {
                        Text(scope.label)
                    }
                    .accessibilityAddTraits(scope == model.scope ? .isSelected : [])
                }
            }
        }
    }
}
#endif
