import Testing
import TokenSearch
import TokenSearchTestSupport

@MainActor @Suite struct SessionLawTests {
    @Test(arguments: 1...6)
    func randomActionsWithReorderedAnswersKeepTheLaws(seed: Int) async {
        var random = Seeded(seed)
        let records = random.things(40)
        weak var dropped: SearchSession<Thing>?
        for _ in 0..<10 {
            let gate = Gate()
            let session = field(SlowBackend(records, gate: gate)) {
                $0.triggers = SearchTriggers(rawValue: random.oneIn(2) ? 63 : random.below(64))
                $0.mode = random.pick([.asYouType, .asYouType, .combined, .onSubmit])
                ($0.knownWords, $0.debounce, $0.initialTokens) = (
                    ["shed", "red shed"], random.pick([0, 0.2]), [SearchToken(query: "has:name")]
                )
                $0.environment.sleep = { _ in await gate.wait() }
            }
            dropped = session
            let start = session.tokens
            for _ in 0..<80 {
                if random.oneIn(60) { session.dismiss() } else { session.send(action(for: session, &random)) }
                await Task.yield()
                for _ in 0..<random.below(4) where gate.count > 0 { gate.release(random.below(gate.count)) }
                #expect(Set(session.tokens.map(\.id)).count == session.tokens.count)
                #expect(Set(session.tokens.map(\.query)).count == session.tokens.count)
                #expect(
                    session.selection.lowerBound >= 0
                        && session.selection.upperBound <= session.tokens.count + session.text.utf16.count)
            }
            for _ in 0..<2 { session.send(.pressedReturn) }
            gate.open()
            await session.settled()
            let fresh = SearchIndex(records, schema: Thing.schema).search(
                session.query.description, options: .init(environment: Thing.environment))
            #expect(session.results.records == fresh.records, "\(session.query)")

            let end = session.shown
            var steps = 0
            while session.canUndo {
                session.send(.undid)
                steps += 1
            }
            #expect(session.tokens == start && session.text == "")
            for _ in 0..<steps { session.send(.redid) }
            #expect(session.shown == end)
        }
        #expect(dropped == nil)
    }

    private func action(for session: SearchSession<Thing>, _ random: inout Seeded) -> SearchAction {
        let id = session.tokens.isEmpty ? "" : random.pick(session.tokens).id
        let token = SearchToken(
            query: random.pick(["tags:red", "owner:Acme", "-tags:red", "is:rising", "shed OR roof"]))
        let (place, length) = (random.below(12) - 2, random.below(4))
        switch random.below(12) {
        case 0...2:
            return .typed(
                random.pick([random.term() + " ", "sh", "ed", " ", ",", " OR ", "😀", "(", "\"", "#", "ri"]))
        case 3:
            return session.offered.isEmpty
                ? .pasted(random.query()) : .pickedSuggestion(random.pick(session.offered))
        case 4:
            return session.results.waysOut.first.map(SearchAction.pickedWayOut)
                ?? .pasted(session.copy()?.json ?? "a, b")
        case 5: return .moved(random.pick([.left, .left, .right, .start, .end]), extending: random.oneIn(2))
        case 6:
            return .changed(
                text: session.text.dropLast(length) + "か😀 ", caret: random.oneIn(2) ? place : nil,
                marked: random.oneIn(2) ? place..<place + length : nil)
        case 7, 8:
            return random.pick([
                .pressedBackspace, .pressedBackspace, .pressedDelete, .pressedDeleteWord, .pressedReturn,
                .cut, .undid, .redid,
            ])
        case 9:
            return random.pick([
                .selected(place..<place + length), .changed(tokens: session.tokens.dropFirst() + [token]),
                .pressedDeleteToStart, .cleared, .enteredQuery(random.query()),
            ])
        default:
            return random.pick([
                .toggledToken(token), .negatedToken(id), .openedToken(id), .insertedToken(token, at: place),
                .removedToken(id),
                .replacedToken(id, with: token), .movedToken(id, to: place),
                .pinnedToken(id, random.oneIn(2)),
            ])
        }
    }
}
