import SwiftUI
import TokenSearchExamples
import TokenSearchSwiftUI

/// Presets as chips. `beef` and a space, or `spicy` and a comma, make tokens.
struct MealsView: View {
    @StateObject private var search = SearchModel(
        Meal.samples, schema: Meal.schema, configuration: Meal.configuration)

    var body: some View {
        SearchList(search) { meal in
            Row(
                title: SearchHighlightedText(meal.name, in: search.results, field: "name"),
                detail: (["★ \(meal.rating)"] + meal.tags).joined(separator: ", "))
        }
        .navigationTitle("Meals")
        .toolbar { SearchFilterMenu(search) }
        .tokenSearchable(search, prompt: "beef, spicy, …", suggestions: .chips)
    }
}
