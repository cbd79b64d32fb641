// The rule that a date is read whole or not at all. In "the third last week of 2018", the grammar knows "last
// week of 2018", and that would be a wrong reading.

extension PhraseGrammar {
    /// Whether some date among the spans is only a piece of a longer one, which the grammar cannot read.
    func hasDateFragment(_ spans: [PhraseSpan]) -> Bool {
        let meaningful = spans.filter { $0.connective != .filler && $0.connective != .during }
        return zip(meaningful, meaningful.dropFirst()).contains { first, second in
            guard !phrase.atoms[first.atoms.upperBound].follows(",") else { return false }
            let touch = first.atoms.upperBound == second.atoms.lowerBound
            switch (first.date, second.date) {
            case (let left?, let right?):
                let areBounds = left.isOpenEnded && right.isOpenEnded
                let areYears = touch && left.years != nil && right.years != nil
                return !areBounds && !areYears && haveSameField(first, second)
            case (.some, nil): return continues(first, with: second, touching: touch)
            case (nil, .some): return continues(second, with: first, touching: touch)
            case (nil, nil): return false
            }
        }
    }

    private func haveSameField(_ first: PhraseSpan, _ second: PhraseSpan) -> Bool {
        guard case .field(let name, _) = first.terms?.last, case .field(name, _) = second.terms?.first else {
            return false
        }
        return true
    }

    /// Whether a word beside a date is one that dates are made of.
    private func continues(_ date: PhraseSpan, with word: PhraseSpan, touching: Bool) -> Bool {
        guard word.isWord else { return false }
        let start = word.atoms.lowerBound
        let lexicon = phrase.lexicon
        func isWhole<Value>(_ match: PhraseMatch<Value>) -> Bool { match.end == word.atoms.upperBound }

        if word.atoms.count == 1, lexicon.rangeStarts.contains(phrase.atoms[start].text) { return true }
        let units = lexicon.units.words(in: phrase.atoms, at: start).filter(isWhole)
        if units.contains(where: { [.day, .week, .month, .quarter].contains($0.value.unit) }) { return true }
        guard date.date?.years == nil else { return false }
        if dates.ordinals(at: start).contains(where: isWhole) { return true }
        // A number is likelier a name, as in "flight 7 last week", unless it stands by a month or a weekday.
        let isSmallNumber = dates.integers(at: start).contains { isWhole($0) && $0.value < 100 }
        return touching && isSmallNumber && date.atoms.contains(where: namesMonthOrWeekday)
    }

    private func namesMonthOrWeekday(at position: Int) -> Bool {
        phrase.lexicon.dateWords.words(in: phrase.atoms, at: position).contains {
            switch $0.value {
            case .month, .weekday: true
            default: false
            }
        }
    }
}

extension DatePhrase {
    fileprivate var isOpenEnded: Bool {
        if case .compared = value { true } else { false }
    }
}
