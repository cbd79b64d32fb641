/// A named token that stands for a query or a closure, such as "On sale".
public struct SearchPreset<Record>: Sendable {
    package var info: PresetInfo
    package let test: (@Sendable (Record) -> Bool)?

    /// Creates a preset that stands for a query. It works on every back end.
    ///
    /// - Parameters:
    ///   - label: What suggestions show.
    ///   - query: What the preset means.
    ///   - name: The name after `is:`. The default is made from the label, so give one if that is translated.
    ///   - shortLabel: What the field shows. The default is the label.
    ///   - icon: An SF Symbol name.
    ///   - color: The token's colour.
    public init(
        _ label: String, query: String, name: String? = nil, shortLabel: String? = nil, icon: String? = nil,
        color: SearchColor? = nil
    ) {
        info = PresetInfo(label, name: name, shortLabel: shortLabel, icon: icon, color: color, query: query)
        test = nil
    }

    /// Creates a preset that stands for a closure. Only ``SearchIndex`` can run it.
    public init(
        _ label: String, name: String? = nil, shortLabel: String? = nil, icon: String? = nil,
        color: SearchColor? = nil, where test: @escaping @Sendable (Record) -> Bool
    ) {
        info = PresetInfo(label, name: name, shortLabel: shortLabel, icon: icon, color: color, query: nil)
        self.test = test
    }
}

/// A preset without its closure.
package struct PresetInfo: Sendable {
    package let name: String
    let label: String
    let shortLabel: String
    let icon: String?
    let color: SearchColor?
    /// Nil for a closure.
    package let query: String?
    /// The parsed query, once a schema has found it sound.
    package var term: Term?

    init(
        _ label: String, name: String?, shortLabel: String?, icon: String?, color: SearchColor?,
        query: String?
    ) {
        let words = label.folded.unicodeScalars.split { Words.isSeparator($0.value) }
        self.name = name ?? words.map { String($0) }.joined(separator: "-")
        self.shortLabel = shortLabel ?? label
        (self.label, self.icon, self.color, self.query) = (label, icon, color, query)
    }
}
