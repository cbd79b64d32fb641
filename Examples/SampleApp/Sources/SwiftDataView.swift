import SwiftData
import SwiftUI
import TokenSearchSwiftData
import TokenSearchSwiftUI

@available(iOS 17.0, macOS 14.0, *)
@MainActor
struct SwiftDataNotes {
    static let shared = Result { try SwiftDataNotes() }

    let context: ModelContext
    let index: SearchSwiftDataIndex<StoredNote>

    private init() throws {
        let container = try StoredNote.makeContainer()
        let schema = SearchSchema<StoredNote>(fields: [
            .text("title", \.title), .category("topic", \.topic, icon: "folder", color: .orange),
        ])
        context = ModelContext(container)
        index = try SearchSwiftDataIndex(container, schema: schema.forgiving())
    }
}

/// Searches a SwiftData model as it is. The results follow each save.
@available(iOS 17.0, macOS 14.0, *)
struct SwiftDataView: View {
    private let notes: SwiftDataNotes
    @State private var search: SearchModel<SearchHit<PersistentIdentifier>>
    @State private var failure: String?

    init(notes: SwiftDataNotes) {
        self.notes = notes
        _search = State(wrappedValue: SearchModel(notes.index))
    }

    var body: some View {
        SearchList(search) { hit in
            if let note = try? notes.index.models(for: [hit], in: notes.context).first {
                Row(title: SearchHighlightedText(note.title, in: search.results), detail: note.topic)
            }
        }
        .overlay { if let failure { Text(failure) } }
        .navigationTitle("SwiftData")
        .toolbar { Button("Add a Note") { addNote() } }
        .tokenSearchable(search)
    }

    private func addNote() {
        do {
            try StoredNote.addSample(in: notes.context)
        } catch {
            failure = error.localizedDescription
        }
    }
}
