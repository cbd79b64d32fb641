import Foundation
import Testing

@testable import TokenSearch

@Suite struct LanguageTests {
    private func strings(_ code: String) -> SearchStrings { SearchStrings(locale: Locale(identifier: code)) }

    private func placeholders(in text: String) -> [Int] { (0...9).filter { text.contains("{\($0)}") } }

    @Test(arguments: SearchStrings.languages)
    func everyLanguageHasEveryStringWithTheSamePlaceholders(code: String) throws {
        let language = strings(code).language
        #expect(language.code == code)
        #expect(Set(language.strings.keys) == Set(SearchStrings.Key.allCases))
        for (key, text) in language.strings {
            let expected = placeholders(in: SearchStrings.english[key])
            #expect(!text.isEmpty && placeholders(in: text) == expected, "\(key.name)")
            // Arabic says "one" and "two" by the form of the noun.
            for (plural, form) in language.plurals[key] ?? [:]
            where code != "ar" || ![.one, .two].contains(plural) {
                #expect(placeholders(in: form) == expected, "\(key.name) \(plural)")
            }
        }
    }

    @Test func everyDeclaredKeyIsListedUnderItsOwnName() throws {
        let path = #filePath + "/../../../Sources/TokenSearch/Localization/SearchStrings+Keys.swift"
        let source = try String(contentsOf: URL(fileURLWithPath: path).standardized, encoding: .utf8)
        #expect(source.components(separatedBy: "= Self(").count - 1 == SearchStrings.Key.allCases.count)
        for key in SearchStrings.Key.allCases {
            #expect(source.contains("let \(key.name) = Self(\"\(key.name)\")"))
        }
    }

    @Test(arguments: [
        ("de_AT", "de"), ("pt_PT", "pt-BR"), ("zh_TW", "zh-Hant"), ("zh-Hans_HK", "zh-Hans"),
        ("zh", "zh-Hans"),
        ("sv_SE", "en"), ("kok_IN", "en"), ("ja_JP@calendar=japanese", "ja"), ("", "en"),
    ])
    func aLocaleChoosesItsLanguage(identifier: String, code: String) {
        #expect(strings(identifier).language.code == code)
    }

    @Test(arguments: [
        ("en", 1234, "1,234 results"), ("de", 1234, "1.234 Ergebnisse"), ("ru", 21, "21 результат"),
        ("ru", 22, "22 результата"), ("ru", 11, "11 результатов"), ("ru", 112, "112 результатов"),
        ("pl", 21, "21 wyników"), ("pl", 22, "22 wyniki"), ("pl", 12, "12 wyników"), ("ar", 2, "نتيجتان"),
        ("ar@numbers=latn", 103, "103 نتائج"), ("ar@numbers=latn", 11, "11 نتيجة"),
        ("fr", 0, "Aucun résultat"),
    ])
    func countsTakeTheirPluralForm(code: String, count: Int, expected: String) {
        #expect(strings(code).resultCount(count) == expected)
    }

    @Test func argumentsAreIsolatedOnlyWhereRightToLeftTextIsInvolved() {
        #expect(strings("en")(.remove, "Comedy") == "Remove Comedy")
        #expect(strings("en")(.remove, "שלום") == "Remove \u{2068}שלום\u{2069}")
        var arabic = strings("ar")
        #expect(arabic(.remove, "C++") == "إزالة \u{2068}C++\u{2069}")
        #expect(
            arabic.join(["a", "b", "c"], with: .list)
                == "\u{2068}a\u{2069}، \u{2068}b\u{2069}، \u{2068}c\u{2069}")
        arabic.isolatesArguments = false
        #expect(arabic(.remove, "C++") == "إزالة C++")
    }

    @Test func anAppSuppliesALanguageOfItsOwn() {
        var czech = strings("cs")
        czech.pluralRule = { $0 == 1 ? .one : $0 < 5 ? .few : .other }
        czech[.results] = "{0} výsledků"
        czech[.results, .few] = "{0} výsledky"
        #expect([3, 7].map(czech.resultCount) == ["3 výsledky", "7 výsledků"])

        var russian = strings("ru")
        russian[.results] = "Найдено: {0}"
        #expect(russian.resultCount(22) == "Найдено: 22")
    }
}
