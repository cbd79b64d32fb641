extension Row {
    /// A JSON object whose members are a table's columns, in their order. Keys and values are JSON source.
    package init(id: Int, keys: [String], values: [String]) {
        let members = zip(keys, values).map { $0 + ":" + $1 }.joined(separator: ",")
        self.init(id: id, cells: values, positions: Array(values.indices), json: "{" + members + "}")
    }

    /// The rows as JSON Lines.
    package static func lines(_ rows: [Row]) -> [UInt8] {
        rows.flatMap { Array(($0.json ?? "").utf8) + [0x0A] }
    }
}
