#if canImport(UIKit) && !os(tvOS) && !os(watchOS)
import TokenSearch
import TokenSearchFieldSupport
import UIKit

/// What a field or a session holds, in the session's units.
struct FieldContents: Equatable {
    var text = ""
    /// Nil stands for a token that something other than a binding put into the field.
    var tokens: [SearchToken?] = []
    var marked: Range<Int>?
    /// Nil while a field is not being edited.
    var selection: Range<Int>?

    var caret: Int? { selection.map { $0.upperBound - tokens.count }.flatMap { $0 < 0 ? nil : $0 } }

    func holdsTheSame(as other: FieldContents) -> Bool { hasText(other.text) && tokens == other.tokens }

    /// Equal strings may differ in length, and so in their offsets.
    func hasText(_ other: String) -> Bool { text.utf16.elementsEqual(other.utf16) }
}

extension FieldSession {
    var fieldContents: FieldContents {
        FieldContents(text: text, tokens: tokens, marked: markedRange, selection: selection)
    }
}

extension UISearchToken {
    /// The token that this one shows, if a binding made it.
    public var searchToken: SearchToken? { representedObject as? SearchToken }
}

extension UISearchTextField {
    var fieldContents: FieldContents {
        FieldContents(
            text: text ?? "", tokens: tokens.map(\.searchToken),
            marked: markedTextRange.map { offsets(of: $0, from: 0) },
            selection: selectedTextRange.map { offsets(of: $0, from: tokens.count) })
    }

    func selectPositions(_ positions: Range<Int>) {
        guard let start = textPosition(positions.lowerBound), let end = textPosition(positions.upperBound)
        else { return }
        selectedTextRange = textRange(from: start, to: end)
    }

    /// The range as numbers, in which the text starts at `origin`.
    func offsets(of range: UITextRange, from origin: Int) -> Range<Int> {
        let start = max(origin + offset(from: textualRange.start, to: range.start), 0)
        return start..<max(origin + offset(from: textualRange.start, to: range.end), start)
    }

    private func textPosition(_ index: Int) -> UITextPosition? {
        index < tokens.count
            ? positionOfToken(at: index) : position(from: textualRange.start, offset: index - tokens.count)
    }
}
#endif
