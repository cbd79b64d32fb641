import Foundation
import Testing
import TokenSearchTestSupport

@testable import TokenSearch

/// Records in an array, which tell how often they were scanned.
private final class ArrayDatabase: RecordDatabase, @unchecked Sendable {
    var things: [Thing]
    /// The ids that were written, in order.
    var log: [Int] = []
    var scanCount = 0

    init(_ things: [Thing]) { self.things = things }

    private static func key(_ id: Int) -> RecordKey { Array(String(id).utf8) }

    func withSnapshot<Value>(_ body: () throws -> Value) throws -> Value { try body() }

    func changes(since position: FeedPosition?) -> RecordChanges {
        var changes = RecordChanges(upTo: FeedPosition(String(log.count)), areKnown: position != nil)
        changes.touched = log.dropFirst(position.flatMap { Int($0.token) } ?? 0).map(Self.key)
        return changes
    }

    func scan(_ visit: (RecordKey, Thing) throws -> Void) throws {
        scanCount += 1
        for thing in things { try visit(Self.key(thing.id), thing) }
    }

    func fetch(_ keys: [RecordKey], _ visit: (RecordKey, Thing) throws -> Void) throws {
        for key in keys {
            if let thing = things.first(where: { Self.key($0.id) == key }) { try visit(key, thing) }
        }
    }
}

private struct Backend: SearchBackend {
    let schema: SearchSchema<Thing>
    private let index: DatabaseIndex<ArrayDatabase>

    init(_ database: ArrayDatabase, saved: SavedIndex, schema: SearchSchema<Thing> = Thing.schema) {
        self.schema = schema
        index = DatabaseIndex(database, schema: schema, saved: saved, tuning: SavedIndexTests.tuning)
    }

    func answer(_ request: SearchRequest) async throws -> SearchResponse<Thing> {
        try await index.answer(request) { $0 }
    }
}

final class SavedIndexTests: Sendable {
    static let tuning = Tuning.small(segment: 70)
    private static let queries = [
        "", "e", "shed", "re", "owner:birch -tags:red", "delta:>0 has:note", "depto", "会",
    ]

    private let folder = FileManager.default.temporaryDirectory.appendingPathComponent(UUID().uuidString)
    private let database: ArrayDatabase

    private var file: URL { folder.appendingPathComponent("index") }
    private var saved: SavedIndex { SavedIndex(path: file.path, identity: "things", permissions: 0o600) }

    init() {
        var random = Seeded(7)
        database = ArrayDatabase(random.things(100))
    }

    deinit { try? FileManager.default.removeItem(at: folder) }

    private func summary(of backend: some SearchBackend<Thing>, _ query: String) async throws -> [String] {
        let options = SearchOptions(
            facets: ["owner", "tags"], suggests: true, environment: Thing.environment)
        return Conformance.summary(try await backend.results(for: query, options: options))
    }

    private func savedBytes() async throws -> Data {
        _ = try await Backend(database, saved: saved).results(for: "")
        return try Data(contentsOf: file)
    }

