import Foundation
import TokenSearch

/// What a store says about itself, so that it is never searched under another schema or folding.
package struct StoreManifest: Codable, Equatable, Sendable {
    /// All that decides how a field is stored. Labels, aliases and matching can change freely.
    package struct Field: Codable, Equatable, Sendable, CustomStringConvertible {
        package var name: String
        package var kind: SearchFieldKind

        package var description: String { "\(name) (\(kind))" }
    }

    package var folding = TextNormalizer.version
    package var fields: [Field]
    /// Kept for whoever loaded the records, and never looked into.
    package var metadata: String?

    package init(_ catalog: Catalog, metadata: String? = nil) {
        fields = catalog.fields.map { Field(name: $0.name, kind: $0.kind) }
        self.metadata = metadata
    }

    /// Throws unless what is stored can be searched with `catalog`.
    package func check(against catalog: Catalog, store: String, remedy: String) throws {
        guard (1...TextNormalizer.version).contains(folding) else {
            throw SearchError(
                "\(store) holds text of folding version \(folding), and this release uses "
                    + "\(TextNormalizer.version). \(remedy)", code: .schemaMismatch)
        }
        let wanted = StoreManifest(catalog).fields
        guard fields != wanted else { return }
        let index = zip(fields, wanted).prefix { $0 == $1 }.count
        func field(_ fields: [Field]) -> String { fields.dropFirst(index).first?.description ?? "missing" }
        throw SearchError(
            "\(store) was made with another schema: its field at index \(index) is \(field(fields)), "
                + "and the schema's is \(field(wanted)). \(remedy)", code: .schemaMismatch)
    }

    /// Throws unless a store's format is the one that this release reads.
    package static func check(format: Int, supported: Int, store: String) throws {
        guard format != supported else { return }
        throw SearchError(
            "\(store) has format version \(format), and this release reads version \(supported).",
            code: .unsupportedVersion)
    }
}

extension SearchError {
    /// What a load throws when it may not replace the records that are there.
    package static func occupied(_ store: String) -> SearchError {
        SearchError("\(store) already holds records.", code: .storeNotEmpty)
    }
}
