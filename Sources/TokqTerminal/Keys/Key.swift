/// One thing that the user did at the keyboard.
enum Key: Hashable, Sendable {
    enum Direction: Hashable, Sendable {
        case left, right, up, down, home, end, pageUp, pageDown
    }

    struct Modifiers: OptionSet, Hashable, Sendable {
        let rawValue: Int

        static let shift = Modifiers(rawValue: 1)
        /// Alt or Control. Terminals differ in which of them they pass on, so the two mean the same.
        static let word = Modifiers(rawValue: 2)
    }

    /// One typed scalar, or a run of them in a paste that has no brackets. Never a control character.
    case text(String)
    /// All of a bracketed paste, with its line ends as line feeds.
    case paste(String)
    /// Control and a capital letter or one of `@\]^_`.
    case control(Character)
    case move(Direction, Modifiers = [])
    /// F1 to F4.
    case function(Int)
    /// Alt and a small letter.
    case alt(Character)
    case tab, shiftTab, enter, escape, backspace, altBackspace, delete
}

extension [Key] {
    /// Whether the keys of one read are more than anyone types at once, and so a paste with no brackets.
    var isPaste: Bool { count > 64 }

    /// The keys of one read, with each run of text in a paste as one edit.
    var joiningPastedText: [Key] {
        guard isPaste else { return self }
        var keys: [Key] = []
        var text = ""
        for key in self {
            if case .text(let typed) = key {
                text += typed
                continue
            }
            if !text.isEmpty { keys.append(.text(text)) }
            text = ""
            keys.append(key)
        }
        return text.isEmpty ? keys : keys + [.text(text)]
    }
}
