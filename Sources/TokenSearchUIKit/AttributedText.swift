#if canImport(UIKit) && !os(tvOS) && !os(watchOS)
import TokenSearch
import UIKit

extension SearchSnippet {
    /// The snippet for a label, with `attributes`, such as a bold font, on its matches.
    public func attributedText(highlightedWith attributes: [NSAttributedString.Key: Any])
        -> NSAttributedString
    {
        attributed(text, in: highlights, with: attributes)
    }
}

extension SearchResults {
    /// A whole value for a label, with `attributes`, such as a bold font, where the query's text matches it.
    ///
    /// Name the value's field to leave out text that was not looked for there.
    public func attributedText(
        _ value: String, field: String? = nil, highlightedWith attributes: [NSAttributedString.Key: Any]
    ) -> NSAttributedString {
        attributed(value, in: highlights(in: value, field: field), with: attributes)
    }
}

private func attributed(
    _ text: String, in ranges: [Range<String.Index>], with attributes: [NSAttributedString.Key: Any]
) -> NSAttributedString {
    let result = NSMutableAttributedString(string: text)
    for range in ranges { result.addAttributes(attributes, range: NSRange(range, in: text)) }
    return result
}
#endif
