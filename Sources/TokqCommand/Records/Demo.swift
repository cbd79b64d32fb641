/// Records that are built into tokq.
enum Demo: String, CaseIterable, Sendable {
    case cities, movies, meals, recipes, files, plans, mail
}
