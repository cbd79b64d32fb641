import Foundation
import Testing

@testable import TokenSearchSQLite

@MainActor
struct TableFlagTests {
    let scratch: Scratch
    let path: String

    init() throws {
        scratch = try Scratch()
        path = scratch.path("app.db")
        let statements: [SQL] = [
            "CREATE TABLE messages (unused, subject, `sent.at`, size, labels, body)",
            """
            INSERT INTO messages VALUES (NULL, 'Lunch "today"', '2024-03-01 12:00:00', 10, '["home","food"]', x'01ff'),
            (NULL, '[draft] Budget', '2023-01-05 08:00:00', 2.5, '["work"]', NULL)
            """,
            "CREATE VIEW small AS SELECT subject FROM messages WHERE size < 5",
            "CREATE TABLE nothing_yet (a, b, PRIMARY KEY (a, b)) WITHOUT ROWID",
        ]
        try statements.forEach(Connection(path: path, .create).run)
    }

    @Test func aTableIsSearchedByTheKindsOfItsColumnsAndLeftAsItWas() async throws {
        let before = try Data(contentsOf: URL(fileURLWithPath: path))
        let run = await Run([path, "--table", "messages", "-q", "labels:food size:>3 sent.at:2024 lunch"])
        let line = """
            {"unused":null,"subject":"Lunch \\"today\\"","sent.at":"2024-03-01 12:00:00","size":10,\
            "labels":["home","food"],"body":"01FF"}
            """
        #expect(run.lines == [line], "\(run.errors)")
        #expect(try Data(contentsOf: URL(fileURLWithPath: path)) == before)
    }

    @Test func viewsAndEmptyTablesAreSearchedToo() async {
        #expect(
            await Run([path, "--table", "SMALL", "-q", "budget"]).lines == [#"{"subject":"[draft] Budget"}"#])
        #expect(await Run([path, "--table", "nothing_yet", "-c"]).output == "0\n")
    }

    @Test func aTableIsSearchedForgivinglyAndItsNameIsWhatRecordsAreCalled() async {
        let table = [path, "--table", "messages"]
        #expect(await Run(table + ["-cq", "bugdet"]).output == "0\n")
        #expect(await Run(table + ["-cq", "bugdet", "--forgiving"]).output == "1\n")
        #expect(await Run(table + ["-cq", "messages from 2023", "--interpret"]).output == "1\n")
    }

    @Test func theOnlyTableNeedsNoNameAndItsLastRowsCountForTheKinds() async throws {
        let other = scratch.path("log")
        let statements: [SQL] = [
            """
            CREATE TABLE lines AS WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 10500)
            SELECT i FROM n
            """,
            "ALTER TABLE lines ADD COLUMN size", "INSERT INTO lines VALUES (0, 7), (0, 70)",
        ]
        try statements.forEach(Connection(path: other, .create).run)
        #expect(await Run([other, "-cq", "size:>9"]).output == "1\n")
        #expect(
            await Run([path, "-c"]).errors.contains("name one with --table: messages, nothing_yet, small"))
    }

    @Test func aWrongNameOrFileIsExplained() async throws {
        #expect(
            await Run([path, "--table", "message", "-c"]).errors.contains(
                "It has messages, nothing_yet, small."))
        #expect(
            await Run([try scratch.save("a,b\n1,2\n"), "--table", "a", "-c"]).errors.contains(
                "not a SQLite database"))
        #expect(await Run(["--table", "a", "-c"]).status == 2)
    }
}
