extension Bytes {
    /// What a trimmed cell of delimited text stands for.
    ///
    /// Databases write `\N` for no value. `="007"` keeps a spreadsheet from dropping the zeros.
    @inline(__always)
    var unwrapped: Bytes {
        if self[0] == .backslash, count == 2, self[1] == UInt8(ascii: "N") { return part(to: 0) }
        guard has("=\""), count > 2, offset(ofAny: .quote, .quote, .quote, from: 2) == count - 1 else {
            return self
        }
        return part(from: 2, to: count - 1).trimmed
    }

    /// Where the item of a list ends that starts at `start`.
    func listItemEnd(from start: Int) -> Int { offset(ofAny: .bar, .semicolon, .comma, from: start) }

    /// Splits a list such as `Comedy, Music`.
    func forEachListItem(_ body: (Bytes) -> Void) {
        var start = 0
        while start < count {
            let end = listItemEnd(from: start)
            let item = part(from: start, to: end).trimmed
            if !item.isEmpty { body(item) }
            start = end + 1
        }
    }

    /// The flag that this cell spells beyond doubt.
    var flag: Bool? {
        if spells("true") || spells("yes") { return true }
        return spells("false") || spells("no") ? false : nil
    }

    /// The flag that this cell spells in a column that is known to hold flags.
    var lenientFlag: Bool? {
        if spells("1") || spells("y") || spells("t") || spells("x") || spells("on") { return true }
        return spells("0") || spells("n") || spells("f") || spells("off") ? false : flag
    }

    /// Whether this is what people and programs write in place of a missing number or date.
    var isPlaceholder: Bool {
        guard count <= 8 else { return has("0000-00-00") }
        // Spreadsheet errors: #N/A, #DIV/0!, #NAME?
        if has("#") { return spells("#n/a") || has("!", at: count - 1) || has("?", at: count - 1) }
        return spells("n/a") || spells("na") || spells("n.a.") || spells("nan") || spells("nat")
            || spells("null") || spells("none") || spells("nil") || spells("\\n") || spells("?")
            || spells("-") || spells("--") || spells("–") || spells("—") || spells(".")
    }
}
