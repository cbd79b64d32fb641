#if canImport(UIKit) && !os(tvOS) && !os(watchOS)
import TokenSearch
import UIKit

/// Shows suggestions as the system's, or as chips above the keyboard.
@MainActor
struct SuggestionPresenter {
    private let field: UISearchTextField
    private let controller: UISearchController?
    private var usesSystem = false
    private var chips: SuggestionChips?

    init(
        _ style: SearchBinding.SuggestionStyle, field: UISearchTextField, controller: UISearchController?,
        pick: @escaping @MainActor (SearchSuggestion) -> Void
    ) {
        (self.field, self.controller) = (field, controller)
        #if os(visionOS)
        usesSystem = style != .hidden
        #else
        if #available(iOS 16.0, *) { usesSystem = style == .system }
        if style != .hidden, !usesSystem {
            chips = SuggestionChips(pick: pick)
            field.inputAccessoryView = chips?.view
        }
        #endif
    }

    func show(_ suggestions: [SearchSuggestion]) {
        chips?.show(suggestions)
        guard usesSystem, #available(iOS 16.0, *) else { return }
        // UIKit drops its suggestions by itself, so only it knows what is showing.
        let showing = (controller == nil ? field.searchSuggestions : controller?.searchSuggestions) ?? []
        guard showing.map({ $0.representedObject as? SearchSuggestion }) != suggestions else { return }
        let items = suggestions.map { suggestion -> any UISearchSuggestion in
            let item = UISearchSuggestionItem(
                localizedSuggestion: suggestion.title, localizedDescription: suggestion.title,
                iconImage: UIImage.symbol(suggestion.icon, tint: suggestion.color?.uiColor))
            item.representedObject = suggestion
            return item
        }
        if let controller { controller.searchSuggestions = items } else { field.searchSuggestions = items }
    }

    func remove() {
        show([])
        #if !os(visionOS)
        if field.inputAccessoryView === chips?.view { field.inputAccessoryView = nil }
        #endif
    }
}

/// A scrolling row of buttons, one for each suggestion.
@MainActor
private final class SuggestionChips {
    let view = UIScrollView()
    private let row = UIStackView()
    private let pick: @MainActor (SearchSuggestion) -> Void
    private var showing: [SearchSuggestion] = []

    init(pick: @escaping @MainActor (SearchSuggestion) -> Void) {
        self.pick = pick
        view.frame = CGRect(x: 0, y: 0, width: 0, height: UIFontMetrics.default.scaledValue(for: 48))
        view.backgroundColor = .secondarySystemBackground
        view.showsHorizontalScrollIndicator = false
        view.isHidden = true
        view.addSubview(row)
        row.spacing = 8
        row.translatesAutoresizingMaskIntoConstraints = false
        let (content, frame) = (view.contentLayoutGuide, view.frameLayoutGuide)
        NSLayoutConstraint.activate([
            row.leadingAnchor.constraint(equalTo: content.leadingAnchor, constant: 8),
            row.trailingAnchor.constraint(equalTo: content.trailingAnchor, constant: -8),
            row.topAnchor.constraint(equalTo: content.topAnchor, constant: 6),
            row.bottomAnchor.constraint(equalTo: content.bottomAnchor, constant: -6),
            row.heightAnchor.constraint(equalTo: frame.heightAnchor, constant: -12),
        ])
    }

    func show(_ suggestions: [SearchSuggestion]) {
        guard suggestions != showing else { return }
        showing = suggestions
        view.isHidden = suggestions.isEmpty
        for chip in row.arrangedSubviews { chip.removeFromSuperview() }
        for suggestion in suggestions {
            var look = UIButton.Configuration.tinted()
            look.title = suggestion.title
            look.image = UIImage.symbol(suggestion.icon, tint: nil)
            look.imagePadding = 4
            look.cornerStyle = .capsule
            look.baseForegroundColor = suggestion.isEmpty ? .secondaryLabel : .label
            look.baseBackgroundColor = suggestion.color?.uiColor
            let action = UIAction { [pick] _ in pick(suggestion) }
            row.addArrangedSubview(UIButton(configuration: look, primaryAction: action))
        }
    }
}
#endif
