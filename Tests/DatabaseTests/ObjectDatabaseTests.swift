import CoreData
import SwiftData
import Testing
import TokenSearchCoreData
import TokenSearchSwiftData
import TokenSearchTestSupport

private final class Note: PersistentModel {
    let persistentModelID: PersistentIdentifier
    var title: String
    var letter: Letter

    init(id: PersistentIdentifier, values: [String: String]) {
        persistentModelID = id
        title = values["title"] ?? ""
        letter = Letter { values[$0] }
    }
}

private final class Author: PersistentModel {
    let persistentModelID: PersistentIdentifier

    init(id: PersistentIdentifier, values: [String: String]) { persistentModelID = id }
}

private final class ManagedNote: NSManagedObject {
    var title: String? { value(forKey: "title") as? String }
    var letter: Letter { Letter { value(forKey: $0) as? String } }
}

/// One launch of an app on either framework.
private struct App {
    let save: (NSManagedObjectID, [String: String]?) -> Void
    /// The titles of the app's own objects for the first page.
    let titles: (String) async throws -> [String]
    let changes: AsyncStream<Void>?
}

enum Framework: CaseIterable { case swiftData, coreData }

final class ObjectDatabaseTests {
    private let folder = FileManager.default.temporaryDirectory.appendingPathComponent(UUID().uuidString)
    private let entities = ["Note", "Author", "Other"]

    deinit { try? FileManager.default.removeItem(at: folder) }

    private func store(_ titles: [String], hasHistory: Bool) -> NSPersistentStore {
        let store = NSPersistentStore(url: hasHistory ? folder.appendingPathComponent("app.store") : nil)
        for (number, title) in titles.enumerated() { store.write(note(number), ["title": title]) }
        return store
    }

    private func note(_ number: Int) -> NSManagedObjectID { NSManagedObjectID("Note", number) }

    private func launch(_ framework: Framework, on store: NSPersistentStore) throws -> App {
        let options = SearchOptions(limit: 3)
        switch framework {
        case .swiftData:
            let container = ModelContainer(store, entities: entities)
            let index = try SearchSwiftDataIndex(
                container, schema: SearchSchema<Note>(fields: [.text("title", \.title)]),
                sortBy: [SortDescriptor(\.title, comparator: .lexical)], related: [Author.self])
            return App(
                save: container.save,
                titles: { query in
                    let hits = try await index.results(for: query, options: options)
                    return try index.models(for: hits, in: ModelContext(container)).map(\.title)
                }, changes: index.changes())
        case .coreData:
            let container = NSPersistentContainer(store, entities: entities, tracksHistory: store.url != nil)
            let index = try SearchCoreDataIndex(
                container, entity: "Note",
                schema: SearchSchema<ManagedNote>(fields: [.text("title", \.title)]),
                sortKey: "title", related: ["Author"])
            return App(
                save: container.save,
                titles: { query in
                    let hits = try await index.results(for: query, options: options)
                    let context = container.viewContext
                    return try context.performAndWait {
                        try index.objects(for: hits, in: context).compactMap(\.title)
                    }
                }, changes: index.changes())
        }
    }

    /// The number of objects that a search without matches fetches.
    private func fetchedCount(_ app: App, _ store: NSPersistentStore) async throws -> Int {
        store.withState { $0.fetchedCount = 0 }
        #expect(try await app.titles("zzzzzz") == [])
        return store.withState { $0.fetchedCount }
    }

    @Test(.timeLimit(.minutes(2)), arguments: Framework.allCases, [false, true])
    func savesAreFollowedByFetchingOnlyWhatChanged(framework: Framework, hasHistory: Bool) async throws {
        let store = store(["shed", "barn", "depot"], hasHistory: hasHistory)
        let app = try launch(framework, on: store)
        #expect(try await app.titles("") == ["barn", "depot", "shed"])
        app.save(note(1), ["title": "washed barn"])
        app.save(note(2), nil)
        app.save(note(3), ["title": "attic"])
        app.save(NSManagedObjectID("Other", 0), [:])
        var changes = try #require(app.changes).makeAsyncIterator()
        #expect(await changes.next() != nil)
        #expect(try await fetchedCount(app, store) == 2)
        #expect(try await app.titles("") == ["washed barn", "shed", "attic"])
        #expect(try await app.titles("shed") == ["shed", "washed barn"])
        app.save(NSManagedObjectID("Author", 0), [:])
        #expect(try await fetchedCount(app, store) == 3)
    }

