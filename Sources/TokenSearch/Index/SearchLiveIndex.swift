/// Searches records in memory while they change. A session that searches it follows the changes by itself.
///
/// It is a reference, and safe to use from any thread. A search never waits for a write: it sees the records
/// as the last finished call left them.
public final class SearchLiveIndex<Record: Identifiable & Sendable>: SearchStore where Record.ID: Sendable {
    /// Edits a copy of its own, one call at a time, and then publishes it.
    private actor Writer {
        private var index: SearchIndex<Record>
        private let published: Locked<SearchIndex<Record>>

        init(_ index: SearchIndex<Record>, published: Locked<SearchIndex<Record>>) {
            self.index = index
            self.published = published
        }

        /// Returns whether `edit` changed anything.
        func edit(_ edit: @Sendable (inout SearchIndex<Record>) -> Bool) -> Bool {
            guard edit(&index) else { return false }
            var snapshot = index
            // Searches need no ids, and sharing the tables would make each insertion copy one.
            snapshot.finder = nil
            // The old snapshot is freed outside the lock.
            published.withValue { swap(&$0, &snapshot) }
            return true
        }
    }

    /// The description of the records.
    public let schema: SearchSchema<Record>
    private let writer: Writer
    private let published: Locked<SearchIndex<Record>>
    private let signal = SearchChangeSignal()

    /// Indexes records, which keep their order. Many records are indexed on all cores.
    ///
    /// - Complexity: O(*n*) in the size of the records' text.
    public convenience init(_ records: some Sequence<Record>, schema: SearchSchema<Record>) {
        self.init(SearchIndex(records, schema: schema))
    }

    /// Starts from the records of an index, which itself stays as it is.
    public init(_ index: SearchIndex<Record>) {
        schema = index.schema
        published = Locked(index)
        var editable = index
        editable.prepareForEdits()
        writer = Writer(editable, published: published)
    }

    /// The records as they are now. Later changes do not reach it.
    ///
    /// - Complexity: O(1).
    public var snapshot: SearchIndex<Record> { published.withValue { $0 } }

    /// The number of records.
    public var count: Int { published.withValue { $0.count } }

    /// Replaces the records that have the same ids, in their places, and adds the others at the end.
    ///
    /// Searches see all of one call or none of it. One call for many records is faster than a call for each.
    public func upsert(_ records: some Sequence<Record> & Sendable) async throws {
        await edit { index in
            var isChanged = false
            for record in records {
                index.upsert(record)
                isChanged = true
            }
            return isChanged
        }
    }

    /// Removes the records with these ids, if there are any.
    public func remove(ids: some Sequence<Record.ID> & Sendable) async throws {
        await edit { index in
            let oldCount = index.count
            for id in ids { index.remove(id: id) }
            return index.count < oldCount
        }
    }

    /// Answers a request from the records as they are now.
    public func answer(_ request: SearchRequest) async throws -> SearchResponse<Record> {
        try await snapshot.answer(request)
    }

    /// A new stream with an element after each call that changed the records.
    public func changes() -> AsyncStream<Void>? { signal.stream() }

    private func edit(_ edit: @Sendable (inout SearchIndex<Record>) -> Bool) async {
        if await writer.edit(edit) { signal.send() }
    }
}
