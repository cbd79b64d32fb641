/// Searches records in memory.
///
/// The index is a value: a copy is cheap, keeps its records, and can be searched on any thread.
public struct SearchIndex<Record: Sendable>: SearchBackend {
    enum Source {
        case stored(RecordList<Record>)
        case computed(@Sendable (Int) -> Record)
    }

    /// The description of the records.
    public let schema: SearchSchema<Record>
    var source: Source
    var store: ColumnStore
    /// Made by the first edit.
    var finder: RowFinder?

    /// Indexes records, which keep their order. Many records are indexed on all cores.
    ///
    /// - Complexity: O(*n*) in the size of the records' text.
    public init(_ records: some Sequence<Record>, schema: SearchSchema<Record>) {
        self.init(Array(records), schema: schema, tuning: Tuning())
    }

    package init(_ records: [Record], schema: SearchSchema<Record>, tuning: Tuning) {
        self.schema = schema
        source = .stored(RecordList(records))
        store = ColumnStore(
            fields: schema.catalog.fields, rowCount: records.count, tuning: tuning, allowsSparseColumns: false
        ) { rows, builder in
            records[rows].withUnsafeBufferPointer { records in
                for (index, field) in schema.fields.enumerated() {
                    field.add(records, as: index, to: &builder)
                }
            }
        }
    }

    /// Indexes records that exist only as bytes until a page needs them.
    ///
    /// `fill` is called for each run of rows, on several threads at once. A field that it leaves out has no
    /// values and costs nothing.
    package init(
        count: Int, schema: SearchSchema<Record>, tuning: Tuning = Tuning(),
        record: @escaping @Sendable (Int) -> Record,
        fill: @Sendable (Range<Int>, inout SegmentBuilder) -> Void
    ) {
        self.schema = schema
        source = .computed(record)
        store = ColumnStore(
            fields: schema.catalog.fields, rowCount: count, tuning: tuning, allowsSparseColumns: true,
            fill: fill)
    }

    /// The number of records.
    public var count: Int { store.liveCount }

    /// The memory that the columns take, without the records.
    package var byteCount: Int { store.byteCount }

    /// Answers a request from the columns.
    public func answer(_ request: SearchRequest) async throws -> SearchResponse<Record> {
        try Task.checkCancellation()
        return try respond(to: request)
    }

    package func respond(to request: SearchRequest) throws -> SearchResponse<Record> {
        respond(to: try request.compiled(for: schema.catalog))
    }

    package func respond(to request: CompiledRequest) -> SearchResponse<Record> {
        let evaluator = Evaluator(store) { schema.record(record(at: $1), passes: $0) }
        let (rows, aggregates) = evaluator.answer(request)
        var response = SearchResponse<Record>()
        response.aggregates = aggregates
        switch source {
        case .stored(let records): response.records = records.records(in: rows)
        case .computed(let record): response.records = rows.map(record)
        }
        return response
    }

    func record(at row: Int) -> Record {
        switch source {
        case .stored(let records): return records[row]
        case .computed(let record): return record(row)
        }
    }
}

extension SearchField {
    /// A field at a time, since this generic code is slow to look at the field anew for each record.
    fileprivate func add(
        _ records: UnsafeBufferPointer<Record>, as field: Int, to builder: inout SegmentBuilder
    ) {
        guard let first = records.baseAddress else { return }
        let rows = 0..<records.count
        switch reader {
        case .string(let read):
            rows.visit { row in read(first[row])?.withBytes { builder.add($0, field: field, row: row) } }
        case .strings(let read):
            rows.visit { row in
                let values = read(first[row])
                (0..<values.count).visit { values[$0].withBytes { builder.add($0, field: field, row: row) } }
            }
        case .number(let read):
            rows.visit { if let number = read(first[$0]) { builder.add(number, field: field, row: $0) } }
        }
    }
}
