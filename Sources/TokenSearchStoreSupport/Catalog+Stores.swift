import TokenSearch

extension Catalog {
    /// What a query matches, for those who cannot look at the data first.
    ///
    /// `#name` stands for that value in any field that has values to choose from, or else for itself as text.
    package func filter(_ query: SearchQuery, in environment: SearchEnvironment) throws -> CompiledFilter {
        try validate()
        guard !query.isRefused else { return .nothing }
        let term = query.term.mapLeaves { leaf in
            guard case .marker(let name) = leaf, preset(named: name) == nil else { return leaf }
            return .or(choiceFields.map { .field(fields[$0].printedName, [.plain(name)]) } + [leaf])
        }
        return FilterResolver(catalog: self, environment: environment).filter(term)
    }

    package func refusal(ofClosure preset: Int, by store: String) -> SearchError {
        SearchError(
            "The preset “\(presets[preset].name)” is a closure, which \(store) cannot run. Give it a query.")
    }

    /// Looks up what an app gave for each field by name.
    package func indexed<Value>(_ values: [String: Value]) throws -> [Int: Value] {
        try values.reduce(into: [:]) { indexed, entry in
            guard indexed.updateValue(entry.value, forKey: try requireField(entry.key)) == nil else {
                throw SearchError("The field “\(entry.key)” is given twice.")
            }
        }
    }
}
