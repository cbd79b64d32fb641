/// One command-line flag. Parsing, `--help`, shell completions and the man page all come from these.
struct Flag: Sendable {
    enum Value: Sendable {
        /// Any text, with the word that stands for it in the help.
        case text(String)
        case path(String)
        case choice([String])

        var placeholder: String {
            switch self {
            case .text(let word), .path(let word): word
            case .choice(let choices): choices.joined(separator: "|")
            }
        }
    }

    typealias Action = @Sendable (inout Invocation, String) throws -> Void

    let name: String
    let letter: Character?
    let value: Value?
    let summary: String
    private let action: Action

    init(
        _ name: String, letter: Character? = nil, _ value: Value? = nil, _ summary: String,
        action: @escaping Action
    ) {
        (self.name, self.letter, self.value, self.summary, self.action) = (
            name, letter, value, summary, action
        )
    }

    /// A flag whose value is a case of an enum.
    init<Choice: CaseIterable & RawRepresentable<String> & Sendable>(
        _ name: String, of type: Choice.Type, _ summary: String,
        action: @escaping @Sendable (inout Invocation, Choice) -> Void
    ) {
        self.init(name, .choice(Choice.allCases.map(\.rawValue)), summary) { invocation, value in
            if let choice = Choice(rawValue: value) { action(&invocation, choice) }
        }
    }

    var spellings: [String] { (letter.map { ["-\($0)"] } ?? []) + ["--\(name)"] }
    var synopsis: String { spellings.joined(separator: ", ") + (value.map { " \($0.placeholder)" } ?? "") }

    func apply(_ given: String, to invocation: inout Invocation) throws {
        if case .choice(let choices) = value, !choices.contains(given) {
            throw Failure("--\(name) takes one of \(choices.joined(separator: ", ")), not '\(given)'")
        }
        try action(&invocation, given)
    }

    /// The flag that an argument names, and the text attached to it: `--limit=5` or `-qparis`.
    static func match(_ argument: String) throws -> (flag: Flag, attached: String?) {
        guard argument.hasPrefix("--") else {
            guard let flag = all.first(where: { $0.letter == argument.dropFirst().first }) else {
                throw unknown(argument)
            }
            return (flag, argument.count > 2 ? String(argument.dropFirst(2)) : nil)
        }
        let parts = argument.dropFirst(2).split(
            separator: "=", maxSplits: 1, omittingEmptySubsequences: false)
        guard let flag = all.first(where: { $0.name == parts[0] }) else { throw unknown("--" + parts[0]) }
        return (flag, parts.count > 1 ? String(parts[1]) : nil)
    }

    private static func unknown(_ argument: String) -> Failure {
        let typed = argument.drop { $0 == "-" }
        let distances = all.map {
            (name: $0.name, edits: Array($0.name).difference(from: Array(typed.prefix(40))).count)
        }
        let nearest = distances.filter { $0.edits <= 2 && typed.count > 2 }.min { $0.edits < $1.edits }
        return Failure(
            "unknown flag \(argument); " + (nearest.map { "did you mean --\($0.name)?" } ?? "see --help"))
    }
}
