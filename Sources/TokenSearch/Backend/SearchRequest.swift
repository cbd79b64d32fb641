/// All that a search asks of a back end in one round trip: a page of records, and counts.
///
/// Text is compared and ordered by its folded UTF-8 bytes throughout, and a value that folds to nothing
/// is no value.
public struct SearchRequest: Sendable {
    package enum Order: Equatable, Sendable {
        case source
        /// Groups of needles. A record ranks by the least, over all matches of a needle in one of its values,
        /// of (group, best place, field, bytes in the value). Records with no match come last.
        case relevance([[RankingTerm]])
        /// Tags sort by their least value. Records with no value come last in both directions.
        case field(Int, descending: Bool)
    }

    /// The records at `range` in the order, with ties in source order; and the total.
    package struct Page: Sendable {
        package var filter: CompiledFilter
        package var order: Order
        /// The upper bound may be `Int.max`.
        package var range: Range<Int>
    }

    /// The values of a category or tags field among the matching records, each with its number of records.
    ///
    /// With a pattern, only the values that match it. They are ordered by the pattern's best place in them,
    /// then by falling count, then by value.
    package struct Facet: Sendable {
        package var field: Int
        package var filter: CompiledFilter
        package var pattern: TextPattern?
        /// May be `Int.max`.
        package var limit: Int

        package init(field: Int, filter: CompiledFilter, pattern: TextPattern? = nil, limit: Int) {
            (self.field, self.filter, self.pattern, self.limit) = (field, filter, pattern, limit)
        }
    }

    /// The least and the greatest value of a number field among the matching records.
    package struct Extent: Sendable {
        package var field: Int
        package var filter: CompiledFilter
    }

    /// What `spelling` finds once it has considered each distinct value, in `fields`, of each matching record.
    package struct Respelling: Sendable {
        package var spelling: Spelling
        package var fields: [Int]
        package var filter: CompiledFilter
    }

    package var page: Page?
    package var counts: [CompiledFilter] = []
    package var facets: [Facet] = []
    package var extents: [Extent] = []
    package var respellings: [Respelling] = []

    package init() {}

    var isEmpty: Bool {
        page == nil && counts.isEmpty && facets.isEmpty && extents.isEmpty && respellings.isEmpty
    }
}

/// A back end's answer to a ``SearchRequest``.
public struct SearchResponse<Record: Sendable>: Sendable {
    package var records: [Record] = []
    package var aggregates = Aggregates()

    package init() {}
}

/// The part of a response that holds no records. Each array lines up with the request's.
package struct Aggregates: Equatable, Sendable {
    package struct ValueCount: Equatable, Sendable {
        /// The first spelling stored, among those that fold alike.
        package var value: String
        package var count: Int

        package init(value: String, count: Int) { (self.value, self.count) = (value, count) }
    }

    /// The number of records that match the page's filter.
    package var total = 0
    package var counts: [Int] = []
    package var facets: [[ValueCount]] = []
    package var extents: [ClosedRange<Double>?] = []
    package var respellings: [String?] = []
}

package typealias CompiledRequest = SearchRequest
