import Foundation
import TokenSearch

extension SavedIndex {
    /// Differs for each build of the app, whose closures may read other values from the same records.
    package static var appBuild: String { Bundle.main.infoDictionary?["CFBundleVersion"] as? String ?? "" }

    /// Where the index called `name` is saved: in `folder`, or else beside the database.
    ///
    /// A forgiving index holds more than an exact one. It has its own file, so that neither replaces the other.
    package static func path(database: URL, name: String, catalog: Catalog, folder: URL?) -> String {
        let safeName = name.addingPercentEncoding(withAllowedCharacters: .alphanumerics.union(["_"])) ?? ""
        let file =
            "\(database.lastPathComponent)-search-\(safeName)" + (catalog.isForgiving ? "-forgiving" : "")
        return (folder ?? database.deletingLastPathComponent()).appendingPathComponent(file).path
    }
}
