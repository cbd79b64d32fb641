extension SearchIndex where Record: Identifiable, Record.ID: Sendable {
    /// Replaces the record that has the same id, in its place, or adds the record at the end.
    ///
    /// - Complexity: O(1) in the number of records, amortised.
    public mutating func upsert(_ record: Record) {
        var rows = takeRowsByID()
        let row = rows[record.id] ?? store.rowCount
        if row == store.rowCount { rows[record.id] = row }
        rowsByID = rows.isCrowded(store.rowCount) ? nil : rows

        let values: [ColumnStore.Value] = schema.fields.map {
            $0.kind.holdsText ? .strings($0.strings(of: record)) : .number($0.number(of: record))
        }
        store.set(values, at: row)
        guard case .stored(var segments) = source else { return }
        source = .stored([])
        let (segment, position) = row.quotientAndRemainder(dividingBy: store.tuning.segmentSize)
        if segment == segments.count { segments.append([]) }
        if position == segments[segment].count {
            segments[segment].append(record)
        } else {
            segments[segment][segments[segment].startIndex + position] = record
        }
        source = .stored(segments)
    }

    /// Removes the record with this id, and returns it if there was one.
    ///
    /// - Complexity: O(1) in the number of records, amortised.
    @discardableResult
    public mutating func remove(id: Record.ID) -> Record? {
        var rows = takeRowsByID()
        let row = rows[id]
        rows[id] = nil
        rowsByID = rows
        guard let row else { return nil }
        let removed = record(at: row)
        store.remove(row: row)
        if store.rowCount > 2 * store.liveCount { rebuild() }
        return removed
    }

    private var liveRows: [Int] {
        var rows: [Int] = []
        for (index, segment) in store.segments.enumerated() {
            segment.live.visit { rows.append(index * store.tuning.segmentSize + $0) }
        }
        return rows
    }

    private mutating func rebuild() {
        self = SearchIndex(liveRows.map(record(at:)), schema: schema, tuning: store.tuning)
    }

    /// Takes the table out of the index, so that changing it copies nothing.
    private mutating func takeRowsByID() -> RowsByID<Record.ID> {
        if case .computed = source { rebuild() }
        defer { rowsByID = nil }
        if let rows = rowsByID as? RowsByID<Record.ID> { return rows }
        var rows = RowsByID<Record.ID>(expecting: count)
        for row in liveRows { rows[record(at: row).id] = row }
        return rows
    }
}

/// A dictionary in shards, so that editing a copy of the index copies one shard and not every id.
private struct RowsByID<ID: Hashable & Sendable>: Sendable {
    private static var shardSize: Int { 2048 }
    private var shards: [[ID: Int]]

    init(expecting count: Int) { shards = Array(repeating: [:], count: count / Self.shardSize + 1) }

    func isCrowded(_ count: Int) -> Bool { count > shards.count * Self.shardSize * 8 }

    subscript(id: ID) -> Int? {
        get { shards[shard(id)][id] }
        set { shards[shard(id)][id] = newValue }
    }

    private func shard(_ id: ID) -> Int { Int(UInt(bitPattern: id.hashValue) >> 16) % shards.count }
}
