import Foundation
import Testing
import TokenSearch
import TokenSearchTestSupport

@testable import TokenSearchSQLite

struct SQLiteTableTests {
    private static let select = """
        SELECT thing.id, thing.name, note, owner.name AS owner, tags, delta, added, done
        FROM thing LEFT JOIN owner ON owner.id = thing.owner_id ORDER BY thing.id;
        """
    private static let joined = SearchSQLTracking.triggers(joined: [
        "owner": "SELECT id FROM thing WHERE owner_id = $row.id"
    ])

    let scratch: Scratch
    /// The number of rows that were turned into records.
    let reads = Locked(0)
    var file: URL { scratch["app.db"] }

    init() throws {
        scratch = try Scratch()
        try run(
            "CREATE TABLE owner (id INTEGER PRIMARY KEY, name TEXT UNIQUE)",
            "CREATE TABLE thing (id INTEGER PRIMARY KEY, name, note, owner_id, tags, delta, added, done, code UNIQUE)",
            "INSERT INTO owner VALUES (1, 'Acme'), (2, 'Birch')",
            """
            INSERT INTO thing (id, name, owner_id, code)
            VALUES (1, 'shed', 1, 'a'), (2, 'depot', 2, 'b'), (3, 'roof', 2, 'c')
            """)
    }

    private func run(_ statements: SQL...) throws {
        try statements.forEach(Connection(path: file.path, .create).run)
    }

    private func open(
        _ tracking: SearchSQLTracking, at url: URL? = nil, schema: SearchSchema<Thing> = Thing.schema
    ) throws -> SearchSQLiteTable<Thing> {
        try SearchSQLiteTable(
            url ?? file, table: "thing", select: Self.select, schema: schema, tracking: tracking
        ) { [reads] row in
            reads.withValue { $0 += 1 }
            return Thing(
                id: row.int("id") ?? -1, name: row.string("name"), note: row.string("note"),
                owner: row.string("owner"),
                tags: row.data("tags").map { _ in row.strings("tags") }, delta: row.double("delta"),
                added: row.date("added"), done: row.bool("done"))
        }
    }

    /// The number of rows that a search for no records has to read.
    private func rowsRead(by table: SearchSQLiteTable<Thing>) async throws -> Int {
        reads.withValue { $0 = 0 }
        _ = try await table.results(for: "", options: .init(limit: 0))
        return reads.withValue { $0 }
    }

    private func write(_ things: [Thing]) throws {
        let connection = try Connection(path: file.path, .existing)
        try connection.transaction(writing: true) {
            for thing in things {
                let owner = SQL(thing.owner.map { .text($0) } ?? .null)
                if thing.owner != nil {
                    try connection.run("INSERT OR IGNORE INTO owner (name) VALUES (\(owner))")
                }
                let tags = try thing.tags.map { String(utf8: try JSONEncoder().encode($0)) }
                let texts = [thing.name, thing.note, tags, thing.added?.ISO8601Format()].map {
                    $0.map(SearchSQLValue.text)
                }
                let values = texts + [thing.delta.map { .real($0) }, thing.done.map { .integer($0 ? 1 : 0) }]
                try connection.run(
                    """
                    INSERT OR REPLACE INTO thing (id, owner_id, name, note, tags, added, delta, done)
                    VALUES (\(thing.id), (SELECT id FROM owner WHERE name = \(owner)), \(SQL.list(values.map { SQL($0 ?? .null) })))
                    """)
            }
        }
    }

    private func age() throws {
        try FileManager.default.setAttributes([.modificationDate: Date() - 60], ofItemAtPath: file.path)
    }

    @Test(arguments: [SearchSQLTracking.anyWrite, .triggers, joined, .manual])
    func aTableAgreesWithThePlainBackEndWhileItChanges(tracking: SearchSQLTracking) async throws {
        var random = Seeded(1)
        var things = random.things(60)
        try write(things)
        let table = try open(tracking)
        for round in 0..<4 {
            try await table.expectConformance(holding: things, seed: round, searches: 15)
            let removed = things.remove(at: random.below(things.count)).id
            things[round] = random.thing(id: things[round].id)
            things.append(random.thing(id: 100 + round))
            try write([things[round], things[things.count - 1]])
            try run("DELETE FROM thing WHERE id = \(removed)")
            table.rowsChanged(ids: [removed, things[round].id, 100 + round].map { .integer($0) })
        }
    }

