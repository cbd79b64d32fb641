/// The form that a word takes after a number, by the plural categories of Unicode's CLDR.
public enum SearchPlural: Hashable, CaseIterable, Sendable {
    /// A category. Every language has `other`; which numbers take the rest depends on the language.
    case zero, one, two, few, many, other
}

extension SearchPlural {
    /// Gives the form for a whole number that is not negative.
    public typealias Rule = @Sendable (Int) -> SearchPlural

    static let withoutPlural: Rule = { _ in .other }
    static let singularForOne: Rule = { $0 == 1 ? .one : .other }
    static let singularUpToOne: Rule = { $0 <= 1 ? .one : .other }

    static let polish: Rule = { $0 == 1 ? .one : endsInTwoToFour($0) ? .few : .many }

    static let russian: Rule = { count in
        if count % 10 == 1, count % 100 != 11 { return .one }
        return endsInTwoToFour(count) ? .few : .many
    }

    static let arabic: Rule = { count in
        if count <= 2 { return count == 0 ? .zero : count == 1 ? .one : .two }
        switch count % 100 {
        case 3...10: return .few
        case 11...99: return .many
        default: return .other
        }
    }

    private static func endsInTwoToFour(_ count: Int) -> Bool {
        (2...4).contains(count % 10) && !(12...14).contains(count % 100)
    }
}
