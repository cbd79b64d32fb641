import SwiftUI
import TokenSearchExamples
import TokenSearchSwiftUI

/// Initial tokens with payloads. On iOS the field is the UIKit bridge, whatever the version.
struct FilesView: View {
    @StateObject private var search = SearchModel(
        FileItem.samples, schema: FileItem.schema, configuration: FileItem.configuration)

    var body: some View {
        #if os(iOS)
        files.bridgedTokenSearchable(search)
        #else
        files.tokenSearchable(search)
        #endif
    }

    private var files: some View {
        List {
            SearchCorrectionRow(search)
            Section {
                ForEach(search.results) { file in
                    Row(
                        title: SearchHighlightedText(file.name, in: search.results, field: "name"),
                        detail: "\(file.kind), \(file.size.formatted()) MB")
                }
            } header: {
                Text(folders.joined(separator: ", "))
            }
            SearchMoreRow(search)
        }
        .overlay { SearchEmptyView(search) }
        .navigationTitle("Files")
        .toolbar {
            Menu {
                Button("Insert Pictures Second") {
                    search.send(.insertedToken(FileItem.token("Pictures", icon: "photo"), at: 1))
                }
                Button("Remove the First Token") {
                    if let first = search.tokens.first { search.send(.removedToken(first.id)) }
                }
            } label: {
                Label("Tokens", systemImage: "ellipsis.circle")
            }
        }
    }

    private var folders: [String] { search.tokens.compactMap { $0.payload(as: FileItem.Folder.self)?.path } }
}
