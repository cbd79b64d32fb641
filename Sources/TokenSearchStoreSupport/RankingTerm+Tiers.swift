import TokenSearch

extension RankingTerm {
    /// Splits a group of needles into the steps of relevance, best first: by place, then by field.
    ///
    /// The needles of a step share its field and place. A record ranks by the first step that it matches.
    package static func tiers(of group: [RankingTerm]) -> [[RankingTerm]] {
        let fields = Set(group.map(\.field)).sorted()
        return TextPattern.Place.allCases.flatMap { place in
            fields.map { field in
                group.filter { $0.field == field && $0.pattern.place >= place }
                    .map { RankingTerm(field: field, pattern: $0.pattern.at(place)) }
            }
        }.filter { !$0.isEmpty }
    }
}
