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

    /// One typed scalar, never a control character.
    case text(String)
    /// All of a bracketed paste, with its line ends as line feeds.
    case paste(String)
    /// Control and a capital letter or one of `@\]^_`.
    case control(Character)
    case move(Direction, Modifiers = [])
    case tab, shiftTab, enter, escape, backspace, altBackspace, delete, f1
}
