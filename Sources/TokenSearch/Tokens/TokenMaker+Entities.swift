/// Names one entity of one field.
struct EntityKey: Hashable, Sendable {
    /// The field's name as queries print it.
    var field: String
    var id: String
}

/// The values that are known to be ids, each with its label, which is empty until a back end has given it.
typealias EntityLabels = [EntityKey: String]

extension TokenMaker {
    /// The values in `term` that are, or may be, the ids of entities.
    func entityKeys(in term: Term) -> [EntityKey] {
        guard catalog.hasEntities else { return [] }
        return term.leaves.flatMap { leaf -> [EntityKey] in
            guard case .field(let name, let values) = leaf, let field = catalog.field(named: name),
                catalog.fields[field].isEntity
            else { return [] }
            return values.compactMap {
                if case .plain(let id) = $0 {
                    EntityKey(field: catalog.fields[field].printedName, id: id)
                } else {
                    nil
                }
            }
        }
    }

    /// A maker that also knows `labels`. Where both know a label, the new one wins.
    func knowing(_ labels: EntityLabels) -> TokenMaker {
        var maker = self
        maker.entities.merge(labels) { $1.isEmpty ? $0 : $1 }
        return maker
    }

    /// The token with the labels that this maker knows for its entities.
    func relabelling(_ token: SearchToken) -> SearchToken {
        var token = token
        for key in entityKeys(in: token.term) { token.entities[key] = entities[key] ?? token.entities[key] }
        return adopt(token)
    }

    /// The token for the same values in each field that it can be switched to, its own included.
    func alternatives(for token: SearchToken) -> [SearchToken] {
        guard case .field(let name, let values) = token.term.positive, let field = catalog.field(named: name)
        else { return [] }
        return catalog.alternatives(of: catalog.fields[field]).map { other in
            guard other.name != catalog.fields[field].name else { return token }
            let labels = token.entities.map { (EntityKey(field: other.printedName, id: $0.id), $1) }
            let term = Term.field(other.printedName, values)
            var switched = knowing(EntityLabels(labels) { first, _ in first }).token(
                token.isNegated ? term.negated : term)
            switched.payloadJSON = token.payloadJSON
            return switched
        }
    }
}
