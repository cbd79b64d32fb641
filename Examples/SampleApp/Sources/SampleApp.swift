import SwiftUI

@main
struct SampleApp: App {
    var body: some Scene {
        WindowGroup { Examples() }
    }
}

struct Examples: View {
    var body: some View {
        #if os(macOS)
        NavigationView {
            List {
                NavigationLink("Movies") { MoviesView() }
                NavigationLink("Meals") { MealsView() }
                NavigationLink("Recipes") { RecipesView() }
                NavigationLink("Files") { FilesView() }
                NavigationLink("Plans") { PlansView() }
            }
            Text("Choose an example")
        }
        #else
        TabView {
            stack(MoviesView()).tabItem { Label("Movies", systemImage: "film") }
            stack(MealsView()).tabItem { Label("Meals", systemImage: "fork.knife") }
            stack(RecipesView()).tabItem { Label("Recipes", systemImage: "book") }
            stack(FilesView()).tabItem { Label("Files", systemImage: "folder") }
            PlansScreen().ignoresSafeArea().tabItem { Label("Plans", systemImage: "calendar") }
        }
        #endif
    }

    #if os(iOS)
    @ViewBuilder private func stack(_ screen: some View) -> some View {
        if #available(iOS 16.0, *) {
            NavigationStack { screen }
        } else {
            NavigationView { screen }.navigationViewStyle(.stack)
        }
    }
    #endif
}

/// A title with a line of detail below it.
struct Row<Title: View>: View {
    let title: Title
    let detail: String

    var body: some View {
        VStack(alignment: .leading) {
            title
            Text(detail).font(.caption).foregroundStyle(Color.secondary)
        }
    }
}
