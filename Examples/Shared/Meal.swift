import TokenSearch

/// A dish to order. Presets filter it, and known words or a comma turn text into tokens.
public struct Meal: Identifiable, Hashable, Sendable {
    /// The name of the dish.
    public let name: String
    /// The stars that reviews gave it, from 1 to 5.
    public let rating: Double
    /// Offers and options.
    public let tags: [String]
    /// The name, which is unique.
    public var id: String { name }

    /// The searchable fields and the presets.
    public static let schema = SearchSchema<Meal>(
        fields: [.text("name", \.name), .number("rating", \.rating), .tags("tags", \.tags).searched(false)],
        presets: [
            .init(
                "4+ star review", query: "rating:>=4", shortLabel: "4+ stars", icon: "star.fill",
                color: .yellow),
            .init("On sale", query: "tags:sale", shortLabel: "Sale", icon: "tag.fill", color: .red),
            .init("To go", query: "tags:takeaway", shortLabel: "To go", icon: "bag.fill", color: .green),
            .init("Coupon", query: "tags:coupon", shortLabel: "Coupon", icon: "ticket.fill", color: .blue),
        ]
    ).forgiving()

    /// The field's settings.
    public static let configuration = SearchConfiguration {
        $0.triggers = [.standard, .knownWord, .separator]
        $0.suggestions.kinds = [.preset, .completion]
        $0.loadKnownWords = { knownWords }
    }

    /// What a server would send.
    static let knownWords = [
        "Muffin", "Noodles", "Beef", "Chicken", "Falafel", "Pita", "Salad", "Soup", "Tofu", "Rice",
        "Fried Rice",
        "Ice", "Ice Cream",
    ]

    /// Dishes that each preset and known word finds some of.
    public static let samples: [Meal] = [
        ("Spicy Beef Noodles", 4.6, ["sale", "takeaway"]), ("Beef Burger", 4.1, ["takeaway", "coupon"]),
        ("Spicy Chicken Wings", 3.8, ["sale"]), ("Blueberry Muffin", 4.4, ["takeaway"]),
        ("Falafel Pita", 4.7, ["sale", "takeaway", "coupon"]), ("Chicken Noodles", 3.9, ["takeaway"]),
        ("Spicy Noodles", 4.2, ["coupon"]), ("Beef Stew", 3.5, []), ("Capital Chicken", 4.0, ["sale"]),
        ("Chocolate Muffin", 3.2, ["sale", "coupon"]), ("Falafel Salad", 4.3, []),
        ("Spicy Tofu Soup", 4.5, ["takeaway"]), ("Beef Fried Rice", 3.7, ["sale", "takeaway"]),
        ("Mango Ice Cream", 4.8, ["coupon"]), ("Spicy Beef Tacos", 3.6, ["takeaway"]),
        ("Crème Brûlée", 4.9, []),
    ].map(Meal.init)
}
