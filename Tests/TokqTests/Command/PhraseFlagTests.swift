import Foundation
import Testing

@testable import TokqCommand

@MainActor struct PhraseFlagTests {
    private let mail = CaseTests.folder.appendingPathComponent("mail.jsonl").path
    private let now = ["--now", "2024-05-15T12:00:00Z"]

    @Test func theReadingIsPrintedAsTheQueryAndIgnoredWordsAreNamed() async {
        let run = await Run(
            [mail, "--interpret", "--print-query", "-c", "-q", "show me gloomy mail from anna last month"]
                + now)
        #expect(
            run.lines == [#"from:"Anna Berg" date:-1mo"#, "2"] && run.errors == "tokq: Ignored: gloomy\n")
    }

    @Test func wordsThatNothingResemblesStillGetAMessage() async {
        let run = await Run([mail, "-c", "-q", "strar wras"])
        #expect(run.status == 1 && run.errors == "tokq: no matches, and no similar search to suggest\n")
    }

    @Test func calledNamesTheRecords() async {
        let query = [mail, "--interpret", "-c", "-q", "plans from anna"]
        #expect(await Run(query).lines == ["2"])
        #expect(await Run(query + ["--called", "letter,plan"]).lines == ["12"])
    }

    @Test func aForgivingRunShowsTheReadingWithANoticeInTheLanguageOfTheEnvironment() async {
        let run = await Run([mail, "--forgiving", "-c", "-q", "letzte woche"] + now) {
            $0.environment["LANG"] = "de_DE.UTF-8"
        }
        #expect(run.lines == ["4"] && run.errors == "tokq: Ergebnisse für Letzte Woche\n")
    }

    @Test(arguments: [
        ["-q", "date:-1w"], ["-q", "date:", "--suggest"], ["--facets", "unread"],
        ["-q", "size:>1,000", "--print-query"],
    ])
    func outputIsTheSameInEveryLanguage(flags: [String]) async {
        let english = await Run([mail, "--language", "en"] + flags + now)
        #expect(english.status == 0)
        for language in ["de", "ar"] {
            #expect(await Run([mail, "--language", language] + flags + now).output == english.output)
        }
    }

    @Test(arguments: [
        (["--language", "klingon"], "--language takes"),
        (["--interpret", "--exact"], "does not go with --exact"),
        (["--type", "size=furlongs"], "bytes, seconds"),
    ])
    func aFaultyFlagIsNamed(flags: [String], message: String) async {
        let run = await Run([mail, "-c"] + flags)
        #expect(run.status == 2 && run.errors.contains(message))
    }
}
