#if canImport(UIKit) && !os(tvOS) && !os(watchOS)
import TokenSearch
import UIKit

/// The colours and the font of a bound field. What is nil stays as the system or the app has it.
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

    /// Creates a style.
    public init(
        backgroundColor: UIColor? = nil, textColor: UIColor? = nil, font: UIFont? = nil,
        tokenBackgroundColor: UIColor? = nil, iconColor: (@MainActor (SearchToken) -> UIColor?)? = nil
    ) {
        (self.backgroundColor, self.textColor, self.font) = (backgroundColor, textColor, font)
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
        UIImage.symbol(token.icon, tint: iconColor?(token) ?? token.color?.uiColor)
    }
}

extension UIImage {
    /// An SF Symbol. A colour without a symbol shows as a dot.
    static func symbol(_ name: String?, tint: UIColor?) -> UIImage? {
        guard let tint else { return name.flatMap { UIImage(systemName: $0) } }
        return UIImage(systemName: name ?? "circle.fill")?.withTintColor(tint, renderingMode: .alwaysOriginal)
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
