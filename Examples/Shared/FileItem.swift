import TokenSearch

/// A file. The field starts with a token for each kind, and each token carries a payload.
public struct FileItem: Identifiable, Hashable, Sendable {
    /// The payload of a token: the folder that holds its kind of file.
    public struct Folder: Codable, Hashable, Sendable {
        /// The folder's path.
        public let path: String
    }

    /// The file's name.
    public let name: String
    /// Movies, Music, Documents or Pictures.
    public let kind: String
    /// The size in megabytes.
    public let size: Double
    /// The name, which is unique.
    public var id: String { name }

    /// The kind is a category, so its tokens are alternatives.
    public static let schema = SearchSchema<FileItem>(fields: [
        .text("name", \.name), .category("kind", \.kind, icon: "folder", color: .blue),
        .number("size", \.size),
    ]).forgiving()

    /// The field's settings.
    public static let configuration = SearchConfiguration {
        $0.initialTokens = [
            token("Movies", icon: "film"), token("Music", icon: "music.note"),
            token("Documents", icon: "doc"),
        ]
    }

    /// The token for a kind, with its folder as the payload.
    public static func token(_ kind: String, icon: String) -> SearchToken {
        let token = SearchToken(kind, query: "kind:\(kind)", icon: icon)
        return (try? token.carrying(Folder(path: "~/\(kind)"))) ?? token
    }

    /// A few files of each kind.
    public static let samples: [FileItem] = [
        ("Holiday in Lisbon.mov", "Movies", 1840.0), ("First steps.mp4", "Movies", 212),
        ("Concert encore.mov", "Movies", 960),
        ("Holiday playlist.m3u", "Music", 0.01), ("Clair de lune.flac", "Music", 24),
        ("Band rehearsal.m4a", "Music", 58),
        ("Holiday budget.numbers", "Documents", 0.4), ("Résumé.pdf", "Documents", 0.2),
        ("Lease.pdf", "Documents", 1.3),
        ("Concert tickets.pdf", "Documents", 0.6), ("Holiday sunset.heic", "Pictures", 3.1),
        ("Passport photo.jpg", "Pictures", 0.8),
    ].map(FileItem.init)
}
