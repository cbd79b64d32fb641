#if canImport(UIKit) && !os(tvOS) && !os(watchOS)
import TokenSearch
import UIKit

/// Identifies a section of results in a diffable data source.
public struct SearchSectionHeader: Hashable, Sendable {
    /// The same for the same value in every search.
    public let id: String
    /// What to show above the section. Empty when the results are not grouped.
    public let title: String
}

extension SearchSession {
    /// The sections of results, for a diffable data source.
    ///
    /// - Parameter item: Gives a record's item identifier, such as `\.id`. Of the records that share one,
    ///   only the first is listed, because UIKit raises an exception for a repeated identifier.
    /// - Returns: A snapshot to apply.
    public func snapshot<Item: Hashable & Sendable>(
        _ item: (Record) -> Item
    ) -> NSDiffableDataSourceSnapshot<SearchSectionHeader, Item> {
        var snapshot = NSDiffableDataSourceSnapshot<SearchSectionHeader, Item>()
        var seen = Set<Item>()
        for section in sections {
            let items = section.records.map(item).filter { seen.insert($0).inserted }
            guard !items.isEmpty else { continue }
            let header = SearchSectionHeader(id: section.id, title: section.title)
            snapshot.appendSections([header])
            snapshot.appendItems(items, toSection: header)
        }
        return snapshot
    }

    /// The sections of results, for a diffable data source whose items are the records themselves.
    public func snapshot() -> NSDiffableDataSourceSnapshot<SearchSectionHeader, Record>
    where Record: Hashable {
        snapshot { $0 }
    }
}
#endif
