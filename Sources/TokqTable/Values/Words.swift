extension Bytes {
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
