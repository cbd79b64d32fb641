import TokenSearch

/// A film. The app declares its genres as tokens, which are listed only after `#`.
public struct Movie: Identifiable, Hashable, Sendable {
    /// A film's genre.
    public enum Genre: String, SearchValue {
        /// One of the declared tokens.
        case action = "Action"
        case comedy = "Comedy"
        case drama = "Drama"
        case family = "Family"
        case sciFi = "Sci-Fi"
    }

    /// The English title, which free text searches.
    public let title: String
    /// The one genre, so two genre tokens give films of either.
    public let genre: Genre
    /// The year of release.
    public let year: Int
    /// The title, which is unique.
    public var id: String { title }

    /// Free text searches only the title; a genre is chosen as a token.
    public static let schema = SearchSchema<Movie>(fields: [
        .text("title", \.title),
        .category("genre", \.genre, icon: "theatermasks", color: .purple).searched(false),
        .number("year", \.year, icon: "calendar", color: .blue),
    ]).forgiving()

    /// The field's settings.
    public static let configuration = SearchConfiguration {
        $0.suggestions.policy = .afterMarker
        $0.suggestions.listsEmptyTokens = true
    }

    /// The records. None is an action film, so that token shows as empty.
    public static let samples: [Movie] = [
        ("Avatar", Genre.sciFi, 2009), ("Inception", .sciFi, 2010), ("Love Actually", .comedy, 2003),
        ("Paddington", .family, 2014), ("Arrival", .sciFi, 2016), ("Blade Runner", .sciFi, 1982),
        ("WALL·E", .family, 2008), ("Amélie", .comedy, 2001), ("Groundhog Day", .comedy, 1993),
        ("Some Like It Hot", .comedy, 1959), ("Casablanca", .drama, 1942), ("Moonlight", .drama, 2016),
        ("Tokyo Story", .drama, 1953), ("Parasite", .drama, 2019), ("My Neighbor Totoro", .family, 1988),
        ("Paddington 2", .family, 2017), ("Interstellar", .sciFi, 2014),
        ("Ferris Bueller’s Day Off", .comedy, 1986),
        ("The Iron Giant", .family, 1999), ("Roma", .drama, 2018),
    ].map(Movie.init)
}
