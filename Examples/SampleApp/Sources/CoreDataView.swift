import CoreData
import SwiftUI
import TokenSearchCoreData
import TokenSearchSwiftUI

@MainActor
struct CoreDataNotes {
    static let shared = Result { try CoreDataNotes() }

    let container: NSPersistentContainer
    let index: SearchCoreDataIndex<ManagedNote>

    private init() throws {
        let schema = SearchSchema<ManagedNote>(fields: [
            .text("title", \.title), .category("topic", \.topic, icon: "folder", color: .orange),
        ])
        container = try ManagedNote.makeContainer()
        index = try SearchCoreDataIndex(container, entity: "Note", schema: schema.forgiving())
    }
}

/// Searches a Core Data entity as it is. The results follow each save.
struct CoreDataView: View {
    private let notes: CoreDataNotes
    @StateObject private var search: SearchModel<SearchHit<NSManagedObjectID>>
    @State private var failure: String?

    init(notes: CoreDataNotes) {
        self.notes = notes
        _search = StateObject(wrappedValue: SearchModel(notes.index))
    }

    var body: some View {
        SearchList(search) { hit in
            if let note = try? notes.index.objects(for: [hit], in: notes.container.viewContext).first {
                Row(title: SearchHighlightedText(note.title, in: search.results), detail: note.topic)
            }
        }
        .overlay { if let failure { Text(failure) } }
        .navigationTitle("Core Data")
        .toolbar { Button("Add a Note") { addNote() } }
        .tokenSearchable(search)
    }

    private func addNote() {
        do {
            try ManagedNote.addSample(in: notes.container.viewContext)
        } catch {
            failure = error.localizedDescription
        }
    }
}
