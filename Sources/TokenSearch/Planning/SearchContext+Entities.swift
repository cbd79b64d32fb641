// A back end keeps an entity as one string. Here that string becomes an id with a label, and a typed value
// is found to be an id or part of a name.

extension SearchContext {
    /// A record may hold an old label of an entity. Beyond this many values, such counts are not added up.
    private static let mostRecounted = 64

    /// Asks for a field's values. Those of an entity field come back by id, with their labels.
    ///
    /// Exact counts of entities can take a second round trip, which `needsExactCounts` allows.
    func values(
        _ facet: SearchRequest.Facet, needsExactCounts: Bool = true,
        then handle: @escaping ([Aggregates.ValueCount]?) -> Void
    ) {
        let field = catalog.fields[facet.field]
        guard field.isEntity else { return batch.facet(facet, then: handle) }
        batch.facet(facet) { [self] found in
            guard let found else { return handle(nil) }
            var values = Aggregates.ValueCount.entities(in: found)
            for value in values {
                maker.entities[EntityKey(field: field.printedName, id: value.value)] = value.label
            }
            // Other labels of the same id may have missed the pattern or the limit.
            let mayBePartial = facet.pattern != nil || found.count == facet.limit
            guard needsExactCounts, mayBePartial, values.count <= Self.mostRecounted else {
                return handle(values)
            }
            batch.counts(values.map { facet.filter.and(.field(field.name, equals: $0.value)) }) { counts in
                for (index, count) in counts.enumerated() where count != nil {
                    values[index].count = count ?? 0
                    values[index].isCounted = true
                }
                handle(values)
            }
        }
    }

    /// Looks up the entities that `term` names. A value that is no id is the start of a name, as in `from:john`.
    func resolveEntities(in term: Term) {
        for key in Set(maker.entityKeys(in: term) + input.otherEntities) {
            let label = maker.entities[key]
            guard label?.isEmpty != false || input.refreshesLabels,
                let field = catalog.field(named: key.field)
            else { continue }
            let filter = SearchFilter.field(catalog.fields[field].name, equals: key.id)
            // A source cannot look for the pattern, so it lists the values of the records that have the id.
            let facet = SearchRequest.Facet(
                field: field, filter: filter, pattern: Entity.pattern(id: key.id), typed: "", limit: 50)
            batch.facet(facet) { [self] found in
                if let entity = found?.first.map({ Entity(stored: $0.value) }) {
                    maker.entities[key] = entity.label
                } else if label == nil {
                    readings[key] = found == nil ? [.plain(key.id), .prefix(key.id)] : [.prefix(key.id)]
                }
            }
        }
    }

    /// Reads each value that is not known to be an id as an id or a name, for when no back end can be asked.
    func guessEntities(in term: Term) {
        for key in maker.entityKeys(in: term) where maker.entities[key] == nil {
            readings[key] = [.plain(key.id), .prefix(key.id)]
        }
    }

    func resolvingEntities(in leaf: Term) -> Term {
        guard !readings.isEmpty, case .field(let name, let values) = leaf else { return leaf }
        return .field(
            name,
            values.flatMap { value in
                guard case .plain(let id) = value else { return [value] }
                return readings[EntityKey(field: name, id: id)] ?? [value]
            })
    }

    /// The labels of the entities in the field and in `input.otherEntities`, as far as they are known now.
    func labelsOfEntities(in term: Term, texts: (_ field: Int) -> [String]) -> EntityLabels {
        var labels: EntityLabels = [:]
        for key in maker.entityKeys(in: term) + input.otherEntities {
            labels[key] = maker.entities[key]
            // A source that cannot list values still shows the label in its records.
            guard labels[key]?.isEmpty != false, let field = catalog.field(named: key.field) else { continue }
            labels[key] =
                texts(field).map(Entity.init(stored:)).first { $0.id == key.id }?.label ?? labels[key]
        }
        return labels
    }
}
