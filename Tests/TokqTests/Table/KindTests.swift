import Foundation
import Testing

@testable import TokqTable

struct KindTests {
    /// A tab-separated table whose second column, `v`, holds `cells`.
    func table(_ cells: [String], configure: (inout ReadOptions) -> Void = { _ in }) throws -> Table {
        try Table("id\tv\n" + cells.map { "1\t\($0)\n" }.joined(), configure: configure)
    }

    @Test(
        arguments: [
            (["1,200.50", "12,34,567", "-3", ".5", "1e3"], [1200.5, 1_234_567, -3, 0.5, 1000]),
            (["1.200,50", "1.200", "1\u{A0}234,5", "2,5 €"], [1200.5, 1200, 1234.5, 2.5]),
            (["$5", "-$1,200", "($3.50)", "4-", "−6", "12%", "1'000"], [5, -1200, -3.5, -4, -6, 12, 1000]),
            (["１２．５", "－３"], [12.5, -3]),
            (["1.234", "N/A", "#DIV/0!", "-", ""], [1.234, nil, nil, nil, nil]),
        ] as [([String], [Double?])])
    func numbersAreReadAsPeopleWriteThem(cells: [String], values: [Double?]) throws {
        #expect(try table(cells).numbers(in: 1) == values)
    }

    @Test(arguments: [
        "007", "+4712345678", "9007199254740993", "1.2.10", "24-01-05", "12,34,5", "2024-02-30",
    ])
    func whatOnlyLooksLikeANumberOrADateIsText(cell: String) throws {
        #expect(try table([cell]).kinds[1] == .text)
    }

    @Test(arguments: 0..<10 as Range<UInt64>)
    func numbersRoundAsTheStandardLibraryDoes(seed: UInt64) {
        var random = SeededRandom(state: seed)
        let digits = (0...9).map(String.init)
        for _ in 0..<300 {
            let text =
                "1\(random.text(from: digits, upTo: 12)).\(random.text(from: digits, upTo: 12))3"
                + "e\(Int.random(in: -30...30, using: &random))"
            #expect(text.withBytes { NumberSpelling.value(of: $0, mark: .point) } == Double(text), "\(text)")
        }
    }

    @Test(arguments: 0..<10 as Range<UInt64>)
    func theQuickLookAtANumberAgreesWithTheFullOne(seed: UInt64) {
        var random = SeededRandom(state: seed)
        for _ in 0..<1000 {
            let text =
                "0".dropFirst(Int(seed % 2)) + random.text(from: ["0", "1", "95", "9999", ".", "-"], upTo: 6)
            if text.isEmpty { continue }
            String(text).withBytes { #expect(Shape(of: $0) == Shape(examining: $0), "\(text)") }
        }
    }

    @Test(arguments: [
        "2024-03-25", "2024/3/25", "25/03/2024", "3/25/24", "25.03.2024", "25 Mar 2024", "25-Mar-24",
        "March 25th, 2024", "Mon, 25 Mar 2024 00:00:00 GMT", "2024年3月25日", "2024-03-25T05:30:00.000+05:30",
        "2024-03-24 19:00 -0500", "3/25/2024 12:00:00 AM",
    ])
    func datesAreReadAsPeopleWriteThem(cell: String) throws {
        #expect(try table([cell]).numbers(in: 1) == [1_711_324_800])
    }

    @Test(arguments: ["45376", "20240325", "1711324800", "1711324800000"])
    func aDeclaredDateMayBeANumber(cell: String) throws {
        #expect(try table([cell]) { $0.kinds = [("v", .date)] }.numbers(in: 1) == [1_711_324_800])
    }

    @Test func localTimesAgreeWithTheCalendarAcrossClockChanges() throws {
        var calendar = Calendar(identifier: .gregorian)
        calendar.timeZone = try #require(TimeZone(identifier: "Europe/Berlin"))
        let times: [DateComponents] = [(3, 30), (3, 31), (10, 27), (10, 28)].flatMap {
            (month: Int, day: Int) -> [DateComponents] in
            (0..<5).map { DateComponents(year: 2024, month: month, day: day, hour: $0, minute: 30) }
        }
        let cells = times.map { "2024-\($0.month!)-\($0.day!) \($0.hour!):30" }
        let expected = times.map { calendar.date(from: $0)?.timeIntervalSince1970 }
        #expect(try table(cells).numbers(in: 1, timeZone: calendar.timeZone) == expected)
    }

    @Test func anAmbiguousColumnStaysTextUntilAFlagOrANeighbourSettlesIt() throws {
        let dates = try table(["03/04/2024"]).columns[1]
        #expect(dates.kind == .text && dates.doubt?.isAmbiguity == true)
        #expect(try Table("a,b\n03/04/2024,25/04/2024\n").numbers(in: 0) == [1_712_102_400])

        #expect(try Table("a;b\n1.200;x\n").columns[0].doubt?.message.contains("--decimal") == true)
        #expect(try Table("a;b\n1.200;x\n") { $0.decimalMark = .point }.numbers(in: 0) == [1.2])
        #expect(try Table("a;b\n1.200;2,5\n").numbers(in: 0) == [1200])
    }

    @Test func oneOddCellKeepsAColumnTextAndSaysSo() throws {
        let cells = ["1", "2", "about 3"]
        #expect(
            try table(cells).columns[1].doubt?.message
                == "v is text because line 4 holds 'about 3'; --type v=number reads it as numbers")
        let declared = try table(cells) { $0.kinds = [("V", .number)] }
        #expect(declared.numbers(in: 1) == [1, 2, nil])
        #expect(declared.warnings.joined().contains("line 4 holds 'about 3'"))
    }

    @Test func numbersUnderADatesNamePointToTheFlag() throws {
        let doubts = try Table("due_date,amount\n45376,45376\n").columns.map(\.doubt?.message)
        #expect(
            doubts == [
                "due_date is a number because line 2 holds '45376'; --type due_date=date reads it as dates",
                nil,
            ])
    }

    @Test func kindsComeFromAllRows() throws {
        let cells = Array(repeating: "1", count: 500)
        #expect(try table(cells) { $0.chunkSize = 64 }.kinds[1] == .number)
        #expect(try table(cells + ["x"]) { $0.chunkSize = 64 }.kinds[1] == .text)
    }

    @Test func wordsThatRepeatAreCategoriesUnlessTheyAreNames() throws {
        let table = try Table(
            "name,city,street,status,ok\na,Oslo,x,new,yes\na,Bern,y,old,NO\na,OSLO,z,due,\n")
        #expect(table.kinds == [.text, .category, .text, .category, .flag])
    }

    @Test func declaredTagsSplitAtAnySeparator() throws {
        let table = try table(["a|b; c,,d"]) { $0.kinds = [("v", .tags)] }
        #expect(table.rows[0].strings(in: table.columns[1]) == ["a", "b", "c", "d"])
    }
}
