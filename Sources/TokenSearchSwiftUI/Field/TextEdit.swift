/// One stretch of a text replaced by another, which can be made again in a text that has changed since.
struct TextEdit {
    private typealias Scalars = [Unicode.Scalar]

    private let base: Scalars
    private let range: Range<Int>
    private let inserted: Scalars

    init(from old: String, to new: String) {
        let new = Scalars(new.unicodeScalars)
        base = Scalars(old.unicodeScalars)
        let (prefix, suffix) = Self.commonEnds(base, new)
        range = prefix..<base.count - suffix
        inserted = Scalars(new[prefix..<new.count - suffix])
    }

    /// The edited text, and the UTF-16 offset of the edit's end, which is where the caret must be.
    func applied(to text: String) -> (text: String, caret: Int) {
        let other = Scalars(text.unicodeScalars)
        let (prefix, suffix) = Self.commonEnds(base, other)
        // A place within what has gone moves to the end of what took its place.
        func moved(_ place: Int) -> Int {
            place <= prefix && place < base.count ? place : other.count - min(base.count - place, suffix)
        }
        let head = String(String.UnicodeScalarView(other[..<moved(range.lowerBound)] + inserted))
        return (head + String(String.UnicodeScalarView(other[moved(range.upperBound)...])), head.utf16.count)
    }

    private static func commonEnds(_ left: Scalars, _ right: Scalars) -> (prefix: Int, suffix: Int) {
        let prefix = zip(left, right).prefix { $0 == $1 }.count
        return (
            prefix, zip(left[prefix...].reversed(), right[prefix...].reversed()).prefix { $0 == $1 }.count
        )
    }
}
