import Foundation
import TokenSearch

/// A feed for a database that keeps no log: the changes that notifications or the app report in this process.
package final class ReportedChanges: Sendable {
    private struct Batch {
        var touched: [RecordKey] = []
        var isEverything = false

        mutating func add(_ other: Batch) {
            touched += other.touched
            isEverything = isEverything || other.isEverything || touched.count > 100_000
            // Reports must not pile up while nobody searches.
            if isEverything { touched = [] }
        }
    }

    private struct State {
        var reported = Batch()
        var collected = Batch()
        /// Where `collected` starts.
        var position: FeedPosition?
    }

    private let state = Locked(State())
    /// Sent after each report.
    package let signal = SearchChangeSignal()

    package init() {}

    /// Reports records that were added, changed or removed, once that is saved.
    package func report(_ keys: [RecordKey]) {
        guard !keys.isEmpty else { return }
        state.withValue { $0.reported.add(Batch(touched: keys)) }
        signal.send()
    }

    package func reportEverything() {
        state.withValue { $0.reported.add(Batch(isEverything: true)) }
        signal.send()
    }

    /// Sets aside the reports so far for ``changes(since:start:)``. Call it before a snapshot starts.
    package func collect() {
        state.withValue { state in
            state.collected.add(state.reported)
            state.reported = Batch()
        }
    }

    /// The collected reports. `start` gives the position of the database when no reports lead to it.
    package func changes(since old: FeedPosition?, start: () -> FeedPosition = FeedPosition.unique)
        -> RecordChanges
    {
        state.withValue { state in
            let batch = state.collected
            var changes: RecordChanges
            if batch.isEverything {
                changes = RecordChanges(upTo: .unique(), areKnown: false)
            } else if let old, old == state.position {
                changes = RecordChanges(upTo: batch.touched.isEmpty ? old : .unique())
                changes.touched = batch.touched
            } else {
                let position = start()
                changes = RecordChanges(upTo: position, areKnown: position == old)
            }
            state.collected = Batch()
            state.position = changes.position
            return changes
        }
    }
}

extension FeedPosition {
    /// A position that equals no other.
    package static func unique() -> FeedPosition { FeedPosition(UUID().uuidString, isLasting: false) }
}
