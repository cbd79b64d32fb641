import Foundation

/// One for each token, then the text's UTF-16 offsets.
public struct UITextPosition {
    let index: Int
}

@MainActor
public final class UITextRange {
    static let unimplemented = UITextRange(0..<0)

    let positions: Range<Int>

    init(_ positions: Range<Int>) { self.positions = positions }

    public var start: UITextPosition { UITextPosition(index: positions.lowerBound) }
    public var end: UITextPosition { UITextPosition(index: positions.upperBound) }
}

@MainActor
public final class UISearchToken {
    public var representedObject: Any?
    /// What the token draws, which UIKit does not give back.
    public let drawn: (icon: UIImage?, text: String)

    public init(icon: UIImage?, text: String) { drawn = (icon, text) }
}

public enum UITextTrait { case `default`, none, no }

open class UITextField: UIControl, UITextPasteConfigurationSupporting {
    public var text: String?
    public weak var delegate: (any UITextFieldDelegate)?
    public weak var pasteDelegate: (any UITextPasteDelegate)?
    public var pasteConfiguration: UIPasteConfiguration?
    public var placeholder: String?
    public var textColor: UIColor?
    public var font: UIFont?
    public var inputAccessoryView: UIView?
    public var autocapitalizationType = UITextTrait.default
    public var autocorrectionType = UITextTrait.default
    public var smartQuotesType = UITextTrait.default
    public var smartDashesType = UITextTrait.default
    public var enablesReturnKeyAutomatically = true
    public let undoManager: UndoManager? = UndoManager()
}

/// The part that an app calls. What a user does is in `User.swift`.
public final class UISearchTextField: UITextField {
    struct State {
        var units: [UInt16] = []
        var tokens: [UISearchToken] = []
        var selection = 0..<0
        /// Offsets into the text.
        var marked: Range<Int>?

        var end: Int { tokens.count + units.count }
    }

    var state = State()
    weak var bar: UISearchBar?

    public var tokenBackgroundColor: UIColor?
    public var allowsDeletingTokens = true
    public var allowsCopyingTokens = true
    public internal(set) var isFirstResponder = false
    /// How often code has set the text, the tokens or the selection. Not in UIKit.
    public private(set) var writes = 0
    /// What code did that would break a composition or raise an exception. Not in UIKit.
    public private(set) var misuses: [String] = []

    public var searchSuggestions: [any UISearchSuggestion]? {
        didSet {
            if searchSuggestions != nil, bar?.controller != nil {
                misuses.append("set a controller's suggestions")
            }
        }
    }

    /// Setting it moves the caret to the end.
    public override var text: String? {
        get { String(decoding: state.units, as: UTF16.self) }
        set { write { $0.units = Array((newValue ?? "").utf16) } }
    }

    /// Setting them moves the caret to the end.
    public var tokens: [UISearchToken] {
        get { state.tokens }
        set { write { $0.tokens = newValue } }
    }

    public var selectedTextRange: UITextRange? {
        get { isFirstResponder ? UITextRange(state.selection) : nil }
        set { write(selecting: newValue?.positions) { _ in } }
    }

    public var markedTextRange: UITextRange? {
        state.marked.map { UITextRange(tokens.count + $0.lowerBound..<tokens.count + $0.upperBound) }
    }

    public var textualRange: UITextRange { UITextRange(tokens.count..<state.end) }

    public func offset(from: UITextPosition, to: UITextPosition) -> Int { to.index - from.index }

    public func position(from: UITextPosition, offset: Int) -> UITextPosition? {
        (0...state.end).contains(from.index + offset) ? UITextPosition(index: from.index + offset) : nil
    }

    public func positionOfToken(at index: Int) -> UITextPosition { UITextPosition(index: index) }

    public func textRange(from: UITextPosition, to: UITextPosition) -> UITextRange? {
        UITextRange(from.index..<to.index)
    }

    /// It never removes a token.
    public func replace(_ range: UITextRange, withText text: String) {
        edit { $0.replace(range.positions, with: text, deletingTokens: false) }
    }

    public func unmarkText() {
        state.marked = nil
        sendEditEvents()
    }

    @discardableResult
    public override func becomeFirstResponder() -> Bool {
        guard !isFirstResponder else { return true }
        guard bar?.isCollapsed != true else { return false }
        bar?.controller?.isActive = true
        isFirstResponder = true
        sendActions(for: .editingDidBegin)
        if let bar { bar.delegate?.searchBarTextDidBeginEditing(bar) }
        return true
    }

    @discardableResult
    public override func resignFirstResponder() -> Bool {
        guard isFirstResponder else { return true }
        if state.marked != nil { unmarkText() }
        isFirstResponder = false
        sendActions(for: .editingDidEnd)
        return true
    }

    /// A change from code sends no `editingChanged`, but the delegate and the updater hear of it.
    private func write(selecting selection: Range<Int>? = nil, _ change: (inout State) -> Void) {
        if state.marked != nil { misuses.append("wrote while text was marked") }
        writes += 1
        change(&state)
        state.selection = selection ?? state.end..<state.end
        state.marked = nil
        delegate?.textFieldDidChangeSelection(self)
        bar?.controller?.update()
    }

    /// A change by the user, which the system's Undo takes back.
    func edit(_ change: (inout State) -> Void) {
        let before = state
        change(&state)
        if before.marked == nil {
            undoManager?.registerUndo(withTarget: self) { $0.edit { $0 = before } }
        }
        sendEditEvents()
    }

    private func sendEditEvents() {
        delegate?.textFieldDidChangeSelection(self)
        sendActions(for: .editingChanged)
        if let bar { bar.delegate?.searchBar(bar, textDidChange: text ?? "") }
        bar?.controller?.update()
    }
}

extension UISearchTextField.State {
    mutating func replace(_ positions: Range<Int>, with text: String, deletingTokens: Bool) {
        let offsets =
            max(positions.lowerBound - tokens.count, 0)..<max(positions.upperBound - tokens.count, 0)
        if deletingTokens { tokens.removeSubrange(positions.clamped(to: tokens.indices)) }
        units.replaceSubrange(offsets, with: text.utf16)
        let caret = tokens.count + offsets.lowerBound + text.utf16.count
        selection = caret..<caret
        marked = nil
    }

    /// What the next key replaces.
    var target: Range<Int> {
        marked.map { tokens.count + $0.lowerBound..<tokens.count + $0.upperBound } ?? selection
    }
}
