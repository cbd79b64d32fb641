/// A back end that keeps the records, and takes changes to them by id.
public protocol SearchStore<Record>: SearchBackend where Record: Identifiable {
    /// Replaces the records that have the same ids, in their places, and adds the others at the end.
    func upsert(_ records: some Sequence<Record> & Sendable) async throws

    /// Removes the records with these ids, if there are any.
    func remove(ids: some Sequence<Record.ID> & Sendable) async throws
}
