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
    case tab, shiftTab, enter, escape, backspace, altBackspace, delete, f1
}

extension [Key] {
    /// The keys of one read. More than anyone types at once are a paste, whose text becomes one edit.
    var joiningPastedText: [Key] {
        guard count > 64 else { return self }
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
