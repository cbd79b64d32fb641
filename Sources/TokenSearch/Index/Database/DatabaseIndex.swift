import Foundation

/// Searches the records of a database through an index of their keys.
///
/// Before each answer it brings the index up to date, within the snapshot that the page is read from. The
/// index comes from its saved file if that still fits, and otherwise from a scan.
package final class DatabaseIndex<Database: RecordDatabase>: @unchecked Sendable {
    package typealias Model = Database.Model

    private let schema: SearchSchema<Model>
    private let saved: SavedIndex?
    private let tuning: Tuning
    /// Databases block their thread, so the work stays off Swift's shared pool.
    private let queue = DispatchQueue(label: "TokenSearch.DatabaseIndex", qos: .userInitiated)
    private let savingQueue = DispatchQueue(label: "TokenSearch.DatabaseIndex.saving", qos: .utility)
    /// The index that waits on `savingQueue`. A newer one takes its place.
    private let unsaved = Locked<KeyIndex?>(nil)
    private let lastCount = Locked(0)

    // Used only on `queue`.
    private let database: Database
    private var index: KeyIndex?
    private var unsavedChanges = 0

    /// Reads nothing yet. The database must not be used by anything else from here on.
    package init(
        _ database: Database, schema: SearchSchema<Model>, saved: SavedIndex?, tuning: Tuning = Tuning()
    ) {
        self.database = database
        self.schema = schema
        self.saved = saved
        self.tuning = tuning
    }

    /// The number of records that the last search saw.
    package var count: Int { lastCount.withValue { $0 } }

    /// Answers a request. `record` turns each model of the page into a value that may leave the queue.
    package func answer<Record>(
        _ request: SearchRequest, record: @escaping @Sendable (Model) throws -> Record
    ) async throws -> SearchResponse<Record> {
        let request = try request.compiled(for: schema.catalog)
        return try await perform { [self] database in
            try database.withSnapshot {
                let (keys, aggregates) = try answerFromSoundIndex(request)
                var response = SearchResponse<Record>()
                response.aggregates = aggregates
                try database.fetch(keys) { response.records.append(try record($1)) }
                return response
            }
        }
    }

    /// Opens or fills the index now, so that the first search need not.
    package func prepare() async throws {
        try await perform { [self] database in _ = try database.withSnapshot(currentIndex) }
    }

    /// Runs `body` in turn with the searches.
    ///
    /// Cancelling skips work that has not begun. A fill goes on, or fast typing would never see its end.
    package func perform<Value: Sendable>(
        _ body: @escaping @Sendable (Database) throws -> Value
    ) async throws -> Value {
        let isCancelled = Locked(false)
        return try await withTaskCancellationHandler {
            try await withCheckedThrowingContinuation { continuation in
                queue.async { [self] in
                    let result = Result {
                        if isCancelled.withValue({ $0 }) { throw CancellationError() }
                        return try body(database)
                    }
                    continuation.resume(with: result)
                }
            }
        } onCancel: {
            isCancelled.withValue { $0 = true }
        }
    }

    private func answerFromSoundIndex(_ request: CompiledRequest) throws -> ([RecordKey], Aggregates) {
        let index = try currentIndex()
        lastCount.withValue { $0 = index.store.liveCount }
        let answer = try index.answer(request, catalog: schema.catalog)
        guard index.isDamaged else { return answer }
        return try fill(at: index.position, mapsSavedFile: false).answer(request, catalog: schema.catalog)
    }

    // MARK: Following the database

    private func currentIndex() throws -> KeyIndex {
        // Taken out, so that edits copy nothing, and so that an error leaves no half-updated index.
        var known = index.take() ?? saved?.load(catalog: schema.catalog, tuning: tuning)
        var changes = try database.changes(since: known?.position)
        // Another process may have filled the index already.
        if !changes.areKnown, let other = savedIndex(at: changes.position) {
            known = other
            changes.areKnown = true
        }
        guard changes.areKnown, var current = known.take(), !isScanFaster(changes, than: current) else {
            return try fill(at: changes.position)
        }
        try apply(changes, to: &current)
        guard !current.isDamaged, !current.store.needsCompaction else {
            return try fill(at: changes.position)
        }
        index = current
        saveIfFarBehind(current)
        return current
    }

    private func savedIndex(at position: FeedPosition) -> KeyIndex? {
        guard position.isLasting else { return nil }
        let other = saved?.load(catalog: schema.catalog, tuning: tuning)
        return other?.position == position ? other : nil
    }

    /// An edit costs about as much as scanning this many records.
    private static var scannedRowsPerEdit: Int { 16 }

    private func isScanFaster(_ changes: RecordChanges, than index: KeyIndex) -> Bool {
        changes.touched.count > max(index.store.liveCount / Self.scannedRowsPerEdit, 1000)
    }

    private func apply(_ changes: RecordChanges, to index: inout KeyIndex) throws {
        for key in changes.removed { index.remove(key) }
        if !changes.touched.isEmpty {
            var missing = Set(changes.touched)
            try database.fetch(changes.touched) { key, model in
                missing.remove(key)
                index.upsert(schema.values(of: model), for: key)
            }
            for key in missing { index.remove(key) }
        }
        index.position = changes.position
        unsavedChanges += changes.removed.count + changes.touched.count
    }

    private func fill(at position: FeedPosition, mapsSavedFile: Bool = true) throws -> KeyIndex {
        index = nil
        var builder = KeyIndex.Builder(schema: schema, tuning: tuning)
        try database.scan { builder.add($1, key: $0) }
        var filled = builder.finish(at: position)
        unsavedChanges = 0
        // A full disk or a read-only folder only means that the index stays in memory.
        let isSaved = position.isLasting && savingQueue.sync { (try? saved?.save(filled)) != nil }
        if isSaved, mapsSavedFile, let mapped = savedIndex(at: position) { filled = mapped }
        index = filled
        return filled
    }

    /// Keeps short the run of changes that the next launch has to apply.
    private func saveIfFarBehind(_ index: KeyIndex) {
        guard let saved, index.position.isLasting else { return }
        guard unsavedChanges > max(index.store.liveCount / 256, 100) else { return }
        unsavedChanges = 0
        let isQueued = unsaved.withValue { unsaved in
            defer { unsaved = index }
            return unsaved != nil
        }
        guard !isQueued else { return }
        savingQueue.async { [unsaved] in
            if let latest = unsaved.withValue({ $0.take() }) { try? saved.save(latest) }
        }
    }
}
