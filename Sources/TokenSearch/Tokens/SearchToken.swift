import Foundation

/// A chip in the search field: a piece of query, with labels and, optionally, data of the app's own.
public struct SearchToken: Identifiable, Hashable, Sendable {
    struct Labels: Hashable, Codable, Sendable {
        var long: String
        var short: String
    }

    /// Who made a token's labels. It is unknown for a stored token that does not say.
    enum LabelSource: Sendable { case app, schema, unknown }

    /// Stays the same while the token is in a field, also when it is negated or replaced.
    public internal(set) var id: String
    /// What the token means, as query text.
    public internal(set) var query: String
    /// An SF Symbol name.
    public var icon: String?
    /// The colour of the token's chip or icon. Nil takes that of its field or preset.
    public var color: SearchColor?
    /// A pinned token survives Clear and dismissal, and the user cannot delete it.
    public var isPinned = false
    /// False when the token's field or value is gone. It stays in the field, and matches nothing, or everything
    /// if it is negated.
    public internal(set) var isValid = true
    /// The name of the field that the token tests, if it is a single one.
    ///
    /// A token that was made from query text has it once it is in a field.
    public internal(set) var field: String?

    var labels: Labels
    var labelSource = LabelSource.app
    /// The labels from before the token was negated, so that negating again brings back the app's own.
    var oppositeLabels: Labels?
    var payloadJSON: String?
    var entities: EntityLabels = [:]
    /// The parsed query, and text that is the same for all tokens that mean the same. A field sets both.
    var term = Term.everything
    var canonicalQuery = ""

    /// Creates a token. A label, icon or colour that is left out comes from the schema.
    public init(
        _ label: String? = nil, query: String, shortLabel: String? = nil, icon: String? = nil,
        color: SearchColor? = nil, isPinned: Bool = false
    ) {
        id = query
        self.query = query
        self.icon = icon
        self.color = color
        self.isPinned = isPinned
        labels = Labels(long: label ?? shortLabel ?? "", short: shortLabel ?? label ?? "")
    }

    /// The label for suggestions, such as "genre: Comedy".
    public var label: String { labels.long }
    /// The label for the field, such as "Comedy".
    public var shortLabel: String { labels.short }

    /// Whether the token excludes what it names.
    public var isNegated: Bool { term.positive != term }

    /// The token with a value attached, which is copied, pasted and restored with it.
    public func carrying(_ payload: some Encodable) throws -> SearchToken {
        let encoder = JSONEncoder()
        encoder.outputFormatting = .sortedKeys
        var token = self
        token.payloadJSON = String(utf8: try encoder.encode(payload))
        return token
    }

    /// The attached value, or nil if there is none of that type.
    public func payload<Payload: Decodable>(as type: Payload.Type = Payload.self) -> Payload? {
        payloadJSON.flatMap { try? JSONDecoder().decode(type, from: Data($0.utf8)) }
    }
}

extension SearchToken: Codable {
    private struct StoredEntity: Codable { var field, id, label: String }

    private struct Stored: Codable {
        var version = 1
        var id, query, label, shortLabel: String
        var icon, color, payload: String?
        var opposite: Labels?
        var pinned: Bool?
        /// True if the schema made the labels, which are then made again when the token is restored.
        var relabels: Bool?
        var entities: [StoredEntity]?
    }

    /// Reads a stored token. A field checks it against its schema when it takes it in.
    public init(from decoder: any Decoder) throws {
        try StoredVersion.check("token", in: decoder)
        let stored = try Stored(from: decoder)
        self.init(
            stored.label, query: stored.query, shortLabel: stored.shortLabel, icon: stored.icon,
            color: stored.color.flatMap(SearchColor.init(code:)), isPinned: stored.pinned ?? false)
        id = stored.id
        oppositeLabels = stored.opposite
        payloadJSON = stored.payload
        for entity in stored.entities ?? [] {
            entities[EntityKey(field: entity.field, id: entity.id)] = entity.label
        }
        labelSource = stored.relabels.map { $0 ? .schema : .app } ?? .unknown
    }

    /// Writes the token with its format's version.
    public func encode(to encoder: any Encoder) throws {
        let entities = entities.map { StoredEntity(field: $0.field, id: $0.id, label: $1) }
        try Stored(
            id: id, query: query, label: label, shortLabel: shortLabel, icon: icon, color: color?.code,
            payload: payloadJSON, opposite: oppositeLabels, pinned: isPinned ? true : nil,
            relabels: labelSource == .unknown ? nil : labelSource == .schema,
            entities: entities.isEmpty ? nil : entities.sorted { ($0.field, $0.id) < ($1.field, $1.id) }
        ).encode(to: encoder)
    }
}
