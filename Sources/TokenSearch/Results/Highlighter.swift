/// Works out the patterns to highlight when they are first asked for, which many searches never do.
struct Highlighter: Sendable {
    private struct Field {
        var patterns: [TextPattern] = []
        var transliterates = false
    }

    private struct Known {
        var words: [TypedWord]?
        var fields: [String?: Field] = [:]
        /// The fields last asked for. Rows ask for the same few in turn, and comparing is quicker than hashing.
        var recent: [(name: String?, field: Field)] = []
    }

    private let known = Locked(Known())

    /// The matches in a value of one field, or of any if it is nil. `ranking` must be the same in every call.
    func ranges(
        in text: String, field name: String?, of ranking: @autoclosure () -> SearchFilter, _ catalog: Catalog
    ) -> [Range<
        String.Index
    >] {
        let field = known.withValue { known in
            for entry in known.recent where entry.name == name { return entry.field }
            let words = known.words ?? (try? FilterCompiler(catalog: catalog).words(in: ranking())) ?? []
            let field = known.fields[name] ?? Self.field(named: name, words: words, catalog)
            known.words = words
            known.fields[name] = field
            if known.recent.count < 8 { known.recent.append((name, field)) }
            return field
        }
        return text.ranges(matching: field.patterns, transliterating: field.transliterates)
    }

    private static func field(named name: String?, words: [TypedWord], _ catalog: Catalog) -> Field {
        let wanted = name.flatMap(catalog.field(named:))
        var field = Field()
        for word in words {
            for index in word.fields where name == nil || index == wanted {
                field.patterns += (word.patterns(in: catalog.fields[index]) + word.pieces.joined()).filter {
                    !field.patterns.contains($0)
                }
                field.transliterates = field.transliterates || catalog.fields[index].transliterates
            }
        }
        return field
    }
}
