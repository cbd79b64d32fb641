import Foundation

@MainActor
public final class UIAlertAction {
    public enum Style: Sendable { case `default`, cancel }

    public let title: String?
    let handler: (@MainActor (UIAlertAction) -> Void)?

    public init(title: String?, style: Style, handler: (@MainActor (UIAlertAction) -> Void)? = nil) {
        self.title = title
        self.handler = handler
    }
}

public final class UIAlertController: UIViewController {
    public enum Style: Sendable { case alert }

    public let message: String?
    public private(set) var textFields: [UITextField]?
    private var actions: [UIAlertAction] = []

    public init(title: String?, message: String?, preferredStyle: Style) { self.message = message }

    public func addAction(_ action: UIAlertAction) { actions.append(action) }

    public func addTextField(configurationHandler: ((UITextField) -> Void)? = nil) {
        let field = UITextField()
        configurationHandler?(field)
        textFields = (textFields ?? []) + [field]
    }

    /// Dismisses the alert, and then runs the button's handler. Not in UIKit.
    public func userTaps(_ title: String) {
        guard let action = actions.first(where: { $0.title == title }) else { return }
        presentingViewController?.presentedViewController = nil
        action.handler?(action)
    }
}
