#if canImport(UIKit) && !os(tvOS) && !os(watchOS)
import TokenSearch
import TokenSearchFieldSupport
import UIKit

/// Shows suggestions as the system's, or as chips above the keyboard.
@MainActor
final class SuggestionPresenter {
    var onPick: @MainActor (SearchAction) -> Void = { _ in }

    private let controls: Controls
    private var usesSystem = false
    private var chips: SuggestionChips?

    init(_ style: SearchBinding.SuggestionStyle, controls: Controls) {
        self.controls = controls
        #if os(visionOS)
        usesSystem = style != .hidden
        #else
        if #available(iOS 16.0, *) { usesSystem = style == .system }
        if style != .hidden, !usesSystem {
            chips = SuggestionChips { [weak self] in self?.onPick(.pickedSuggestion($0)) }
        }
        #endif
    }

    /// Puts the chips above the keyboard of the present field.
    func install() {
        #if !os(visionOS)
        if let chips { controls.field.inputAccessoryView = chips.view }
        #endif
    }

    func remove() {
        show([], style: SearchFieldStyle(), redraws: false)
        #if !os(visionOS)
        if controls.field.inputAccessoryView === chips?.view { controls.field.inputAccessoryView = nil }
        #endif
    }

    /// What picking one of the system's suggestions does, given its represented object.
    func action(for item: Any?) -> SearchAction? { (item as? SearchSuggestion).map { .pickedSuggestion($0) } }

    func show(_ suggestions: [SearchSuggestion], style: SearchFieldStyle, redraws: Bool) {
        chips?.show(suggestions, style: style, redraws: redraws)
        guard usesSystem, #available(iOS 16.0, *) else { return }
        // UIKit drops its suggestions by itself, so only it knows what is showing.
        let showing = systemSuggestions.map { $0.representedObject as? SearchSuggestion }
        guard redraws || showing != suggestions else { return }
        systemSuggestions = suggestions.map { suggestion in
            let item = UISearchSuggestionItem(
                localizedSuggestion: suggestion.title, localizedDescription: suggestion.title,
                iconImage: style.icon(for: suggestion, tint: suggestion.color?.uiColor))
            item.representedObject = suggestion
            return item
        }
    }

    @available(iOS 16.0, *)
    private var systemSuggestions: [any UISearchSuggestion] {
        get { controls.controller?.searchSuggestions ?? controls.field.searchSuggestions ?? [] }
        set {
            if let controller = controls.controller {
                controller.searchSuggestions = newValue
            } else if !newValue.isEmpty || !systemSuggestions.isEmpty {
                controls.field.searchSuggestions = newValue
            }
        }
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
        let content = view.contentLayoutGuide
        NSLayoutConstraint.activate([
            row.leadingAnchor.constraint(equalTo: content.leadingAnchor, constant: 8),
            row.trailingAnchor.constraint(equalTo: content.trailingAnchor, constant: -8),
            row.topAnchor.constraint(equalTo: content.topAnchor, constant: 6),
            row.bottomAnchor.constraint(equalTo: content.bottomAnchor, constant: -6),
            row.heightAnchor.constraint(equalTo: view.frameLayoutGuide.heightAnchor, constant: -12),
        ])
    }

    func show(_ suggestions: [SearchSuggestion], style: SearchFieldStyle, redraws: Bool) {
        guard redraws || suggestions != showing else { return }
        showing = suggestions
        view.isHidden = suggestions.isEmpty
        for chip in row.arrangedSubviews { chip.removeFromSuperview() }
        for suggestion in suggestions {
            var look = UIButton.Configuration.tinted()
            look.title = suggestion.title
            look.image = style.icon(for: suggestion, tint: nil)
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
