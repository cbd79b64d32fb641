/// Finds the best reading of a ``TypoSearch`` in the columns, by branch and bound.
///
/// It reads one word after another, keeping the rows that have all the words so far. A reading is dropped as
/// soon as no row has it, or it costs more than the best one found.
final class TypoCorrector {
    private typealias Reading = TypoSearch.Reading

    /// Most typos are within this distance, and looking no further is many times faster.
    private static let firstLimit = 10
    /// Bounds the time for a query of many short words that have near words everywhere.
    private static let mostSteps = 2000

    private let evaluator: Evaluator
    private let search: TypoSearch
    private let base: Matches
    /// For each word, the rows that have it as typed, and those of them where that is no accident.
    private var typedRows: [Matches] = []
    private var sureRows: [Matches] = []
    /// What the index's dictionary has given for each word, and within which limit.
    private var known: [Int: (limit: Int, words: Set<WordDictionary.Near>)] = [:]
    private var gathered: (rows: Matches, fields: [Int], words: WordDictionary)?
    private var best: TypoSearch.Candidate?
    private var steps = 0

    private var store: ColumnStore { evaluator.store }
    private var bestCost: Int { best?.cost ?? .max / 2 }

    init(_ search: TypoSearch, in evaluator: Evaluator) {
        self.search = search
        self.evaluator = evaluator
        base = evaluator.matches(search.filter)
    }

    func replacements() -> [String?]? {
        let words = search.words.indices
        let asTyped = evaluator.matches(.allOf([search.filter, search.typedFilter]))
        guard base.count > 0,
            !evaluator.some(of: asTyped, match: search.sureFilter)
        else { return nil }
        // The words before the last are asked about again at each keystroke.
        func rows(_ reading: Reading, _ word: Int, among rows: Matches) -> Matches {
            let filter = search.filter(reading, forWordAt: word)
            guard !search.filter.hasClosure else { return evaluator.narrow(rows, to: filter) }
            return store.cache.words.value(for: .allOf([search.filter, filter])) {
                evaluator.narrow(rows, to: filter)
            }
        }
        typedRows = words.map { words.count == 1 ? asTyped : rows(.incidental, $0, among: base) }
        sureRows = words.map { rows(.sure, $0, among: typedRows[$0]) }

        let rarestFirst = words.sorted { sureRows[$0].count < sureRows[$1].count }
        if words.count > 1 { for word in rarestFirst { tryOneTypo(inWordAt: word) } }
        // A long word has the fewest near words, and a rare one leaves the fewest rows.
        let known = rarestFirst.filter { sureRows[$0].count > 0 }
        let unknown =
            rarestFirst.filter { sureRows[$0].count == 0 }.sorted {
                search.letters(ofWordAt: $0).count > search.letters(ofWordAt: $1).count
            }
        // Words that cannot change go first, since they mostly leave no row at all.
        let order = search.changesKnownWordsBesideOthers ? unknown + known : known + unknown
        let typed = words.map { _ in Reading.sure }
        read(order[...], after: typed, spent: 0, among: base, limit: Self.firstLimit)
        if bestCost > Self.firstLimit,
            words.contains(where: { search.strictLimit(ofWordAt: $0) > Self.firstLimit })
        {
            read(order[...], after: typed, spent: 0, among: base, limit: .max)
        }
        return search.replacements(by: best, hasTypedMatches: asTyped.count > 0)
    }

    /// The other words narrow the rows first, so this one can be looked for far from its spelling.
    private func tryOneTypo(inWordAt word: Int) {
        var rows = base
        for other in sureRows.indices where other != word { rows = rows.intersection(sureRows[other]) }
        var readings = search.words.map { _ in Reading.sure }
        var tried = 0
        for limit in [Self.firstLimit, search.limit(ofWordAt: word)] where rows.count > 0 && limit > tried {
            let limit = min(limit, search.limit(ofWordAt: word), bestCost)
            for reading in nearReadings(ofWordAt: word, limit: limit, among: rows)
            where reading.distance > tried {
                guard reading.cost <= bestCost, takeStep() else { break }
                readings[word] = reading
                score(readings, among: evaluator.narrow(rows, to: search.filter(reading, forWordAt: word)))
            }
            tried = bestCost > limit ? limit : .max
        }
    }

