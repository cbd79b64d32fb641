import TokenSearch

/// A recipe. Scopes choose the fields that text searches, and the search waits for Return.
public struct Recipe: Identifiable, Hashable, Sendable {
    /// How hard a recipe is.
    public enum Difficulty: String, SearchValue {
        /// One of the levels.
        case easy, medium, hard

        /// The level with a capital.
        public var searchLabel: String { rawValue.prefix(1).uppercased() + rawValue.dropFirst() }
    }

    /// The name of the dish.
    public let name: String
    /// Where it is from.
    public let cuisine: String
    /// How hard it is.
    public let difficulty: Difficulty
    /// What goes in.
    public let ingredients: [String]
    /// The name, which is unique.
    public var id: String { name }

    /// Every field but the name is offered as tokens.
    public static let schema = SearchSchema<Recipe>(fields: [
        .text("name", \.name),
        .category("cuisine", \.cuisine, icon: "globe", color: .orange),
        .category("difficulty", \.difficulty, icon: "gauge", color: .teal).searched(false),
        .tags("ingredient", \.ingredients, icon: "leaf", color: .green),
    ]).forgiving()

    /// The field's settings. An app adds a store for the recents.
    public static let configuration = SearchConfiguration {
        $0.mode = .combined
        $0.scopes = [
            .init("All"), .init("Recipes", fields: ["name"]), .init("Ingredients", fields: ["ingredient"]),
        ]
    }

    /// Recipes of several cuisines that share ingredients.
    public static let samples: [Recipe] = [
        ("Tomato Soup", "French", Difficulty.easy, ["tomato", "onion", "cream"]),
        ("Margherita Pizza", "Italian", .medium, ["flour", "tomato", "mozzarella", "basil"]),
        ("Spaghetti Carbonara", "Italian", .easy, ["pasta", "egg", "pecorino", "guanciale"]),
        ("Mushroom Risotto", "Italian", .medium, ["rice", "mushroom", "onion", "parmesan"]),
        ("Lasagne", "Italian", .hard, ["pasta", "beef", "tomato", "milk"]),
        ("Onion Soup", "French", .medium, ["onion", "bread", "gruyère"]),
        ("Cheese Soufflé", "French", .hard, ["egg", "milk", "gruyère", "flour"]),
        ("Miso Soup", "Japanese", .easy, ["miso", "tofu", "seaweed"]),
        ("Chicken Katsu Curry", "Japanese", .medium, ["chicken", "rice", "onion", "carrot"]),
        ("Egg Fried Rice", "Chinese", .easy, ["rice", "egg", "spring onion"]),
        ("Mapo Tofu", "Chinese", .medium, ["tofu", "pork", "chilli"]),
        ("Guacamole", "Mexican", .easy, ["avocado", "lime", "onion", "tomato"]),
        ("Mole Poblano", "Mexican", .hard, ["chicken", "chilli", "chocolate"]),
        ("Chana Masala", "Indian", .easy, ["chickpeas", "tomato", "onion", "ginger"]),
        ("Chicken Biryani", "Indian", .hard, ["chicken", "rice", "yoghurt", "saffron"]),
    ].map(Recipe.init)
}
