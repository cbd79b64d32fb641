import Foundation
import TokenSearch

// Labels with their counts, for controls that show one string.

extension SearchSuggestion {
    package var title: String { titled(label, count: count) }
}

extension SearchFacet.Value {
    package var title: String { titled(label, count: isCounted ? count : nil) }
}

extension SearchWayOut {
    package var title: String { titled(label, count: count) }
}

private func titled(_ label: String, count: Int?) -> String {
    count.map { "\(label) (\($0.formatted()))" } ?? label
}
