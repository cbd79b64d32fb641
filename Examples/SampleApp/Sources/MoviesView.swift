import SwiftUI
import TokenSearchExamples
import TokenSearchSwiftUI

/// Type `#` for the genres. From iOS 17 and macOS 14, a token has a menu.
struct MoviesView: View {
    @StateObject private var search = SearchModel(
        Movie.samples, schema: Movie.schema, configuration: Movie.configuration)

    var body: some View {
        SearchList(search) { movie in
            Row(
                title: SearchHighlightedText(movie.title, in: search.results, field: "title"),
                detail: "\(movie.genre.rawValue), \(movie.year)")
        }
        .navigationTitle("Movies")
        .tokenSearchable(search, prompt: "Title, or # for genres", editsTokens: true)
    }
}
