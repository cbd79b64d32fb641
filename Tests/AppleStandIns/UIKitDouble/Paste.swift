import Foundation

public struct UIPasteConfiguration {
    public let acceptableTypeIdentifiers: [String]

    public init(acceptableTypeIdentifiers: [String]) {
        self.acceptableTypeIdentifiers = acceptableTypeIdentifiers
    }
}

@MainActor
public protocol UITextPasteConfigurationSupporting: AnyObject {}

@MainActor
public protocol UITextPasteItem: AnyObject {
    var itemProvider: NSItemProvider { get }

    func setNoResult()
    func setDefaultResult()
}

@MainActor
public protocol UISearchTextFieldPasteItem: UITextPasteItem {
    func setSearchTokenResult(_ token: UISearchToken)
}

final class PasteItem: UISearchTextFieldPasteItem {
    let itemProvider: NSItemProvider
    private(set) var result: (text: String?, token: UISearchToken?)?
    var onResult: () -> Void = {}

    init(_ provider: NSItemProvider) { itemProvider = provider }

    func setNoResult() { finish(nil, nil) }
    func setDefaultResult() { finish(itemProvider.plainText, nil) }
    func setSearchTokenResult(_ token: UISearchToken) { finish(nil, token) }

    private func finish(_ text: String?, _ token: UISearchToken?) {
        result = (text, token)
        onResult()
    }
}

extension UISearchTextField {
    /// The items that Copy or a drag makes of the selected tokens.
    public func userCopies() -> [NSItemProvider] {
        guard allowsCopyingTokens, let delegate = delegate as? any UISearchTextFieldDelegate else {
            return []
        }
        return tokens[state.selection.clamped(to: tokens.indices)].map {
            delegate.searchTextField(self, itemProviderForCopying: $0)
        }
    }

    /// Pastes, or drops at a position. The field changes only when every item has its result.
    public func userPastes(_ providers: [NSItemProvider], at position: Int? = nil) async {
        becomeFirstResponder()
        let types = pasteConfiguration?.acceptableTypeIdentifiers ?? ["public.text"]
        let items = providers.filter { types.contains(where: $0.hasItemConformingToTypeIdentifier) }
            .map(PasteItem.init)
        guard !items.isEmpty else { return }
        await withCheckedContinuation { done in
            for item in items {
                item.onResult = { [self] in
                    guard items.allSatisfy({ $0.result != nil }) else { return }
                    insertText(of: items, at: position)
                    // Tokens arrive two turns of the main queue later, and with no event.
                    Task {
                        Task {
                            insertTokens(of: items)
                            done.resume()
                        }
                    }
                }
            }
            for item in items {
                pasteDelegate?.textPasteConfigurationSupporting(self, transform: item)
                    ?? item.setDefaultResult()
            }
        }
        for item in items { item.onResult = {} }
    }

    private func insertText(of items: [PasteItem], at position: Int?) {
        let text = items.compactMap { $0.result?.text }.joined()
        let range = UITextRange(position.map { $0..<$0 } ?? state.selection)
        if !text.isEmpty,
            pasteDelegate?.textPasteConfigurationSupporting?(
                self, performPasteOf: NSAttributedString(string: text), to: range) == nil
        {
            replace(range, withText: text)
        }
    }

    private func insertTokens(of items: [PasteItem]) {
        let pasted = items.compactMap { $0.result?.token }
        guard !pasted.isEmpty else { return }
        state.tokens += pasted
        state.selection = state.end..<state.end
    }
}
