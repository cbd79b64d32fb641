import SwiftUI
import TokenSearchExamples
import TokenSearchSwiftUI

/// Scopes, recent searches and the system's list of suggestions. The search waits for Return.
struct RecipesView: View {
    @StateObject private var search = SearchModel(
        Recipe.samples, schema: Recipe.schema, configuration: RecipesView.configuration)

    private static var configuration: SearchConfiguration {
        var configuration = Recipe.configuration
        let folder = FileManager.default.urls(for: .cachesDirectory, in: .userDomainMask)[0]
        configuration.recentsStore = .file(folder.appendingPathComponent("recipe-searches.json"))
        return configuration
    }

    var body: some View {
        SearchList(search) { recipe in
            Row(
                title: SearchHighlightedText(recipe.name, in: search.results, field: "name"),
                detail: "\(recipe.cuisine): \(recipe.ingredients.joined(separator: ", "))")
        }
        .navigationTitle("Recipes")
        .tokenSearchable(search, prompt: "Recipe, cuisine or ingredient", suggestions: .list)
    }
}
