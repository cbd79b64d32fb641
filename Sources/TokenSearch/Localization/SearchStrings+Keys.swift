extension SearchStrings {
    /// Names one built-in string, and holds its English and Japanese.
    public struct Key: Hashable, Sendable {
        let english: String
        let japanese: String

        fileprivate init(_ english: String, _ japanese: String) {
            (self.english, self.japanese) = (english, japanese)
        }
    }
}

extension SearchStrings.Key {

    // MARK: Labels

    /// A token's field and its value.
    public static let fieldAndValue = Self("{0}: {1}", "{0}: {1}")
    /// A negated token.
    public static let negated = Self("not {0}", "{0}以外")
    /// Two alternatives within a token.
    public static let either = Self("{0} or {1}", "{0}または{1}")
    /// Two conditions within a token.
    public static let both = Self("{0} and {1}", "{0}かつ{1}")
    /// A token for records with a value in a field.
    public static let hasValue = Self("has {0}", "{0}あり")
    /// A token, or a section, for records with no value in a field.
    public static let lacksValue = Self("no {0}", "{0}なし")
    /// A flag that is set.
    public static let yes = Self("yes", "はい")
    /// A flag that is not set.
    public static let no = Self("no", "いいえ")
    /// A date token.
    public static let today = Self("today", "今日")
    /// A date token.
    public static let yesterday = Self("yesterday", "昨日")
    /// A date token.
    public static let thisWeek = Self("this week", "今週")
    /// A date token.
    public static let thisMonth = Self("this month", "今月")
    /// A date token.
    public static let thisYear = Self("this year", "今年")
    /// A token whose field or value is gone.
    public static let invalidToken = Self("{0} (unavailable)", "{0}（無効）")

    // MARK: Suggestions

    /// The title of the presets.
    public static let presets = Self("Filters", "フィルタ")
    /// The title of the field values.
    public static let values = Self("Suggestions", "候補")
    /// The title of the field names.
    public static let fields = Self("Fields", "項目")
    /// The title of the text completions.
    public static let completions = Self("Completions", "入力候補")
    /// The title of the recent searches.
    public static let recents = Self("Recent Searches", "最近の検索")
    /// A way out that removes a token or a word.
    public static let remove = Self("Remove {0}", "{0}を削除")
    /// A way out that corrects a spelling.
    public static let respell = Self("Did you mean {0}?", "もしかして: {0}")

    // MARK: Controls

    /// The placeholder of an empty field.
    public static let prompt = Self("Search", "検索")
    /// The title of the filter menu.
    public static let filterMenu = Self("Filter", "絞り込み")
    /// The button after a failure.
    public static let retry = Self("Try Again", "再試行")
    /// The button that removes a token or a recent search.
    public static let delete = Self("Delete", "削除")
    /// The choice that makes a token positive.
    public static let include = Self("Include", "含める")
    /// The choice that negates a token.
    public static let exclude = Self("Exclude", "除外")

    // MARK: Screen readers

    /// A token was added.
    public static let added = Self("Added {0}", "{0}を追加しました")
    /// A token was removed.
    public static let removed = Self("Removed {0}", "{0}を削除しました")
    /// A token was negated or replaced.
    public static let changed = Self("Changed to {0}", "{0}に変更しました")
    /// A token was selected.
    public static let selected = Self("Selected {0}", "{0}を選択しました")
    /// The field was emptied.
    public static let cleared = Self("Cleared", "消去しました")
    /// Another scope was chosen.
    public static let scopeChanged = Self("Searching {0}", "{0}を検索します")
    /// Nothing matches.
    public static let noResults = Self("No results", "結果なし")
    /// One record matches.
    public static let oneResult = Self("1 result", "1件の結果")
    /// Several records match.
    public static let results = Self("{0} results", "{0}件の結果")
    /// The back end cannot tell how many more records match.
    public static let atLeastResults = Self("{0} or more results", "{0}件以上の結果")
    /// The notice above corrected results.
    public static let showingResultsFor = Self("Showing results for {0}", "{0}の結果を表示しています")
    /// The action that turns a correction off.
    public static let searchAsTyped = Self("Search instead for {0}", "{0}で検索")
    /// The back end threw an error.
    public static let failed = Self("Search failed", "検索に失敗しました")
    /// Two parts of a sentence or a list.
    public static let list = Self("{0}, {1}", "{0}、{1}")

    // MARK: Warnings

    /// An unknown name that is close to a field's.
    public static let misspeltField = Self(
        "“{0}” is not a field, so it is searched as text. Did you mean “{1}”?",
        "「{0}」は項目名ではないため、テキストとして検索します。「{1}」の誤りですか？")
    /// An unknown field.
    public static let unknownField = Self("There is no field “{0}”.", "項目「{0}」はありません。")
    /// An unknown name after `is:`.
    public static let unknownPreset = Self("There is no preset or flag “{0}”.", "フィルタ「{0}」はありません。")
    /// A value that does not fit a number field.
    public static let notANumber = Self(
        "{0} takes a number such as 5, >=5 or 1..10, not “{1}”.", "{0}には「{1}」ではなく、5、>=5、1..10のような数値を指定してください。"
    )
    /// A value that does not fit a date field.
    public static let notADate = Self(
        "{0} takes a date such as 2024-03-05, 2024-03, today or >-7d, not “{1}”.",
        "{0}には「{1}」ではなく、2024-03-05、2024-03、today、>-7dのような日付を指定してください。")
    /// A value that does not fit a flag or an enum.
    public static let notAChoice = Self(
        "{0} takes one of {2}, not “{1}”.", "{0}には「{1}」ではなく、{2}のいずれかを指定してください。")
    /// A refused query.
    public static let tooLong = Self("The query is longer than 64 KiB.", "クエリが64 KiBを超えています。")
    /// A refused query.
    public static let tooManyTerms = Self("The query has more than 1,000 terms.", "クエリの条件が1,000個を超えています。")
    /// A refused query.
    public static let tooDeep = Self("The query nests more than 64 levels deep.", "クエリの入れ子が64段を超えています。")
}