    @Test(arguments: Framework.allCases) func theHistoryBringsASavedIndexUpToDate(framework: Framework)
        async throws
    {
        let store = store(["shed", "barn", "depot"], hasHistory: true)
        #expect(try await fetchedCount(launch(framework, on: store), store) == 3)
        store.write(note(0), ["title": "attic"])
        let app = try launch(framework, on: store)
        #expect(try await fetchedCount(app, store) == 1)
        #expect(try await app.titles("attic") == ["attic"])
    }

    @Test(arguments: Framework.allCases) func aPurgedHistoryOrARestoredStoreMeansANewFill(
        framework: Framework
    ) async throws {
        let store = store(["shed", "barn"], hasHistory: true)
        let backup = store.withState { $0 }
        let app = try launch(framework, on: store)
        #expect(try await app.titles("") == ["barn", "shed"])
        store.write(note(0), ["title": "attic"])
        store.withState { $0.purgedCount = $0.history.count }
        #expect(try await app.titles("attic") == ["attic"])
        store.withState { $0 = backup }
        #expect(try await app.titles("shed") == ["shed"])
    }

    @Test(arguments: Framework.allCases, [1, 2])
    func aRestoredStoreThatHasGoneItsOwnWayMeansANewFill(framework: Framework, writeCount: Int) async throws {
        let store = store(["shed", "barn"], hasHistory: true)
        let backup = store.withState { $0 }
        store.write(note(0), ["title": "attic"])
        #expect(try await launch(framework, on: store).titles("") == ["attic", "barn"])
        store.withState { $0 = backup }
        for _ in 0..<writeCount { store.write(note(1), ["title": "depot"]) }
        #expect(try await launch(framework, on: store).titles("shed") == ["shed"])
    }

    @Test func swiftDataForgivesReadsPhrasesAndKnowsEntities() async throws {
        let container = ModelContainer(store([], hasHistory: true), entities: entities)
        try await expectLettersAreFound(saving: container.save) {
            try SearchSwiftDataIndex(
                container, schema: Letter.schema { (note: Note) in note.letter },
                sortBy: [SortDescriptor(\.persistentModelID.number)])
        } ids: { index, hits in
            try index.models(for: hits, in: ModelContext(container)).map(\.letter.id)
        }
    }

    @Test func coreDataForgivesReadsPhrasesAndKnowsEntities() async throws {
        let container = NSPersistentContainer(
            store([], hasHistory: true), entities: entities, tracksHistory: true)
        try await expectLettersAreFound(saving: container.save) {
            try SearchCoreDataIndex(
                container, entity: "Note", schema: Letter.schema { (note: ManagedNote) in note.letter },
                sortKey: "id")
        } ids: { index, hits in
            let context = container.viewContext
            return try context.performAndWait { try index.objects(for: hits, in: context).map(\.letter.id) }
        }
    }

    /// From a new index, an edited one and a saved one.
    private func expectLettersAreFound<Index: SearchBackend>(
        saving save: (NSManagedObjectID, [String: String]?) -> Void, launch: () throws -> Index,
        ids: (Index, [Index.Record]) throws -> [Int]
    ) async throws {
        for letter in Letter.samples { save(note(letter.id), letter.values) }
        let first = try launch()
        #expect(try await Letter.differences(of: first, isEdited: false) { try ids(first, $0) } == [])
        save(note(Letter.edited.id), Letter.edited.values)
        for index in [first, try launch()] {
            #expect(try await Letter.differences(of: index, isEdited: true) { try ids(index, $0) } == [])
        }
    }

    @Test func anNSPredicateNamesItsAttributesOrThrows() throws {
        let schema = SearchSchema<ManagedNote>(fields: [.text("title", \.title)])
        let filter = schema.filter(for: schema.parse("Shed"))
        let entity = NSEntityDescription("Note", attributes: ["titleKey"])
        let predicate = try schema.nsPredicate(for: filter, entity: entity, attributes: ["title": "titleKey"])
        #expect(predicate.format.contains("%K != nil AND %K CONTAINS %@"))
        #expect(predicate.arguments as? [String] == ["titleKey", "titleKey", "shed"])
        for attributes in [["title": "title"], [:]] {
            #expect(throws: SearchError.self) {
                try schema.nsPredicate(for: filter, entity: entity, attributes: attributes)
            }
        }
    }

    @Test(arguments: Framework.allCases) func aFillHoldsOneBatchAtATime(framework: Framework) async throws {
        let store = store((0..<700).map { "note \($0)" }, hasHistory: false)
        #expect(try await launch(framework, on: store).titles("699") == ["note 699"])
        #expect(store.withState { $0.mostRegistered } == 500)
    }
}
