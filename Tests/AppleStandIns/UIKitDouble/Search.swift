import Foundation

@MainActor
public protocol UISearchSuggestion: AnyObject {
    var localizedSuggestion: String? { get }
    var representedObject: Any? { get set }
}

public final class UISearchSuggestionItem: UISearchSuggestion {
    public let localizedSuggestion: String?
    public let iconImage: UIImage?
    public var representedObject: Any?

    public init(localizedSuggestion: String, localizedDescription: String?, iconImage: UIImage?) {
        (self.localizedSuggestion, self.iconImage) = (localizedSuggestion, iconImage)
    }
}

public final class UISearchBar: UIView {
    public let searchTextField = UISearchTextField()
    public weak var delegate: (any UISearchBarDelegate)?
    public var scopeButtonTitles: [String]?
    public var selectedScopeButtonIndex = 0
    public var showsScopeBar = false
    weak var controller: UISearchController?

    public override init() {
        super.init()
        searchTextField.bar = self
    }
}

public final class UISearchController: UIViewController {
    public let searchBar = UISearchBar()
    public weak var delegate: (any UISearchControllerDelegate)?
    public weak var searchResultsUpdater: (any UISearchResultsUpdating)?
    public var searchSuggestions: [any UISearchSuggestion]?
    public var obscuresBackgroundDuringPresentation = true

    public init(searchResultsController: UIViewController?) {
        super.init()
        searchBar.controller = self
    }

    /// Dismissal empties the field without an `editingChanged`, and ends a turn later, as an animation does.
    public var isActive = false {
        didSet {
            guard isActive != oldValue else { return }
            if isActive {
                delegate?.willPresentSearchController(self)
            } else {
                delegate?.willDismissSearchController(self)
                searchBar.searchTextField.resignFirstResponder()
                searchBar.searchTextField.state = .init()
                Task { delegate?.didDismissSearchController(self) }
            }
            update()
        }
    }

    func update() { searchResultsUpdater?.updateSearchResults(for: self) }
}
