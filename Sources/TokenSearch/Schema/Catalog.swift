/// The names in a schema and what they stand for. Fields and presets go by their index from here on.
package final class Catalog: Sendable {
    private struct Derivation: Hashable {
        var type: ObjectIdentifier
        var owner: ObjectIdentifier
    }

    package let fields: [FieldInfo]
    package let presets: [PresetInfo]
    package let settings: SchemaSettings
    let vocabulary: Vocabulary
    /// The fields that free text searches, unless a scope says otherwise.
    package let searchedFields: [Int]
    package let searchedNames: [String]
    package let searchedNumberFields: [Int]
    package let choiceFields: [Int]
    let hasEntities: Bool
    /// For the letters of each of the app's synonyms, those of the others in its groups.
    let synonymsByLetters: [[UInt8]: [[UInt8]]]
    private let derivedValues = Cache<Derivation, any Sendable>()
    private let fieldsByKey: [String: Int]
    private let presetsByKey: [String: Int]
    private let faults: [String]

    package var isForgiving: Bool { settings.isForgiving }
    package var synonyms: [[String]] { settings.synonyms }

    convenience init(fields: [FieldInfo], presets: [PresetInfo], settings: SchemaSettings) {
        var fields = fields
        for index in fields.indices { fields[index].isForgiving = settings.isForgiving }
        // A preset may use those before it, so each is read with a catalog of these. That rules out cycles.
        var sound: [PresetInfo] = []
        var faults: [String] = []
        for var preset in presets {
            if let text = preset.query {
                let earlier = Catalog(fields: fields, presets: sound, settings: settings, faults: [])
                let query = earlier.parse(text, in: .current)
                var problems = query.warnings.filter { !$0.isAdvice }.map(\.message)
                if query.isEmpty { problems.append("It has no terms.") }
                if !query.isEmpty, earlier.hasBlankValue(text) { problems.append("A field has no value.") }
                if query.term.leaves.contains(where: { if case .marker = $0 { true } else { false } }) {
                    problems.append("Name the field in place of “#”.")
                }
                faults += problems.map {
                    "The query “\(text)” of the preset “\(preset.label)” is faulty. \($0)"
                }
                preset.term = problems.isEmpty ? query.term : nil
            }
            sound.append(preset)
        }
        self.init(fields: fields, presets: sound, settings: settings, faults: faults)
    }

    private init(fields: [FieldInfo], presets: [PresetInfo], settings: SchemaSettings, faults: [String]) {
        var faults = faults
        func register(_ name: String, of kind: String, _ index: Int, in table: inout [String: Int]) {
            let key = Vocabulary.key(name)
            if key.isEmpty { faults.append("The \(kind) at index \(index) has no name.") }
            if let other = table.updateValue(index, forKey: key), other != index {
                faults.append("The \(kind)s at index \(other) and \(index) are both named “\(name)”.")
            }
        }
        var vocabulary = Vocabulary()
        var fieldsByKey: [String: Int] = [:]
        var presetsByKey: [String: Int] = [:]
        for (index, field) in fields.enumerated() {
            for name in [field.name] + field.aliases {
                register(name, of: "field", index, in: &fieldsByKey)
                vocabulary.add(name, for: .init(name: field.printedName, syntax: field.syntax))
            }
            if Set(field.choices.map(\.foldedValue) + [[]]).count <= field.choices.count {
                faults.append("The field “\(field.name)” has a value that is blank or repeated.")
            }
        }
        for (index, preset) in presets.enumerated() {
            register(preset.name, of: "preset", index, in: &presetsByKey)
            if vocabulary[preset.name]?.syntax == .flag {
                faults.append("A preset and a flag are both named “\(preset.name)”.")
            }
        }
        // A label can be typed as a name, unless it already means something else.
        for field in fields {
            let key = Vocabulary.key(field.label)
            let isTaken =
                vocabulary.fields[key] != nil || presetsByKey[key] != nil
                || key.isEmpty || Lexer.keywords.contains(key)
            if !isTaken {
                vocabulary.add(field.label, for: .init(name: field.printedName, syntax: field.syntax))
            }
        }
        if let name = settings.rank?.field,
            fieldsByKey[Vocabulary.key(name)].map({ fields[$0].kind.holdsText }) != false
        {
            faults.append("It ranks by “\(name)”, which is no number, date or flag field.")
        }
        for field in fields where field.pathSeparator == "" {
            faults.append(
                "“\(field.name)” cannot be a hierarchy, which needs a category or tags of text, and a separator."
            )
        }
        for field in fields where field.weight.map({ $0 > 0 && $0.isFinite }) == false {
            faults.append("The weight of “\(field.name)” is not a positive number.")
        }
        for name in settings.alternatives.joined() where fieldsByKey[Vocabulary.key(name)] == nil {
            faults.append("The alternative “\(name)” is no field.")
        }
        self.settings = settings
        hasEntities = fields.contains(where: \.isEntity)
        synonymsByLetters = settings.synonymsByLetters
        searchedNumberFields = fields.indices.filter {
            fields[$0].kind == .number && fields[$0].matchesNumbers && !fields[$0].isLocation
        }
        vocabulary.keepsQuotes = settings.isForgiving
        self.fields = fields
        self.presets = presets
        self.vocabulary = vocabulary
        self.faults = faults
        self.fieldsByKey = fieldsByKey
        self.presetsByKey = presetsByKey
        searchedFields = fields.indices.filter { fields[$0].isSearched }
        searchedNames = searchedFields.map { fields[$0].name }
        choiceFields = fields.indices.filter { fields[$0].kind.isChoice }
    }

    /// What a later layer works out from the schema and `owner`, which it has to hold on to. It is made once.
    func derived<Value: Sendable>(_ type: Value.Type, for owner: AnyObject, make: () -> Value) -> Value {
        derivedValues.value(
            for: Derivation(type: ObjectIdentifier(type), owner: ObjectIdentifier(owner)), make: make)
            as? Value
            ?? make()
    }

    package func validate() throws {
        if !faults.isEmpty {
            throw SearchError("The schema is faulty. " + faults.joined(separator: " "), code: .invalidSchema)
        }
    }

    package func field(named name: String) -> Int? { fieldsByKey[name] ?? fieldsByKey[Vocabulary.key(name)] }

    package func preset(named name: String) -> Int? {
        presets.isEmpty ? nil : presetsByKey[Vocabulary.key(name)]
    }

    /// The field that a setting names, or an error that lists those there are.
    package func requireField(_ name: String) throws -> Int {
        if let index = field(named: name) { return index }
        let hint =
            vocabulary.nearest(to: name).map { "Did you mean “\($0)”?" }
            ?? "The fields are \(fields.prefix(20).map(\.name).joined(separator: ", "))."
        throw SearchError("There is no field “\(name)”. \(hint)", code: .unknownField)
    }

    /// The fields that are named for free text to search, in the schema's order.
    package func requireTextFields(_ names: [String]) throws -> [Int] {
        let indexes = try Set(names.map(requireField)).sorted()
        for field in indexes.map({ fields[$0] }) where !field.kind.holdsText {
            throw SearchError(
                "Text cannot search the \(field.kind) field “\(field.name)”.", code: .invalidArgument)
        }
        return indexes
    }

    /// The term for a preset. A field named `is` takes that keyword, which leaves the marker.
    func term(forPreset index: Int) -> Term {
        fieldsByKey["is"] == nil ? .preset(presets[index].name) : .marker(presets[index].name)
    }
}
