/// A result from a database whose objects cannot leave their context: the id of one of them.
///
/// The back end that gave it turns hits into the app's own objects.
public struct SearchHit<ID: Hashable & Sendable>: Identifiable, Sendable {
    /// The object's id in its database.
    public let id: ID
    /// The values of the schema's fields, so that results can be grouped by them.
    fileprivate let values: [ColumnStore.Value]
}

extension SearchSchema {
    package func hit<ID>(_ id: ID, for model: Record) -> SearchHit<ID> {
        SearchHit(id: id, values: values(of: model))
    }

    /// The same fields and presets, for the hits that stand for these records.
    package func forHits<ID>() -> SearchSchema<SearchHit<ID>> {
        let hitFields = fields.enumerated().map { index, field in
            SearchField<SearchHit<ID>>(
                field.info,
                field.kind.holdsText
                    ? .strings { if case .strings(let strings) = $0.values[index] { strings } else { [] } }
                    : .number { if case .number(let number) = $0.values[index] { number } else { nil } })
        }
        return .init(
            fields: hitFields, presets: presets.map { .init(info: $0.info) }, settings: catalog.settings)
    }
}

extension SearchPreset {
    fileprivate init(info: PresetInfo) {
        self.info = info
        test = nil
    }
}
