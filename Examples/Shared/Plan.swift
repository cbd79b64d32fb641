import TokenSearch

/// An entry in a Japanese diary. Two letters of a category make its token, and results come in sections.
public struct Plan: Identifiable, Hashable, Sendable {
    /// What a plan is for.
    public enum Category: String, SearchValue {
        /// One of the categories.
        case business, travel, shopping

        /// The category with a capital.
        public var searchLabel: String { rawValue.prefix(1).uppercased() + rawValue.dropFirst() }
        /// The category's symbol.
        public var searchIcon: String? {
            [.business: "briefcase", .travel: "airplane", .shopping: "cart"][self]
        }
        /// The category's colour.
        public var searchColor: SearchColor? {
            [.business: .blue, .travel: .green, .shopping: .orange][self]
        }
    }

    /// What is planned.
    public let title: String
    /// What it is for.
    public let category: Category
    /// The title, which is unique.
    public var id: String { title }

    /// Both fields match only at the start, so 会 finds 会議 and not 勉強会.
    public static let schema = SearchSchema<Plan>(fields: [
        .text("title", \.title).matching(.prefix), .category("category", \.category).matching(.prefix),
    ]).forgiving()

    /// The field's settings.
    public static let configuration = SearchConfiguration {
        $0.triggers = [.standard, .uniquePrefix]
        $0.sectionField = "category"
    }

    /// Plans in Japanese, some in kana to try an input method on.
    public static let samples: [Plan] = [
        ("会議", Category.business), ("商談", .business), ("プレゼン", .business), ("勉強会", .business),
        ("面接", .business),
        ("宿泊", .travel), ("日帰り", .travel), ("温泉", .travel), ("かいがい旅行", .travel),
        ("スーパー", .shopping), ("デパート", .shopping), ("本屋", .shopping), ("かいもの", .shopping),
    ].map(Plan.init)
}
