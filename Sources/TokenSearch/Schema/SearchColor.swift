/// The colour of a token: one of the system's, which adapt to dark mode, or an exact one.
public enum SearchColor: Hashable, Sendable {
    /// One of the system's colours, which adapt to dark mode.
    case red, orange, yellow, green, mint, teal, cyan, blue, indigo, purple, pink, brown, gray
    /// A fixed sRGB colour, with red, green and blue from 0 to 255.
    case rgb(UInt8, UInt8, UInt8)
}

extension SearchColor {
    private static let names: [String: SearchColor] = [
        "red": .red, "orange": .orange, "yellow": .yellow, "green": .green, "mint": .mint, "teal": .teal,
        "cyan": .cyan, "blue": .blue, "indigo": .indigo, "purple": .purple, "pink": .pink, "brown": .brown,
        "gray": .gray,
    ]

    /// The stored form: a name, or `#rrggbb`.
    var code: String {
        guard case .rgb(let red, let green, let blue) = self else {
            return Self.names.first { $0.value == self }?.key ?? "gray"
        }
        return "#" + String(1 << 24 | Int(red) << 16 | Int(green) << 8 | Int(blue), radix: 16).dropFirst()
    }

    init?(code: String) {
        if code.first == "#", code.count == 7, let value = UInt32(code.dropFirst(), radix: 16) {
            self = .rgb(UInt8(value >> 16 & 0xFF), UInt8(value >> 8 & 0xFF), UInt8(value & 0xFF))
        } else if let color = Self.names[code] {
            self = color
        } else {
            return nil
        }
    }
}
