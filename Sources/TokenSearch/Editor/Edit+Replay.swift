// Text that arrives at once, entered as if it were typed key by key.
//
// Each trigger reads the whole field. Two shortcuts keep a long paste from taking quadratic time: plain words
// that follow each other are not looked at, and the earlier tokens of a long list are set aside.

extension Edit {
    static let separators: Set<Unicode.Scalar> = [",", "，", "、"]

    /// Returns whether a separator did its work.
    @discardableResult
    mutating func replay(_ text: String) -> Bool {
        var pending = ""
        var word = ""
        var plainWords: [String] = []
        var aside = TokensAside()
        var hadSeparator = false
        // Text that is refused as too long makes no tokens, and goes in at once.
        let isRefused = text.utf8.count > 64 && lexemes(of: text) == nil
        var tries = isRefused ? 0 : 4 * Parser.maximumTerms

        for scalar in text.unicodeScalars {
            let scalar = scalar.properties.generalCategory == .control ? " " : scalar
            pending.unicodeScalars.append(scalar)
            guard tries > 0 else { continue }
            let isSeparator = rules.triggers.contains(.separator) && Self.separators.contains(scalar)
            guard scalar.isSpace || isSeparator else {
                word.unicodeScalars.append(scalar)
                continue
            }
            tries -= 1
            defer { word = "" }
            let lexemes = lexemes(of: word) ?? []
            if !isSeparator, isPlain(word, lexemes) {
                plainWords.append(word)
                if triggersNothing(plainWords) { continue }
            } else if isSeparator || !word.isEmpty {
                plainWords = []
            } else if triggersNothing(plainWords) {
                continue
            }

            // An operator reaches back over the whole run, and the limit on terms counts every token.
            if lexemes.contains(where: \.isOperator) || !aside.hasRoom(beside: state, for: pending) {
                aside.putBack(into: &state)
            }
            state.replaceText(state.selectedText, with: pending)
            pending = ""
            let typed = state.text
            hadSeparator = runTrigger(isSeparator: isSeparator) || hadSeparator
            if state.text.utf8.count != typed.utf8.count {
                plainWords = []
                aside.takeEarlierTokens(from: &state)
            } else if tries.isMultiple(of: 16), parsed(caret: 0) == nil {
                // The field as a whole is refused now.
                tries = 0
            }
        }
        aside.putBack(into: &state)
        state.replaceText(state.selectedText, with: pending)
        return hadSeparator
    }

    /// Runs the trigger for the space or separator before the caret. Returns whether a separator did its work.
    private mutating func runTrigger(isSeparator: Bool) -> Bool {
        if isSeparator { return tokenizeWords(gap: 1) }
        if state.text.unicodeScalars.allSatisfy(\.isSpace), !state.tokens.isEmpty {
            // The space after a comma, or after a token that made itself, starts nothing.
            state.setText("")
        } else if !(rules.triggers.contains(.term) && tokenizeTerm(gap: 1)) {
            tokenizeKnownWord(gap: 1)
        }
        return false
    }

    private func lexemes(of text: String) -> [Lexeme]? { try? maker.catalog.lex(text, in: maker.environment) }

    /// Whether a word is free text wherever it stands: it is no term, and closes no quote or bracket.
    private func isPlain(_ word: String, _ lexemes: [Lexeme]) -> Bool {
        let closesNothing = !word.unicodeScalars.contains { Lexer.isQuote($0) || $0 == ")" || $0 == "\\" }
        return lexemes.count == 1 && lexemes[0].isBareWord && closesNothing
    }

    /// If plain words made no token, one more makes none either, unless it ends a known word.
    private func triggersNothing(_ plainWords: [String]) -> Bool {
        let longest = rules.triggers.contains(.knownWord) ? rules.knownWords.longest : 0
        // The first of them may be the end of a word that was in the field before.
        guard plainWords.count > longest + 2 else { return false }
        return (0..<longest).allSatisfy {
            rules.knownWords[plainWords.suffix($0 + 1).joined(separator: " ")] == nil
        }
    }
}

/// Tokens that are kept out of a field's state while a long list is entered.
private struct TokensAside {
    /// A known phrase can take back the last token, so some stay in the field.
    private static let keptInField = 8

    private var tokens: [SearchToken] = []
    private var queries: Set<String> = []
    private var termCount = 0
    /// How many of `tokens` belong to the run.
    private var runCount = 0

    /// Call after each new token.
    mutating func takeEarlierTokens(from state: inout FieldState) {
        var run = state.contents.run
        var kept = state.tokens
        if let last = kept.last, queries.contains(last.canonicalQuery) {
            kept.removeLast()
            run.count -= 1
        }
        // With text left, or an open alternative, what follows may still join the earlier tokens.
        let count = state.text.isEmpty && !run.isOpen ? max(kept.count - Self.keptInField, 0) : 0
        let inRun = max(run.count - (kept.count - count), 0)
        runCount += inRun
        run.count -= inRun
        for token in kept.prefix(count) {
            tokens.append(token)
            queries.insert(token.canonicalQuery)
            termCount += token.term.leaves.count
        }
        state.setTokens(Array(kept.dropFirst(count)))
        state.contents.run = run
    }

    /// Whether the field is sure to stay within the limit on terms. Each term takes at least a byte.
    func hasRoom(beside state: FieldState, for text: String) -> Bool {
        guard !tokens.isEmpty else { return true }
        let inField = state.tokens.reduce(0) { $0 + $1.term.leaves.count }
        return termCount + inField + state.text.utf8.count + text.utf8.count <= Parser.maximumTerms
    }

    mutating func putBack(into state: inout FieldState) {
        guard !tokens.isEmpty else { return }
        var run = state.contents.run
        run.count += runCount
        state.setTokens(tokens + state.tokens)
        state.contents.run = run
        self = TokensAside()
    }
}
