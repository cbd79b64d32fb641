#if canImport(SwiftUI)
import SwiftUI
import TokenSearch
import TokenSearchFieldSupport

/// A list of a model's results that loads more as it is scrolled.
///
/// It has a ``SearchCorrectionRow``, the configuration's sections, a ``SearchMoreRow`` and a
/// ``SearchEmptyView``. For a selection or a layout of your own, put the same parts in a `List`.
public struct SearchList<Record: Identifiable & Sendable, Row: View>: View {
    @ObservedObject private var model: SearchModel<Record>
    private let row: (Record) -> Row

    /// Creates the list, with a view for each record.
    public init(_ model: SearchModel<Record>, @ViewBuilder row: @escaping (Record) -> Row) {
        self.model = model
        self.row = row
    }

    /// A `List`, which takes modifiers such as `listStyle` and `refreshable`.
    public var body: some View {
        List {
            SearchCorrectionRow(model)
            ForEach(model.sections) { section in
                if section.title.isEmpty {
                    ForEach(section.records, content: row)
                } else {
                    Section {
                        ForEach(section.records, content: row)
                        SearchMoreRow(model, section: section)
                    } header: {
                        Text(section.titleWithTotal)
                    }
                }
            }
            SearchMoreRow(model)
        }
        .overlay { SearchEmptyView(model) }
    }
}
#endif
