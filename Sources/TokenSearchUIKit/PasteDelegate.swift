#if canImport(UIKit) && !os(tvOS) && !os(watchOS)
import TokenSearch
import UIKit

/// Takes what is pasted or dropped into the field.
final class PasteDelegate: ForwardingDelegate, UITextPasteDelegate {
    var app: (any UITextPasteDelegate)? { next as? any UITextPasteDelegate }

    func textPasteConfigurationSupporting(
        _ field: any UITextPasteConfigurationSupporting, transform item: any UITextPasteItem
    ) {
        guard binding != nil,
            item.itemProvider.hasItemConformingToTypeIdentifier(SearchClipping.typeIdentifier)
        else {
            if app?.textPasteConfigurationSupporting?(field, transform: item) == nil {
                item.setDefaultResult()
            }
            return
        }
        Task { finish(item, with: await Self.clipping(in: item.itemProvider)) }
    }

    func textPasteConfigurationSupporting(
        _ field: any UITextPasteConfigurationSupporting, performPasteOf attributedString: NSAttributedString,
        to textRange: UITextRange
    ) -> UITextRange {
        if let range = app?.textPasteConfigurationSupporting?(
            field, performPasteOf: attributedString, to: textRange)
        {
            return range
        }
        guard let field = field as? UISearchTextField, !attributedString.string.isEmpty else {
            return textRange
        }
        if let binding {
            // A drop lands where the finger is, which need not be the selection.
            binding.send(.selected(field.offsets(of: textRange, from: field.tokens.count)))
            binding.send(.pasted(attributedString.string))
        } else {
            field.replace(textRange, withText: attributedString.string)
        }
        return field.selectedTextRange ?? field.textualRange
    }

    private func finish(_ item: any UITextPasteItem, with clipping: SearchClipping?) {
        // The plain text that came with a damaged clipping is still good.
        guard let binding, let clipping else { return item.setDefaultResult() }
        // UIKit copies each token as an item of its own, and an item can become only one.
        if let item = item as? any UISearchTextFieldPasteItem, clipping.tokens.count == 1,
            clipping.typedText.isEmpty
        {
            item.setSearchTokenResult(binding.systemToken(for: clipping.tokens[0]))
            // The token reaches the field two turns of the main queue later.
            binding.readSoon(afterTurns: 3)
        } else {
            item.setNoResult()
            binding.send(.pasted(clipping.json))
        }
    }

    private static func clipping(in provider: NSItemProvider) async -> SearchClipping? {
        let data: Data? = await withCheckedContinuation { continuation in
            _ = provider.loadDataRepresentation(forTypeIdentifier: SearchClipping.typeIdentifier) {
                @Sendable data, _ in continuation.resume(returning: data)
            }
        }
        return data.flatMap { SearchClipping(json: String(decoding: $0, as: UTF8.self)) }
    }
}

extension NSItemProvider {
    /// Adds the clipping's two forms to whatever the app offers.
    func offering(_ clipping: SearchClipping?) -> NSItemProvider {
        guard let clipping else { return self }
        let forms = [
            (SearchClipping.typeIdentifier, clipping.json), ("public.utf8-plain-text", clipping.text),
        ]
        for (type, string) in forms where !registeredTypeIdentifiers.contains(type) {
            registerDataRepresentation(forTypeIdentifier: type, visibility: .all) { @Sendable completion in
                completion(Data(string.utf8), nil)
                return nil
            }
        }
        return self
    }
}
#endif
