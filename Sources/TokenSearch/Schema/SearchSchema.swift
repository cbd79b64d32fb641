/// Describes an app's records, once, for every back end and interface.
public struct SearchSchema<Record>: Sendable {
    /// The fields. An earlier one ranks higher.
    public let fields: [SearchField<Record>]
    package let presets: [SearchPreset<Record>]
    package let catalog: Catalog

    /// Creates a schema.
    ///
    /// A fault, such as a repeated name, does not trap: ``validate()`` throws it, and so does every search.
    public init(fields: [SearchField<Record>], presets: [SearchPreset<Record>] = []) {
        self.init(fields: fields, presets: presets, settings: SchemaSettings())
    }

    package init(fields: [SearchField<Record>], presets: [SearchPreset<Record>], settings: SchemaSettings) {
        self.fields = fields
        self.presets = presets
        catalog = Catalog(fields: fields.map(\.info), presets: presets.map(\.info), settings: settings)
    }

    /// Throws a ``SearchError`` that lists the schema's faults, if it has any.
    public func validate() throws { try catalog.validate() }

    /// Parses any text. What looks wrong is in the query's warnings.
    public func parse(_ text: String, in environment: SearchEnvironment = .current) -> SearchQuery {
        catalog.parse(text, in: environment)
    }

    /// Parses text, and throws its first ``SearchWarning``.
    public func parse(strictly text: String, in environment: SearchEnvironment = .current) throws
        -> SearchQuery
    {
        let query = parse(text, in: environment)
        if let warning = query.warnings.first { throw warning }
        return query
    }
}