    private func read(
        _ words: ArraySlice<Int>, after readings: [Reading], spent: Int, among rows: Matches, limit: Int
    ) {
        guard rows.count > 0 else { return }
        guard let word = words.first else { return score(readings, among: rows) }
        let rest = words.dropFirst()
        let unavoidable = spent + rest.count { sureRows[$0].count == 0 } * TypoCosts.least
        var readings = readings

        func follow(_ reading: Reading, to rows: () -> Matches) {
            guard unavoidable + reading.cost <= bestCost, takeStep() else { return }
            readings[word] = reading
            read(rest, after: readings, spent: spent + reading.cost, among: rows(), limit: limit)
        }
        follow(.sure) { rows.intersection(sureRows[word]) }
        follow(.incidental) { rows.intersection(typedRows[word]) }
        guard sureRows[word].count == 0 || search.changesKnownWordsBesideOthers else { return }
        let penalty = sureRows[word].count > 0 ? TypoSearch.Cost.knownWord : 0
        let reach = min(limit, search.strictLimit(ofWordAt: word), bestCost - unavoidable - penalty)
        for reading in nearReadings(ofWordAt: word, limit: reach, among: rows) {
            follow(reading) { evaluator.narrow(rows, to: search.filter(reading, forWordAt: word)) }
        }
    }

    private func takeStep() -> Bool {
        steps += 1
        return steps <= Self.mostSteps
    }

    private func score(_ readings: [Reading], among rows: Matches) {
        for fit in TypoSearch.Fit.allCases where rows.count > 0 {
            guard let cost = search.cost(of: readings, fit: fit), cost <= bestCost else { return }
            let count = evaluator.narrow(rows, to: search.filter(fit, of: readings)).count
            guard count > 0 else { continue }
            let candidate = TypoSearch.Candidate(readings: readings, cost: cost, count: count)
            best = min(best ?? candidate, candidate)
            return
        }
    }

    // MARK: Near words

    /// The cheapest first.
    private func nearReadings(ofWordAt word: Int, limit: Int, among rows: Matches) -> [Reading] {
        guard limit >= TypoCosts.least, steps < Self.mostSteps else { return [] }
        let isKnown = sureRows[word].count > 0
        return nearWords(ofWordAt: word, limit: limit, among: rows).filter { $0.distance <= limit }
            .map {
                search.reading(
                    ofWordAt: word, as: $0.letters, distance: $0.distance, isPrefix: $0.isPrefix,
                    isKnown: isKnown)
            }
            .sorted()
    }

    private func nearWords(ofWordAt word: Int, limit: Int, among rows: Matches) -> Set<WordDictionary.Near> {
        func lookUp(in dictionary: WordDictionary) -> Set<WordDictionary.Near> {
            let prefixLimit = min(limit, search.prefixLimit(ofWordAt: word))
            return dictionary.words(
                near: search.letters(ofWordAt: word), limit: limit, prefixLimit: prefixLimit,
                tuning: store.tuning)
        }
        let fields = search.words[word].fields
        // The words of a few rows are quicker to gather than the dictionary's near words are to try.
        guard let dictionary = store.words,
            store.estimatedBytes(of: fields, rows: rows.count) > dictionary.count / 8
        else {
            if let gathered, gathered.rows === rows, gathered.fields == fields {
                return lookUp(in: gathered.words)
            }
            let words = WordDictionary(fill: { store.collectWords(of: fields, among: rows.rows, into: &$0) })
            gathered = (rows, fields, words)
            return lookUp(in: words)
        }
        if let known = known[word], known.limit >= limit { return known.words }
        let words = lookUp(in: dictionary)
        known[word] = (limit, words)
        return words
    }
}
