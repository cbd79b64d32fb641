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
        self.localizedSuggestion = localizedSuggestion
        self.iconImage = iconImage
    }
}

public final class UISearchBar: UIView {
    public private(set) var searchTextField = UISearchTextField()
    public weak var delegate: (any UISearchBarDelegate)?
    public var scopeButtonTitles: [String]?
    public var selectedScopeButtonIndex = 0
    public var showsScopeBar = false
    weak var controller: UISearchController?

    public override init() {
        super.init()
        searchTextField.bar = self
    }

    /// Whether the field has collapsed into a button, as on iOS 26. Not in UIKit.
    public var isCollapsed = false

    @discardableResult
    public override func becomeFirstResponder() -> Bool {
        if isCollapsed {
            isCollapsed = false
            switchField()
        }
        return searchTextField.becomeFirstResponder()
    }

    @discardableResult
    public override func resignFirstResponder() -> Bool { searchTextField.resignFirstResponder() }

    /// Does what iOS 26 appears to do for the toolbar, and tells nobody. Not in UIKit.
    ///
    /// The new field has the text and the focus, but no tokens, delegates, actions or style.
    public func switchField() {
        let old = searchTextField
        searchTextField = UISearchTextField()
        searchTextField.bar = self
        searchTextField.state.units = old.state.units
        searchTextField.state.selection = old.state.units.count..<old.state.units.count
        searchTextField.isFirstResponder = old.isFirstResponder
        old.isFirstResponder = false
        old.bar = nil
        retiredFields.append(old)
    }

    private var retiredFields: [UISearchTextField] = []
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
