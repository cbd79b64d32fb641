/// A field's contents and selection, and the edits that keep the two in step.
struct FieldState: Equatable, Sendable {
    var contents = Contents()
    /// Positions: one for each token, then the text's UTF-16 offsets. The head is the end that moves.
    private(set) var anchor = 0
    private(set) var head = 0

    var tokens: [SearchToken] { contents.tokens }
    var text: String { contents.text }
    var end: Int { tokens.count + text.length }

    var selection: Range<Int> { min(anchor, head)..<max(anchor, head) }
    var selectedTokens: Range<Int> { selection.clamped(to: 0..<tokens.count) }
    var selectedText: Range<Int> { offset(at: selection.lowerBound)..<offset(at: selection.upperBound) }
    /// The caret's offset in the text, or nil if there is a selection or the caret is among the tokens.
    var caret: Int? { anchor == head && head >= tokens.count ? head - tokens.count : nil }

    func offset(at position: Int) -> Int { max(position - tokens.count, 0) }

    func index(of id: SearchToken.ID) -> Int? { tokens.firstIndex { $0.id == id } }

    mutating func select(from anchor: Int, to head: Int) {
        func valid(_ position: Int) -> Int {
            position <= tokens.count
                ? max(position, 0) : tokens.count + text.validOffset(position - tokens.count)
        }
        (self.anchor, self.head) = (valid(anchor), valid(head))
    }

    mutating func select(_ range: Range<Int>) { select(from: range.lowerBound, to: range.upperBound) }

    mutating func setCaret(_ offset: Int) {
        let position = tokens.count + text.validOffset(offset)
        (anchor, head) = (position, position)
    }

    /// Replaces text, and leaves the caret after what was put in.
    mutating func replaceText(_ range: Range<Int>, with replacement: String) {
        contents.text = text.replacing(offsets: range, with: replacement)
        setCaret(range.lowerBound + replacement.length)
    }

    mutating func setText(_ text: String) { replaceText(0..<self.text.length, with: text) }

    /// Takes out the text that became a token, and the space that it leaves.
    mutating func removeWords(_ range: Range<Int>) {
        contents.text = text.replacing(offsets: range, with: "").closingGap(at: range.lowerBound)
        setCaret(range.lowerBound)
    }

    /// Sets the tokens, of which the first of each meaning stays. This ends the run of typing.
    mutating func setTokens(_ new: [SearchToken]) {
        var (canonicalQueries, ids) = (Set<String>(), Set<String>())
        let unique = new.filter { canonicalQueries.insert($0.canonicalQuery).inserted }.map { token in
            var token = token
            while !ids.insert(token.id).inserted { token.id += "'" }
            return token
        }
        guard unique != tokens else { return }
        // A token that is only changed, as by negating, stays selected.
        let keepsSelection = unique.map(\.id) == tokens.map(\.id)
        let (anchorOffset, headOffset) = (offset(at: anchor), offset(at: head))
        (contents.tokens, contents.run) = (unique, .init())
        if !keepsSelection { (anchor, head) = (unique.count + anchorOffset, unique.count + headOffset) }
    }

    mutating func insert(_ token: SearchToken, at index: Int? = nil) {
        guard !tokens.contains(where: { $0.canonicalQuery == token.canonicalQuery }) else { return }
        var (token, new) = (token, tokens)
        while self.index(of: token.id) != nil { token.id += "'" }
        new.insert(token, at: min(max(index ?? .max, 0), new.count))
        setTokens(new)
    }

    mutating func replaceToken(at index: Int, with token: SearchToken?) {
        var new = tokens
        if var token {
            (token.id, token.isPinned) = (new[index].id, new[index].isPinned || token.isPinned)
            // If another token has that meaning already, that one stays.
            new[index] = token
            if tokens.contains(where: { $0.canonicalQuery == token.canonicalQuery && $0.id != token.id }) {
                new.remove(at: index)
            }
        } else {
            new.remove(at: index)
        }
        setTokens(new)
    }

    // MARK: Moving

    /// The position one character or token away.
    func position(from position: Int, forward: Bool) -> Int {
        guard position - (forward ? 0 : 1) >= tokens.count else {
            return max(position + (forward ? 1 : -1), 0)
        }
        let (boundaries, offset) = (text.characterBoundaries, offset(at: position))
        return tokens.count
            + ((forward ? boundaries.first { $0 > offset } : boundaries.last { $0 < offset }) ?? offset)
    }

    /// The position one word or token away.
    func position(ofWordFrom position: Int, forward: Bool) -> Int {
        guard position - (forward ? 0 : 1) >= tokens.count else {
            return self.position(from: position, forward: forward)
        }
        let side = text[offsets: forward ? offset(at: position)..<text.length : 0..<offset(at: position)]
        let scalars = forward ? Array(side.unicodeScalars) : side.unicodeScalars.reversed()
        let beyond = scalars.drop(while: \.isSpace).drop { !$0.isSpace }.reduce(0) { $0 + $1.utf16.count }
        return forward ? end - beyond : tokens.count + beyond
    }

    mutating func move(_ motion: SearchAction.Motion, extending: Bool) {
        let forward = motion == .right || motion == .wordRight
        let isStep = motion != .start && motion != .end
        var target =
            switch motion {
            case .start: 0
            case .end: end
            case .left, .right: position(from: head, forward: forward)
            case .wordLeft, .wordRight: position(ofWordFrom: head, forward: forward)
            }
        if extending {
            // A selected token is the start of the selection, whichever way that grows.
            if isStep, selection.count == 1, !selectedTokens.isEmpty, target == anchor {
                return select(from: head, to: position(from: anchor, forward: forward))
            }
            return select(from: anchor, to: target)
        }
        if isStep, !selectedText.isEmpty {
            target = forward ? selection.upperBound : selection.lowerBound
        } else if isStep, !tokens.isEmpty {
            // Among the tokens, arrows go from token to token, so that there is always one to act on.
            let token = max(forward ? selection.upperBound : selection.lowerBound - 1, 0)
            if token < tokens.count { return select(from: token + 1, to: token) }
            if !selection.isEmpty { target = tokens.count }
        }
        select(from: target, to: target)
    }
}
