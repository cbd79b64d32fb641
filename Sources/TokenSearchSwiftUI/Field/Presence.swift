#if canImport(SwiftUI)
import SwiftUI
import TokenSearch

/// Keeps `isSearching` and `dismissSearch` in step with the model. They work only below `searchable`.
struct SearchingReader<Record: Sendable>: View {
    @ObservedObject var model: SearchModel<Record>
    @Environment(\.isSearching) private var isSearching
    @Environment(\.dismissSearch) private var dismissSearch

    init(model: SearchModel<Record>) { self.model = model }

    var body: some View {
        Color.clear
            .whenChanged(isSearching) { model.isActive = $0 }
            .whenChanged(model.isPresented) { if !$0 { dismissSearch() } }
    }
}

#if !os(tvOS) && !os(watchOS)
/// Keeps the field's focus in step with the model.
@available(iOS 18.0, macOS 15.0, visionOS 2.0, *)
struct FocusLink<Record: Sendable>: ViewModifier {
    @ObservedObject var model: SearchModel<Record>
    @FocusState private var isFocused: Bool

    init(model: SearchModel<Record>) { self.model = model }

    func body(content: Content) -> some View {
        content
            .searchFocused($isFocused)
            .whenChanged(isFocused) { model.isFocused = $0 }
            .whenChanged(model.isFocused) { isFocused = $0 }
            .onAppear { if model.isFocused { isFocused = true } }
    }
}
#endif

extension View {
    /// `onChange`, in the form that is not deprecated on the running system.
    @ViewBuilder
    func whenChanged<Value: Equatable>(_ value: Value, _ action: @escaping (Value) -> Void) -> some View {
        if #available(iOS 17.0, macOS 14.0, tvOS 17.0, watchOS 10.0, *) {
            onChange(of: value) { _, new in action(new) }
        } else {
            onChange(of: value, perform: action)
        }
    }
}
#endif
