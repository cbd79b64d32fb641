// Without Objective-C there are no optional methods. Each is a requirement with a default instead, and a
// property of the same name lets a call such as `delegate?.method?(…)` compile as it does with UIKit.

import Foundation

@MainActor
public protocol UITextFieldDelegate: AnyObject {
    func textFieldDidChangeSelection(_ textField: UITextField)
    func textFieldShouldReturn(_ textField: UITextField) -> Bool
}

extension UITextFieldDelegate {
    public func textFieldDidChangeSelection(_ textField: UITextField) {}
    public func textFieldShouldReturn(_ textField: UITextField) -> Bool { true }

    public var textFieldDidChangeSelection: ((UITextField) -> Void)? { textFieldDidChangeSelection(_:) }
    public var textFieldShouldReturn: ((UITextField) -> Bool)? { textFieldShouldReturn(_:) }
}

@MainActor
public protocol UISearchTextFieldDelegate: UITextFieldDelegate {
    func searchTextField(_ field: UISearchTextField, itemProviderForCopying token: UISearchToken)
        -> NSItemProvider
    func searchTextField(_ field: UISearchTextField, didSelect suggestion: any UISearchSuggestion)
}

extension UISearchTextFieldDelegate {
    public func searchTextField(_ field: UISearchTextField, itemProviderForCopying token: UISearchToken)
        -> NSItemProvider
    { NSItemProvider() }
    public func searchTextField(_ field: UISearchTextField, didSelect suggestion: any UISearchSuggestion) {}

    public var searchTextField: OptionalCall<any UISearchTextFieldDelegate>? { .init(delegate: self) }
}

@MainActor
public protocol UISearchBarDelegate: AnyObject {
    func searchBarTextDidBeginEditing(_ searchBar: UISearchBar)
    func searchBar(_ searchBar: UISearchBar, textDidChange searchText: String)
    func searchBarSearchButtonClicked(_ searchBar: UISearchBar)
    func searchBarCancelButtonClicked(_ searchBar: UISearchBar)
    func searchBar(_ searchBar: UISearchBar, selectedScopeButtonIndexDidChange selectedScope: Int)
}

extension UISearchBarDelegate {
    public func searchBarTextDidBeginEditing(_ searchBar: UISearchBar) {}
    public func searchBar(_ searchBar: UISearchBar, textDidChange searchText: String) {}
    public func searchBarSearchButtonClicked(_ searchBar: UISearchBar) {}
    public func searchBarCancelButtonClicked(_ searchBar: UISearchBar) {}
    public func searchBar(_ searchBar: UISearchBar, selectedScopeButtonIndexDidChange selectedScope: Int) {}

    public var searchBarTextDidBeginEditing: ((UISearchBar) -> Void)? { searchBarTextDidBeginEditing(_:) }
    public var searchBarSearchButtonClicked: ((UISearchBar) -> Void)? { searchBarSearchButtonClicked(_:) }
    public var searchBarCancelButtonClicked: ((UISearchBar) -> Void)? { searchBarCancelButtonClicked(_:) }
    public var searchBar: OptionalCall<any UISearchBarDelegate>? { .init(delegate: self) }
}

@MainActor
public protocol UISearchControllerDelegate: AnyObject {
    func willPresentSearchController(_ searchController: UISearchController)
    func willDismissSearchController(_ searchController: UISearchController)
    func didDismissSearchController(_ searchController: UISearchController)
}

extension UISearchControllerDelegate {
    public func willPresentSearchController(_ searchController: UISearchController) {}
    public func willDismissSearchController(_ searchController: UISearchController) {}
    public func didDismissSearchController(_ searchController: UISearchController) {}

    public var willPresentSearchController: ((UISearchController) -> Void)? {
        willPresentSearchController(_:)
    }
    public var willDismissSearchController: ((UISearchController) -> Void)? {
        willDismissSearchController(_:)
    }
    public var didDismissSearchController: ((UISearchController) -> Void)? { didDismissSearchController(_:) }
}

@MainActor
public protocol UISearchResultsUpdating: AnyObject {
    func updateSearchResults(for searchController: UISearchController)
    func updateSearchResults(
        for searchController: UISearchController, selecting suggestion: any UISearchSuggestion)
}

extension UISearchResultsUpdating {
    public func updateSearchResults(
        for searchController: UISearchController, selecting suggestion: any UISearchSuggestion
    ) {}

    public var updateSearchResults: OptionalCall<any UISearchResultsUpdating>? { .init(delegate: self) }
}

@MainActor
public protocol UITextPasteDelegate: AnyObject {
    func textPasteConfigurationSupporting(
        _ field: any UITextPasteConfigurationSupporting, transform item: any UITextPasteItem)
    func textPasteConfigurationSupporting(
        _ field: any UITextPasteConfigurationSupporting, performPasteOf string: NSAttributedString,
        to range: UITextRange
    ) -> UITextRange
}

extension UITextPasteDelegate {
    public func textPasteConfigurationSupporting(
        _ field: any UITextPasteConfigurationSupporting, transform item: any UITextPasteItem
    ) { item.setDefaultResult() }
    public func textPasteConfigurationSupporting(
        _ field: any UITextPasteConfigurationSupporting, performPasteOf string: NSAttributedString,
        to range: UITextRange
    ) -> UITextRange { .unimplemented }

    public var textPasteConfigurationSupporting: OptionalCall<any UITextPasteDelegate>? {
        .init(delegate: self)
    }
}

/// An optional method with argument labels, which a closure cannot have.
@MainActor
public struct OptionalCall<Delegate> {
    let delegate: Delegate

    public func callAsFunction(_ searchBar: UISearchBar, textDidChange searchText: String)
    where Delegate == any UISearchBarDelegate { delegate.searchBar(searchBar, textDidChange: searchText) }

    public func callAsFunction(_ field: UISearchTextField, itemProviderForCopying token: UISearchToken)
        -> NSItemProvider where Delegate == any UISearchTextFieldDelegate
    { delegate.searchTextField(field, itemProviderForCopying: token) }

    public func callAsFunction(_ field: UISearchTextField, didSelect suggestion: any UISearchSuggestion)
    where Delegate == any UISearchTextFieldDelegate { delegate.searchTextField(field, didSelect: suggestion) }

    public func callAsFunction(_ bar: UISearchBar, selectedScopeButtonIndexDidChange index: Int)
    where Delegate == any UISearchBarDelegate {
        delegate.searchBar(bar, selectedScopeButtonIndexDidChange: index)
    }

    public func callAsFunction(
        for controller: UISearchController, selecting suggestion: any UISearchSuggestion
    )
    where Delegate == any UISearchResultsUpdating {
        delegate.updateSearchResults(for: controller, selecting: suggestion)
    }

    public func callAsFunction(
        _ field: any UITextPasteConfigurationSupporting, transform item: any UITextPasteItem
    )
    where Delegate == any UITextPasteDelegate {
        delegate.textPasteConfigurationSupporting(field, transform: item)
    }

    public func callAsFunction(
        _ field: any UITextPasteConfigurationSupporting, performPasteOf string: NSAttributedString,
        to range: UITextRange
    ) -> UITextRange? where Delegate == any UITextPasteDelegate {
        let result = delegate.textPasteConfigurationSupporting(field, performPasteOf: string, to: range)
        return result === UITextRange.unimplemented ? nil : result
    }
}
