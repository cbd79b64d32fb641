import TokenSearch

/// An entry in the menu of an editable token.
package struct TokenChoice: Identifiable, Hashable {
    package let id: String
    package let label: String
    /// What choosing it does; nil for the entry that describes the token as it is.
    package let action: SearchAction?
}

extension FieldSession {
    /// Include and Exclude, the token's alternative fields, and the values of its own that are not chosen yet.
    package func choices(for token: SearchToken) -> [TokenChoice] {
        let strings = configuration.environment.strings
        let negate = SearchAction.negatedToken(token.id)
        let values = facets.first { $0.field == token.field }?.values.filter { !$0.isChosen } ?? []
        let switches = alternatives(for: token).filter { $0.field != token.field }.map {
            TokenChoice(
                id: "field " + $0.id, label: $0.shortLabel, action: .replacedToken(token.id, with: $0))
        }
        return [
            TokenChoice(id: "include", label: strings(.include), action: token.isNegated ? negate : nil),
            TokenChoice(id: "exclude", label: strings(.exclude), action: token.isNegated ? nil : negate),
        ]
            + switches
            + values.map {
                TokenChoice(
                    id: "value " + $0.id, label: $0.detailedLabel,
                    action: .replacedToken(token.id, with: $0.token))
            }
    }
}
