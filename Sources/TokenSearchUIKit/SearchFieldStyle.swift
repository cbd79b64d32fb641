#if canImport(UIKit) && !os(tvOS) && !os(watchOS)
import TokenSearch
import UIKit

/// The colours, font and images of a bound field. What is nil stays as the system or the app has it.
public struct SearchFieldStyle {
    /// The colour behind the text and the tokens.
    public var backgroundColor: UIColor?
    /// The colour of the text.
    public var textColor: UIColor?
    /// The font of the text.
    public var font: UIFont?
    /// The colour behind every token. UIKit has no such colour for a single one.
    public var tokenBackgroundColor: UIColor?
    /// Chooses the colour of a token's icon. Where it gives nil, the token's own colour is used.
    public var iconColor: (@MainActor (SearchToken) -> UIColor?)?
    /// Gives the app's own image, such as a person's photo, for a token in the field or in a suggestion.
    /// Where it gives nil, the token's icon is used. UIKit does not scale it, so make it about 20 points wide.
    public var image: (@MainActor (SearchToken) -> UIImage?)?

    /// Creates a style that changes only what is given.
    public init(
        backgroundColor: UIColor? = nil, textColor: UIColor? = nil, font: UIFont? = nil,
        tokenBackgroundColor: UIColor? = nil, iconColor: (@MainActor (SearchToken) -> UIColor?)? = nil
    ) {
        self.backgroundColor = backgroundColor
        self.textColor = textColor
        self.font = font
        self.tokenBackgroundColor = tokenBackgroundColor
        self.iconColor = iconColor
    }

    @MainActor
    func apply(to field: UISearchTextField, replacing old: SearchFieldStyle) {
        if backgroundColor != old.backgroundColor { field.backgroundColor = backgroundColor }
        if textColor != old.textColor { field.textColor = textColor ?? .label }
        if font != old.font { field.font = font ?? .preferredFont(forTextStyle: .body) }
        if tokenBackgroundColor != old.tokenBackgroundColor {
            field.tokenBackgroundColor = tokenBackgroundColor
        }
    }

    @MainActor
    func icon(for token: SearchToken) -> UIImage? {
        image?(token) ?? UIImage.icon(token.icon, tint: iconColor?(token) ?? token.color?.uiColor)
    }

    @MainActor
    func icon(for suggestion: SearchSuggestion, tint: UIColor?) -> UIImage? {
        suggestion.token.flatMap { image?($0) } ?? UIImage.icon(suggestion.icon, tint: tint)
    }
}

extension UIImage {
    /// An SF Symbol, or else an image in the app's asset catalogue. A colour alone shows as a dot.
    static func icon(_ name: String?, tint: UIColor?) -> UIImage? {
        guard let name = name ?? tint.map({ _ in "circle.fill" }) else { return nil }
        guard let symbol = UIImage(systemName: name) else { return UIImage(named: name) }
        return tint.map { symbol.withTintColor($0, renderingMode: .alwaysOriginal) } ?? symbol
    }
}

extension SearchColor {
    /// The colour for UIKit.
    public var uiColor: UIColor {
        switch self {
        case .red: .systemRed
        case .orange: .systemOrange
        case .yellow: .systemYellow
        case .green: .systemGreen
        case .mint: .systemMint
        case .teal: .systemTeal
        case .cyan: .systemCyan
        case .blue: .systemBlue
        case .indigo: .systemIndigo
        case .purple: .systemPurple
        case .pink: .systemPink
        case .brown: .systemBrown
        case .gray: .systemGray
        case .rgb(let red, let green, let blue):
            UIColor(red: CGFloat(red) / 255, green: CGFloat(green) / 255, blue: CGFloat(blue) / 255, alpha: 1)
        }
    }
}
#endif
