import TokenSearch

/// How text is drawn. Colours are indexes into the terminal's 256.
struct Style: Equatable {
    var foreground: UInt8?
    var background: UInt8?
    var isBold = false
    var isFaint = false
    var isUnderlined = false
    var isReversed = false

    func over(_ base: Style) -> Style {
        Style(
            foreground: foreground ?? base.foreground, background: background ?? base.background,
            isBold: isBold || base.isBold, isFaint: isFaint || base.isFaint,
            isUnderlined: isUnderlined || base.isUnderlined, isReversed: isReversed || base.isReversed)
    }
}

/// The styles of the screen. Colours are middle tones, to read on dark and on light, and never the only cue.
struct Theme {
    private static let white: UInt8 = 231
    /// Stand-ins for SF Symbols, where a common one-cell character is close enough.
    private static let symbols: [Substring: String] = [
        "star": "★", "tag": "%", "bag": "➜", "ticket": "✂", "film": "►", "music": "♪", "doc": "≡",
    ]

    var hasColor = true

    var strong: Style { Style(isBold: true) }
    var quiet: Style { hasColor ? Style(foreground: 245) : Style(isFaint: true) }
    var rule: Style { hasColor ? Style(foreground: 240) : quiet }
    var accent: Style { Style(foreground: color(33), isBold: true) }
    var match: Style { Style(foreground: color(208), isBold: true, isUnderlined: !hasColor) }
    var warning: Style { Style(foreground: color(172)) }
    var failure: Style { Style(foreground: color(196), isBold: true) }
    var selection: Style { Style(isReversed: true) }
    /// What Return or Tab would take.
    var highlight: Style {
        hasColor ? Style(foreground: Self.white, background: 236, isBold: true) : selection
    }

    func tint(_ color: SearchColor?) -> Style { Style(foreground: self.color((color ?? .gray).shades.text)) }

    /// A token. In colour its brackets melt into the background, yet they are there for a screen reader.
    func chip(_ label: String, icon: String?, color: SearchColor?, isSelected: Bool) -> Line {
        let fill = self.color((color ?? .gray).shades.fill)
        let ink = self.color((color ?? .gray).isLight ? 16 : Self.white)
        let style = Style(foreground: ink, background: fill, isBold: true, isReversed: isSelected)
        let edge = isSelected ? style : Style(foreground: fill, background: fill)
        return Line("[", edge) + Line(Self.label(label, icon: icon), style) + Line("]", edge)
    }

    static func label(_ label: String, icon: String?) -> String {
        let symbol = icon.flatMap { symbols[$0.prefix { $0 != "." }] }
        return symbol.map { "\($0) \(label)" } ?? label
    }

    /// The mark in the margin of a highlighted row.
    func row(_ line: Line, width: Int, isHighlighted: Bool) -> Line {
        guard isHighlighted else { return (Line(spaces: 3) + line).truncated(to: width) }
        return Line(" ")
            + (Line("▌ ", accent) + line).fitted(to: width - 1).over(hasColor ? highlight : strong)
    }

    private func color(_ index: UInt8) -> UInt8? { hasColor ? index : nil }
}

extension Theme {
    init(environment: [String: String]) {
        let terminal = environment["TERM"] ?? ""
        hasColor = (environment["NO_COLOR"] ?? "").isEmpty && !terminal.hasPrefix("vt")
    }
}

extension SearchColor {
    /// One shade to stand behind white text, and one to write with.
    fileprivate var shades: (fill: UInt8, text: UInt8) {
        switch self {
        case .red: return (160, 203)
        case .orange: return (166, 173)
        case .yellow: return (136, 178)
        case .green: return (28, 71)
        case .mint: return (29, 36)
        case .teal: return (30, 37)
        case .cyan: return (31, 38)
        case .blue: return (26, 69)
        case .indigo: return (61, 105)
        case .purple: return (91, 135)
        case .pink: return (162, 169)
        case .brown: return (94, 137)
        case .gray: return (240, 245)
        case .rgb(let red, let green, let blue):
            // The palette holds a cube whose levels are 0, 95, 135, 175, 215 and 255.
            func level(_ value: UInt8) -> UInt8 { value < 48 ? 0 : max((value - 35) / 40, 1) }
            let index: UInt8 = 16 + 36 * level(red) + 6 * level(green) + level(blue)
            return (index, index)
        }
    }

    fileprivate var isLight: Bool {
        guard case .rgb(let red, let green, let blue) = self else { return false }
        return 3 * Int(red) + 6 * Int(green) + Int(blue) > 1500
    }
}