    @Test(arguments: [false, true]) func aMappedIndexAnswersAndTakesEditsWithoutAScan(isForgiving: Bool)
        async throws
    {
        let schema = isForgiving ? Thing.schema.forgiving() : Thing.schema
        _ = try await Backend(database, saved: saved, schema: schema).results(for: "")
        let bytes = try Data(contentsOf: file)
        var random = Seeded(1)
        for round in 0..<3 {
            let reopened = Backend(database, saved: saved, schema: schema)
            #expect(
                try await Conformance.differences(
                    of: reopened, holding: database.things, seed: round, searches: 40) == [])
            for _ in 0..<5 {
                let changed = random.below(database.things.count)
                database.things[changed] = random.thing(id: database.things[changed].id)
                database.things.append(random.thing(id: 1000 + database.log.count))
                database.log += [database.things[changed].id, 1000 + database.log.count]
                database.log.append(database.things.remove(at: random.below(50)).id)
            }
        }
        #expect(database.scanCount == 1)
        #expect(try Data(contentsOf: file) == bytes)
    }

    @Test func anIndexForOtherFieldsOrAnotherStatementIsBuiltAgain() async throws {
        _ = try await savedBytes()
        let other = SavedIndex(path: file.path, identity: "other things", permissions: 0o600)
        _ = try await Backend(database, saved: other).results(for: "")
        let fewer = SearchSchema(fields: Array(Thing.schema.fields.dropLast()))
        _ = try await Backend(database, saved: other, schema: fewer).results(for: "")
        #expect(database.scanCount == 3)
    }

    @Test func anIndexServesOnlyASchemaThatReadsItsValuesInTheSameWay() async throws {
        let tags = SearchField<Thing>.tags("tags", \.tags)
        let schemas = [tags, tags.hierarchy(), tags.hierarchy(separator: " ")].map {
            SearchSchema(fields: [$0])
        }
        for schema in schemas + [schemas[2].forgiving()] {
            _ = try await Backend(database, saved: saved, schema: schema).results(for: "")
        }
        #expect(database.scanCount == 4)
    }

    @Test func anIndexOfAnotherFoldingIsRefused() async throws {
        var bytes = try await savedBytes()
        let mark = try #require(bytes.firstRange(of: Data("folding \(TextNormalizer.version),".utf8)))
        func opens() throws -> Bool {
            try bytes.write(to: file, options: .atomic)
            let mapped = try #require(MappedFile(path: file.path, verifiesChecksums: false))
            return
                (try? KeyIndex(mapped, identity: "things", catalog: Thing.schema.catalog, tuning: Self.tuning))
                != nil
        }
        #expect(try opens())
        bytes[mark.upperBound - 2] -= 1
        #expect(try !opens())
    }

    @Test func aForgivingIndexIsSavedWithItsWords() async throws {
        let schema = Thing.schema.forgiving()
        _ = try await Backend(database, saved: saved, schema: schema).results(for: "")
        let mapped = try #require(saved.load(catalog: schema.catalog, tuning: Self.tuning)?.store.words)
        let built = SearchIndex(database.things, schema: schema, tuning: Self.tuning).store.words
        #expect(mapped.count > 20 && mapped.count == built?.count)
    }

    @Test func aFileThatIsCutShortOrHasFlippedBitsStillGivesRightAnswers() async throws {
        let bytes = try await savedBytes()
        let sound = SearchIndex(database.things, schema: Thing.schema)
        var random = Seeded(2)
        for trial in 0..<60 {
            var damaged = bytes
            if trial < 10 {
                damaged = bytes.prefix(trial == 0 ? 0 : random.below(bytes.count))
            } else {
                for _ in 0..<random.pick([1, 1, 30]) {
                    damaged[random.below(bytes.count)] ^= 1 << random.below(8)
                }
            }
            try damaged.write(to: file, options: .atomic)
            let query = random.pick(Self.queries)
            #expect(
                try await summary(of: Backend(database, saved: saved), query) == summary(of: sound, query))
        }
        #expect(database.scanCount > 20)
    }

    @Test func damageIsNeverCopiedIntoANewFile() async throws {
        let bytes = try await savedBytes()
        var random = Seeded(3)
        for _ in 0..<40 {
            var damaged = bytes
            damaged[random.below(bytes.count)] ^= 0x10
            try damaged.write(to: file, options: .atomic)
            guard let index = saved.load(catalog: Thing.schema.catalog, tuning: Self.tuning) else { continue }
            // Only a flip in padding, or in a checksum that is not used, can pass.
            if (try? saved.save(index)) != nil { #expect(try Data(contentsOf: file) == bytes) }
        }
    }

    #if compiler(>=6.3) && (os(Linux) || os(macOS))
    private static func replaceIndex(at path: String, afterEachStep: @escaping () -> Void = {}) throws {
        var builder = KeyIndex.Builder(schema: Thing.schema, tuning: tuning)
        builder.add(Thing(id: 1), key: [1])
        try SavedIndex(path: path, identity: "things", permissions: 0o600)
            .save(builder.finish(at: FeedPosition("new")), afterEachStep: afterEachStep)
    }

    @Test func aKillAtAnyStepOfASaveLeavesAWholeFile() async throws {
        _ = try await savedBytes()
        for (step, token) in [(1, "0"), (2, "0"), (3, "new")] {
            await #expect(processExitsWith: .signal(SIGKILL)) {
                [path = file.path as String, step = step as Int] in
                var done = 0
                try SavedIndexTests.replaceIndex(at: path) {
                    done += 1
                    if done == step { raise(SIGKILL) }
                }
            }
            #expect(saved.load(catalog: Thing.schema.catalog, tuning: Self.tuning)?.position.token == token)
        }
        #expect(try FileManager.default.contentsOfDirectory(atPath: folder.path) == ["index"])
    }

    @Test func aFullDiskLeavesTheIndexInMemory() async throws {
        await #expect(processExitsWith: .success) { [path = file.path as String] in
            #if canImport(Glibc)
            let resource = Int32(RLIMIT_FSIZE.rawValue)
            #else
            let resource = RLIMIT_FSIZE
            #endif
            var limit = rlimit(rlim_cur: 100, rlim_max: 100)
            signal(SIGXFSZ, SIG_IGN)
            setrlimit(resource, &limit)
            let saved = SavedIndex(path: path, identity: "things", permissions: 0o600)
            let backend = Backend(ArrayDatabase([Thing(id: 1, name: "shed"), Thing(id: 2)]), saved: saved)
            let ids = try await backend.results(for: "shed").map(\.id)
            #expect(ids == [1])
        }
        #expect(try FileManager.default.contentsOfDirectory(atPath: folder.path) == [])
    }
    #endif
}
