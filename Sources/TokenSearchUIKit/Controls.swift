#if canImport(UIKit) && !os(tvOS) && !os(watchOS)
import UIKit

/// The control that an app bound, and the ones inside it.
@MainActor
enum Controls {
    case controller(UISearchController)
    case bar(UISearchBar)
    case field(UISearchTextField)

    var controller: UISearchController? {
        if case .controller(let controller) = self { controller } else { nil }
    }

    var bar: UISearchBar? {
        if case .bar(let bar) = self { bar } else { controller?.searchBar }
    }

    /// Never keep it: on iOS 26, a bar that lends its field to the toolbar appears to switch to a copy.
    var field: UISearchTextField {
        switch self {
        case .controller(let controller): controller.searchBar.searchTextField
        case .bar(let bar): bar.searchTextField
        case .field(let field): field
        }
    }

    /// Only the bar can open a search field that has collapsed into a button.
    func setFocused(_ isFocused: Bool) {
        let responder: UIResponder = bar ?? field
        if isFocused { responder.becomeFirstResponder() } else { responder.resignFirstResponder() }
    }
}
#endif
