import TokenSearch
import TokenSearchStoreSupport

/// Writes filters and orders in OpenSearch's query language.
struct Queries {
    typealias Part = Mapping.Part

    let catalog: Catalog
    var clauseBudget = Self.clauseBudget
    /// False for a server that has turned off `search.allow_expensive_queries`.
    var allowsFuzzyQueries = true

    func query(_ filter: CompiledFilter) throws -> JSON { try counted(filter).query }

    private func counted(_ filter: CompiledFilter) throws -> Counted {
        switch filter {
        case .everything: return Counted(query: ["match_all": [:]])
        case .nothing: return Counted(query: ["match_none": [:]])
        case .all(let filters):
            return Self.joining(try filters.map(counted), budget: clauseBudget, with: Self.all)
        case .any(let filters):
            return Self.joining(try filters.map(counted), budget: clauseBudget, with: Self.any)
        case .not(let filter):
            // The server adds a clause that matches everything.
            let inner = try counted(filter)
            return Counted(query: ["bool": ["must_not": inner.query]], clauses: inner.clauses + 1)
        case .text(let field, let pattern): return Counted(query: query(field, pattern))
        case .has(let field): return Counted(query: ["exists": ["field": .string(Part.value.of(field))]])
        case .closure(let preset): throw catalog.refusal(ofClosure: preset, by: "OpenSearch")
        case .range(let field, let range):
            let bounds = ["gte": range.lowerBound, "lt": range.upperBound].filter(\.value.isFinite)
            guard !bounds.isEmpty else { return try counted(.has(field: field)) }
            // The server makes two queries of a range, one on points and one on doc values.
            return Counted(
                query: ["range": [Part.value.of(field): .object(bounds.mapValues(JSON.number))]], clauses: 2)
        }
    }

    /// Matches at least the records that have a word near the misspelt one in `field`.
    func candidates(for spelling: Spelling, in field: Int) -> JSON {
        guard allowsFuzzyQueries else { return Self.any(spelling.clues.map { query(field, $0) }) }
        let near: JSON = [
            "value": .string(spelling.word), "fuzziness": .integer(spelling.allowedEdits),
            "rewrite": "constant_score",
        ]
        return ["fuzzy": [Part.words.of(field): near]]
    }

    static func all(_ queries: [JSON]) -> JSON { ["bool": ["filter": .array(queries)]] }

    static func any(_ queries: [JSON]) -> JSON {
        ["bool": ["should": .array(queries), "minimum_should_match": 1]]
    }

    /// None of these queries gives any character a meaning, so there is nothing to escape.
    func query(_ field: Int, _ pattern: TextPattern) -> JSON {
        if pattern.place == .whole, pattern.bytes.count < Mapping.sortedBytes {
            return ["term": [Part.value.of(field): .string(pattern.text)]]
        }
        let needle = BoundaryEncoding.needle(pattern)
        return needle.unicodeScalars.count < 3
            ? ["term": [Part.letters.of(field): .string(needle)]]
            : ["match_phrase": [Part.trigrams.of(field): .string(needle)]]
    }

    /// The `query` and `sort` of a page.
    func search(_ page: CompiledRequest.Page) throws -> JSON {
        let filter = try query(page.filter)
        switch page.order {
        case .source: return ["query": Self.all([filter]), "sort": ["order"]]
        case .field(let field, let isDescending):
            let order: JSON = ["order": isDescending ? "desc" : "asc", "missing": "_last", "mode": "min"]
            return ["query": Self.all([filter]), "sort": [[Part.value.of(field): order], "order"]]
        case .relevance(let groups):
            return ranked(filter, worstFirst: groups.flatMap(RankingTerm.tiers).reversed())
        }
    }

    /// A record's score is the number of its best tier, from 1. A script adds the length of the value.
    private func ranked(_ filter: JSON, worstFirst tiers: [[RankingTerm]]) -> JSON {
        let scores = tiers.enumerated().map { index, needles -> JSON in
            let matches = Self.any(needles.map { query($0.field, $0.pattern) })
            return ["filter": matches, "weight": .integer(index + 1)]
        }
        // Unlike the parts of a `dis_max`, score functions do not add to the query's clauses.
        let scored: JSON = [
            "query": Self.all([filter]), "functions": .array(scores + [["weight": 0]]), "score_mode": "max",
            "boost_mode": "replace",
        ]
        let isTags = tiers.map { catalog.fields[$0[0].field].kind == .tags }
        let parameters: JSON = [
            "fields": .strings(zip(tiers, isTags).map { ($1 ? Part.lengths : .length).of($0[0].field) }),
            "tags": .array(
                zip(tiers, isTags).map { $1 ? .strings($0.map { BoundaryEncoding.needle($0.pattern) }) : [] }),
        ]
        let script: JSON = ["source": .string(Self.rankScript), "params": parameters]
        return [
            "query": ["function_score": scored],
            "sort": [["_script": ["type": "number", "order": "desc", "script": script]], "order"],
            "track_scores": true,
        ]
    }

    /// The text never changes, so the server compiles it once. A document's values come in sorted order.
    private static let rankScript = """
        int tier = (int) _score;
        if (tier == 0) return 0;
        List lengths = doc[params.fields[tier - 1]];
        List needles = params.tags[tier - 1];
        if (needles.isEmpty()) return tier * 1e10 - (long) lengths.get(0);
        for (String tag : lengths) {
          for (String needle : needles) {
            if (tag.indexOf(needle, 5) >= 0) return tier * 1e10 - Integer.parseInt(tag.substring(0, 5));
          }
        }
        return 0;
        """

    /// A regular expression for the labels of the values that match.
    static func labels(matching pattern: TextPattern) -> String {
        func literal(_ value: UInt32) -> String {
            // A backslash before a letter would make a class, such as \d.
            (Words.separators.contains { $0.contains(value) } ? "\\" : "")
                + (Unicode.Scalar(value).map(String.init) ?? "")
        }
        let mark = literal(UInt32(Mapping.labelMark))
        let before =
            switch pattern.place {
            case .whole, .start: ""
            case .wordStart: "([^\(mark)]*[\(Words.separatorClass)])?"
            case .anywhere: "[^\(mark)]*"
            }
        let text = pattern.text.unicodeScalars.map { literal($0.value) }.joined()
        return before + text + (pattern.place == .whole ? mark : "") + ".*"
    }
}
