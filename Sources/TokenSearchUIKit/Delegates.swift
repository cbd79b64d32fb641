#if canImport(UIKit) && !os(tvOS) && !os(watchOS)
import TokenSearch
import UIKit

/// Stands in for one of the app's delegates, and passes every call on to it.
@MainActor
class ForwardingDelegate: NSObject {
    weak var binding: SearchBinding?
    /// Set on the main thread only, where UIKit also makes the calls below.
    nonisolated(unsafe) weak var next: AnyObject?

    #if canImport(ObjectiveC)
    nonisolated override func responds(to selector: Selector!) -> Bool {
        super.responds(to: selector) || (next as? any NSObjectProtocol)?.responds(to: selector) == true
    }

    nonisolated override func forwardingTarget(for selector: Selector!) -> Any? { next }
    #endif

    /// Takes the place of `current`, or of the delegate that an earlier binding left behind it.
    func wrap(_ current: AnyObject?) {
        if let earlier = current as? ForwardingDelegate { next = earlier.next } else { next = current }
    }
}

/// Everything that a binding installs in its controls.
///
/// The field's actions retain it, so the app's delegates get their calls even after the binding is dropped.
@MainActor
final class Delegates {
    private let fieldDelegate = FieldDelegate()
    private let pasteDelegate = PasteDelegate()
    private let barDelegate = BarDelegate()
    private let controllerDelegate = ControllerDelegate()
    private let updater = ResultsUpdater()

    weak var binding: SearchBinding? {
        didSet {
            let all: [ForwardingDelegate] = [
                fieldDelegate, pasteDelegate, barDelegate, controllerDelegate, updater,
            ]
            for delegate in all { delegate.binding = binding }
        }
    }

    /// The field that has the delegates and actions, which may no longer be the bar's.
    private(set) weak var field: UISearchTextField?

    init(_ controls: Controls) {
        barDelegate.wrap(controls.bar?.delegate)
        controls.bar?.delegate = barDelegate
        controllerDelegate.wrap(controls.controller?.delegate)
        controls.controller?.delegate = controllerDelegate
        updater.wrap(controls.controller?.searchResultsUpdater)
        controls.controller?.searchResultsUpdater = updater
    }

    /// Moves to a field. If that has no delegates of its own, the app's from the last field go on serving.
    func install(in newField: UISearchTextField) {
        fieldDelegate.wrap(newField.delegate ?? fieldDelegate.app)
        pasteDelegate.wrap(newField.pasteDelegate ?? pasteDelegate.app)
        leaveField()
        field = newField
        newField.delegate = fieldDelegate
        newField.pasteDelegate = pasteDelegate

        let accepted = newField.pasteConfiguration?.acceptableTypeIdentifiers ?? []
        let ours = [SearchClipping.typeIdentifier, "public.text"]
        newField.pasteConfiguration = UIPasteConfiguration(
            acceptableTypeIdentifiers: ours + accepted.filter { !ours.contains($0) })

        listen(to: newField, for: .editingChanged) { $0.read() }
        listen(to: newField, for: .editingDidBegin) { $0.focusChanged(true) }
        listen(to: newField, for: .editingDidEnd) { $0.focusChanged(false) }
    }

    func remove(from controls: Controls) {
        binding = nil
        leaveField()
        let bar = controls.bar
        let controller = controls.controller
        if bar?.delegate === barDelegate { bar?.delegate = barDelegate.app }
        if controller?.delegate === controllerDelegate { controller?.delegate = controllerDelegate.app }
        if controller?.searchResultsUpdater === updater { controller?.searchResultsUpdater = updater.app }
    }

    private func leaveField() {
        guard let field else { return }
        for event in Self.events { field.removeAction(identifiedBy: Self.identifier(event), for: event) }
        if field.delegate === fieldDelegate { field.delegate = fieldDelegate.app }
        if field.pasteDelegate === pasteDelegate { field.pasteDelegate = pasteDelegate.app }
    }

    private static let events: [UIControl.Event] = [.editingChanged, .editingDidBegin, .editingDidEnd]

    /// An action replaces the one with the same identifier, so binding again leaves nothing behind.
    private static func identifier(_ event: UIControl.Event) -> UIAction.Identifier {
        UIAction.Identifier("TokenSearch.\(event.rawValue)")
    }

