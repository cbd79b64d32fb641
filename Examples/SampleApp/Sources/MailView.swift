import SwiftUI
import TokenSearchExamples
import TokenSearchSwiftUI

/// People as tokens, and a new message every two seconds. Try `john`, `warehouse` or `unread from anna`.
struct MailView: View {
    private static let mail = SearchLiveIndex(MailItem.samples, schema: MailItem.schema)

    @StateObject private var search = SearchModel(MailView.mail, configuration: MailView.configuration)

    private static var configuration: SearchConfiguration {
        var configuration = MailItem.configuration
        configuration.recentsStore = .userDefaults(key: "recent mail searches")
        configuration.savedSearchesStore = .userDefaults(key: "saved mail searches")
        return configuration
    }

    var body: some View {
        SearchList(search) { row(for: $0) }
            // iOS hides the navigation bar's buttons while the user searches.
            .safeAreaInset(edge: .bottom) {
                HStack {
                    SearchFilterMenu(search).fixedSize()
                    Spacer()
                    SearchSavedSearchesButton(search)
                }
                .padding()
                .background(.bar)
            }
            .navigationTitle("Mail")
            .tokenSearchable(search, prompt: "Person, words or “unread last week”", editsTokens: true)
            .searchTokenImage(picture)
            .task { try? await MailItem.deliver(to: Self.mail) }
    }

    private func row(for item: MailItem) -> some View {
        VStack(alignment: .leading) {
            if let sender = item.sender, let date = item.date {
                HStack {
                    SearchHighlightedText(sender.searchLabel, in: search.results, field: "from")
                        .foregroundStyle(item.isUnread == true ? Color.blue : Color.primary)
                    Spacer()
                    Text(date.formatted(date: .abbreviated, time: .shortened)).font(.caption)
                }
            }
            SearchHighlightedText(item.title, in: search.results, field: "subject")
            SearchHighlightedText(search.results.snippet(in: item.body, field: "body", length: 90))
                .font(.caption).foregroundStyle(Color.secondary).lineLimit(2)
        }
    }

    /// A person's token holds their id, by which an app would look up a photo. Here the id picks a symbol.
    private func picture(for token: SearchToken) -> Image? {
        let symbols = ["p0": "flag", "p1": "leaf", "p2": "snowflake"]
        return token.values.first.flatMap { symbols[$0] }.map { Image(systemName: "\($0).circle.fill") }
    }
}