    @Test func triggersHaveOnlyTheChangedRowsReadAlsoAtTheNextLaunch() async throws {
        let table = try open(Self.joined)
        #expect(try await rowsRead(by: table) == 3)
        try run("UPDATE owner SET name = 'Cedar' WHERE id = 2")
        #expect(try await rowsRead(by: table) == 2)
        #expect(try await rowsRead(by: table) == 0)
        #expect(try await rowsRead(by: open(Self.joined)) == 2)
        #expect(try await table.ids("owner:cedar") == [2, 3])
    }

    @Test func anExactAndAForgivingIndexAreSavedSideBySide() async throws {
        let schemas = [Thing.schema, Thing.schema.forgiving()]
        for schema in schemas { #expect(try await rowsRead(by: open(.triggers, schema: schema)) == 3) }
        for schema in schemas { #expect(try await rowsRead(by: open(.triggers, schema: schema)) == 0) }
        #expect(try await open(.triggers, schema: schemas[0]).ids("depto") == [])
        #expect(try await open(.triggers, schema: schemas[1]).ids("depto") == [2])
    }

    @Test func withoutTriggersTheSavedIndexServesUntilTheFileChanges() async throws {
        try age()
        let before = try Data(contentsOf: file)
        #expect(try await rowsRead(by: open(.anyWrite)) == 3)
        #expect(try await rowsRead(by: open(.anyWrite)) == 0)
        #expect(try Data(contentsOf: file) == before)
        try run("UPDATE thing SET name = 'barn' WHERE id = 1")
        #expect(try await open(.anyWrite).ids("barn") == [1])
    }

    @Test func rowsThatAReplaceRemovesSilentlyLeaveTheIndex() async throws {
        let table = try open(Self.joined)
        try await table.prepare()
        try run(
            "INSERT OR REPLACE INTO thing (id, code) VALUES (4, 'a')",
            "UPDATE OR REPLACE thing SET code = 'c' WHERE id = 2",
            "INSERT OR REPLACE INTO owner VALUES (9, 'Birch')")
        #expect(try await table.results(for: "").total == 2)
        #expect(try await table.ids("no:owner") == [2, 4])
        try run("CREATE UNIQUE INDEX lower_code ON thing (lower(code))")
        try await table.prepare()
        try run("INSERT OR REPLACE INTO thing (id, code) VALUES (5, 'A')")
        #expect(try await table.results(for: "").total == 2)
    }

    @Test(arguments: [false, true]) func writesWhileATriggerWasDroppedAreFound(isPutBack: Bool) async throws {
        let table = try open(Self.joined)
        try await table.prepare()
        let name = "token_search_thing:thing:update"
        let definition = try Connection(path: file.path, .existing)
            .rows("SELECT sql FROM sqlite_master WHERE name = \(name)") { SQL(trusted: $0.text(0)) }
        try run("DROP TRIGGER \(SQL(name: name))", "UPDATE thing SET name = 'barn' WHERE id = 1")
        if isPutBack { try run(definition[0]) }
        #expect(try await table.ids("barn") == [1])
        try run("UPDATE thing SET name = 'barn' WHERE id = 2")
        #expect(try await rowsRead(by: table) == 1)
    }

    @Test(arguments: [SearchSQLTracking.anyWrite, joined], [false, true])
    func aDatabaseThatIsReplacedByItsBackupIsIndexedAgain(tracking: SearchSQLTracking, isRenamed: Bool)
        async throws
    {
        let table = try open(tracking)
        try await table.prepare()
        let backup = try Data(contentsOf: file)
        try run("UPDATE thing SET name = 'barn' WHERE id = 1")
        #expect(try await table.ids("barn") == [1])
        try backup.write(to: file, options: isRenamed ? .atomic : [])
        // The restored log now reaches the same length with other entries.
        try run("UPDATE thing SET name = 'barn' WHERE id = 3")
        #expect(try await table.ids("barn") == [3])
        #expect(try await open(tracking).ids("barn") == [3])
    }

    @Test func theLogTrimsItselfAndAnIndexThatFellBehindIsFilledAgain() async throws {
        let table = try open(.triggers)
        try await table.prepare()
        try run(
            "UPDATE thing SET name = 'barn' WHERE id = 1",
            """
            WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 25000)
            INSERT OR REPLACE INTO thing (id) SELECT 3 FROM n
            """)
        #expect(
            try Connection(path: file.path, .existing).integer("SELECT count(*) FROM token_search_thing_log")
                < 22_000)
        #expect(try await table.ids("barn") == [1])
    }

    @Test func removingTheTriggersLeavesTheSchemaAsItWas() async throws {
        func definitions() throws -> [String] {
            try Connection(path: file.path, .existing).rows("SELECT name FROM sqlite_master") { $0.text(0) }
        }
        let before = try definitions()
        try await open(Self.joined).prepare()
        #expect(try definitions() != before)
        try SearchSQLTracking.removeTriggers(named: "thing", from: file)
        #expect(try definitions() == before)
    }

    @Test func aFaultyJoinIsRefusedBeforeItCanFailTheAppsWrites() async throws {
        await expectError(containing: "no such column") {
            try await open(.triggers(joined: ["owner": "SELECT id FROM thing WHERE owner = $row.id"])).ids()
        }
        try run("DELETE FROM owner")
    }

    @Test func faultsInTheStatementAreNamed() async throws {
        func ids(_ select: String) async throws -> [Int] {
            try await SearchSQLiteTable(file, table: "thing", select: select, schema: Thing.schema) {
                Thing(id: $0.int("id") ?? 0, name: $0.string("name"))
            }.ids()
        }
        await expectError(containing: "no such table: things") { try await ids("SELECT * FROM things") }
        await expectError(containing: "no column “id”") { try await ids("SELECT name FROM thing") }
        await expectError(containing: "no column “name”. Its columns are id") {
            try await ids("SELECT id FROM thing")
        }
        await expectError(containing: "same in two rows") {
            try await ids("SELECT owner_id AS id, name FROM thing")
        }
        await expectError(containing: "is NULL") { try await ids("SELECT note AS id, name FROM thing") }
    }

    @Test func idsMayBeTextOrBlobs() async throws {
        try run("CREATE TABLE item (key PRIMARY KEY, name) WITHOUT ROWID")
        let table = try SearchSQLiteTable(
            file, table: "item", id: "key", schema: Thing.schema, tracking: .triggers
        ) {
            Thing(id: 0, name: $0.string("name"))
        }
        try await table.prepare()
        try run(
            "INSERT INTO item VALUES ('', 'a'), (x'', 'b'), (x'00ff', 'c'), (-1, 'd'), (0.5, 'e'), (0, 'f'), ('0', 'g')"
        )
        #expect(try await table.results(for: "").compactMap(\.name).joined() == "abcdefg")
    }

    @Test(.timeLimit(.minutes(2))) func aWriteByAnotherConnectionIsReported() async throws {
        let table = try open(.anyWrite)
        var changes = try #require(table.changes()).makeAsyncIterator()
        try await table.prepare()
        try run("DELETE FROM thing WHERE id = 2")
        #expect(await changes.next() != nil)
        #expect(try await table.ids() == [1, 3])
    }

    @Test func aReadOnlyFileGetsNoSideFilesAndItsWriterIsStillSeenThroughALink() async throws {
        try run("PRAGMA journal_mode = WAL")
        try FileManager.default.createDirectory(at: scratch["links"], withIntermediateDirectories: true)
        try FileManager.default.createSymbolicLink(at: scratch["links/app.db"], withDestinationURL: file)
        func permit(_ mode: Int) throws {
            try FileManager.default.setAttributes([.posixPermissions: mode], ofItemAtPath: file.path)
        }
        try permit(0o444)
        let table = try open(.triggers, at: scratch["links/app.db"])
        #expect(try await table.ids() == [1, 2, 3])
        #expect(
            try FileManager.default.contentsOfDirectory(atPath: scratch.url.path).sorted() == [
                "app.db", "links",
            ])

        try permit(0o644)
        let writer = try Connection(path: file.path, .existing)
        try writer.run("DELETE FROM thing WHERE id > 1")
        try permit(0o444)
        #expect(try await table.ids() == [1])
        withExtendedLifetime(writer) {}
    }
}
