import TokenSearch

/// The values of the main fields among the results, as bars. With a highlight, it is a menu of filters.
struct FacetPanel {
    private static let eighths = Array("▏▎▍▌▋▊▉")

    let facets: [SearchFacet]
    /// An index into the values of all facets.
    let highlighted: Int?
    let isCounting: Bool
    let size: Size
    let theme: Theme

    var lines: [Line] {
        let facets = facets.filter { !$0.values.isEmpty }
        guard !facets.isEmpty else { return [Line(isCounting ? "" : " Nothing to filter by", theme.quiet)] }
        let values = facets.flatMap(\.values)
        let highlighted = highlighted.map { min($0, values.count - 1) }
        let countWidth = values.map(\.count.grouped.count).max() ?? 0
        var lines: [Line] = []
        var index = 0
        var highlightedLine = 0
        for (facet, share) in zip(
            facets, highlighted == nil ? shares(of: facets) : facets.map(\.values.count))
        {
            if !lines.isEmpty { lines.append(Line()) }
            lines.append(Line(" " + facet.label.head, theme.strong.over(theme.tint(facet.color))))
            // A chosen value shows however small its count.
            let chosen = facet.values.filter(\.isChosen)
            let others = facet.values.filter { !$0.isChosen }.prefix(max(share - chosen.count, 0))
            for value in facet.values.filter({ $0.isChosen || others.contains($0) }).prefix(share) {
                if index == highlighted { highlightedLine = lines.count }
                lines.append(
                    line(value, of: facet, countWidth: countWidth, isHighlighted: index == highlighted))
                index += 1
            }
        }
        let top = max(min(highlightedLine - size.height / 2, lines.count - size.height), 0)
        return lines.dropFirst(top).map { $0.truncated(to: size.width) }
    }

    /// How many values of each facet fit. Later facets are left out before any gets fewer than three.
    private func shares(of facets: [SearchFacet]) -> [Int] {
        var shares: [Int] = []
        var spare = size.height + 1
        for facet in facets {
            let least = min(facet.values.count, 3)
            guard least + 2 <= spare || shares.isEmpty else { break }
            shares.append(least)
            spare -= least + 2
        }
        for _ in 0..<max(spare, 0) {
            let wanting = shares.indices.filter { shares[$0] < facets[$0].values.count }
            if let index = wanting.min(by: { shares[$0] < shares[$1] }) { shares[index] += 1 }
        }
        return shares
    }

    private func line(_ value: SearchFacet.Value, of facet: SearchFacet, countWidth: Int, isHighlighted: Bool)
        -> Line
    {
        let room = max(size.width - countWidth - 5, 2)
        let hasDetails = facet.values.contains { $0.detail != nil }
        let barWidth = min(room * (hasDetails ? 1 : 2) / 5, 20)
        let most = facet.values.map(\.count).max() ?? 0
        let parts = value.count == 0 ? 0 : max(value.count * barWidth * 8 / most, 1)
        let bar =
            String(repeating: "█", count: parts / 8)
            + (parts % 8 == 0 ? "" : String(Self.eighths[parts % 8 - 1]))
        let labelWidth = room - barWidth
        var label = Line(value.label.head, value.isChosen ? theme.strong : Style())
        if let detail = value.detail.map({ Line(" " + $0.head, theme.quiet) }) {
            // Part of a detail is worth showing only to tell namesakes apart.
            let hasNamesake = facet.values.contains { $0.label == value.label && $0.id != value.id }
            if hasNamesake || label.width + detail.width <= labelWidth { label += detail }
        }
        let cells = [
            Line(value.isChosen ? " ✓" : "  ", theme.accent),
            label.fitted(to: labelWidth),
            Line(bar, theme.tint(value.token.color ?? facet.color)).fitted(to: barWidth),
            Line(value.count.grouped, theme.quiet).fitted(to: countWidth, alignsRight: true),
        ]
        return Line(joining: cells, gap: 1).over(isHighlighted ? theme.highlight : Style())
    }
}