    private func listen(
        to field: UISearchTextField, for event: UIControl.Event,
        _ handle: @escaping @MainActor (SearchBinding) -> Void
    ) {
        let action = UIAction(identifier: Self.identifier(event)) { [self] _ in
            if let binding { handle(binding) }
        }
        field.addAction(action, for: event)
    }
}

final class FieldDelegate: ForwardingDelegate, UISearchTextFieldDelegate {
    var app: (any UITextFieldDelegate)? { next as? any UITextFieldDelegate }
    private var searchApp: (any UISearchTextFieldDelegate)? { next as? any UISearchTextFieldDelegate }

    func textFieldDidChangeSelection(_ textField: UITextField) {
        binding?.selectionChanged()
        app?.textFieldDidChangeSelection?(textField)
    }

    func textFieldShouldReturn(_ textField: UITextField) -> Bool {
        let shouldReturn = app?.textFieldShouldReturn?(textField) ?? true
        // A bar reports Return itself.
        if shouldReturn, binding?.controls.bar == nil { binding?.send(.pressedReturn) }
        return shouldReturn
    }

    func searchTextField(
        _ searchTextField: UISearchTextField, itemProviderForCopying token: UISearchToken
    ) -> NSItemProvider {
        let provider = searchApp?.searchTextField?(searchTextField, itemProviderForCopying: token)
        return (provider ?? NSItemProvider()).offering(
            token.searchToken.flatMap { binding?.session.copy($0) })
    }

    @available(iOS 16.0, *)
    func searchTextField(_ searchTextField: UISearchTextField, didSelect suggestion: any UISearchSuggestion) {
        // A controller reports its suggestions itself.
        if binding?.controls.controller == nil { binding?.pick(suggestion.representedObject) }
        searchApp?.searchTextField?(searchTextField, didSelect: suggestion)
    }
}

final class BarDelegate: ForwardingDelegate, UISearchBarDelegate {
    var app: (any UISearchBarDelegate)? { next as? any UISearchBarDelegate }

    // These two also come from a field that the binding has not met yet.

    func searchBarTextDidBeginEditing(_ searchBar: UISearchBar) {
        binding?.focusChanged(true)
        app?.searchBarTextDidBeginEditing?(searchBar)
    }

    func searchBar(_ searchBar: UISearchBar, textDidChange searchText: String) {
        binding?.barTextChanged()
        app?.searchBar?(searchBar, textDidChange: searchText)
    }

    func searchBarSearchButtonClicked(_ searchBar: UISearchBar) {
        binding?.send(.pressedReturn)
        app?.searchBarSearchButtonClicked?(searchBar)
    }

    func searchBarCancelButtonClicked(_ searchBar: UISearchBar) {
        // A controller reports its dismissal itself.
        if binding?.controls.controller == nil { binding?.session.dismiss() }
        app?.searchBarCancelButtonClicked?(searchBar)
    }

    func searchBar(_ searchBar: UISearchBar, selectedScopeButtonIndexDidChange selectedScope: Int) {
        binding?.chooseScope(at: selectedScope)
        app?.searchBar?(searchBar, selectedScopeButtonIndexDidChange: selectedScope)
    }
}

final class ControllerDelegate: ForwardingDelegate, UISearchControllerDelegate {
    var app: (any UISearchControllerDelegate)? { next as? any UISearchControllerDelegate }

    func willPresentSearchController(_ searchController: UISearchController) {
        binding?.presentationChanged(true)
        app?.willPresentSearchController?(searchController)
    }

    func willDismissSearchController(_ searchController: UISearchController) {
        binding?.presentationChanged(false)
        app?.willDismissSearchController?(searchController)
    }

    func didDismissSearchController(_ searchController: UISearchController) {
        // UIKit has emptied the field by now, pinned tokens included.
        binding?.read()
        app?.didDismissSearchController?(searchController)
    }
}

final class ResultsUpdater: ForwardingDelegate, UISearchResultsUpdating {
    var app: (any UISearchResultsUpdating)? { next as? any UISearchResultsUpdating }

    func updateSearchResults(for searchController: UISearchController) {
        binding?.readSoon()
        app?.updateSearchResults(for: searchController)
    }

    @available(iOS 16.0, *)
    func updateSearchResults(
        for searchController: UISearchController, selecting searchSuggestion: any UISearchSuggestion
    ) {
        binding?.pick(searchSuggestion.representedObject)
        app?.updateSearchResults?(for: searchController, selecting: searchSuggestion)
    }
}
#endif
