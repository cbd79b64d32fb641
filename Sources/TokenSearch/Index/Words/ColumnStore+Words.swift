extension ColumnStore {
    /// Adds the words that some rows have in `fields`.
    func collectWords(of fields: [Int], among rows: [RowSet], into collector: inout WordDictionary.Collector)
    {
        for field in fields {
            var codes: Set<UInt32> = []
            for (segment, rows) in zip(segments, rows) where !rows.isEmpty {
                let column = segment.columns[field]
                let positions = column.positions(of: rows)
                if self.fields[field].kind == .text {
                    column.text.values.withValues { values in positions.visit { collector.add(values[$0]) } }
                } else {
                    let coded = column.codes
                    positions.visit { coded.visitCodes(of: $0) { codes.insert($0) } }
                }
            }
            guard !codes.isEmpty else { continue }
            dictionaries[field].foldedValues.withValues { values in
                for code in codes { collector.add(values[Int(code)]) }
            }
        }
    }

    /// Adds the words of all the text, category and tags fields.
    func collectAllWords(into collector: inout WordDictionary.Collector) {
        for (field, info) in fields.enumerated() where info.kind.holdsText {
            let columns =
                info.kind == .text
                ? segments.map { $0.columns[field].text.values } : [dictionaries[field].foldedValues]
            for column in columns {
                column.withValues { values in for index in 0..<values.count { collector.add(values[index]) } }
            }
        }
    }

    /// About how much text so many rows have in `fields`.
    func estimatedBytes(of fields: [Int], rows: Int) -> Int {
        guard let segment = segments.first else { return 0 }
        return fields.reduce(0) { total, field in
            let isText = self.fields[field].kind == .text
            let perRow = isText ? segment.columns[field].text.values.byteCount / max(segment.rowCount, 1) : 16
            return total + perRow * (isText ? rows : min(rows, dictionaries[field].count))
        }
    }
}

extension FieldInfo {
    /// The alternative spellings that the index keeps for a value.
    @inline(__always)
    func alternatives(of value: Bytes) -> [UInt8] {
        isForgiving ? AlternativeSpellings.of(value, transliterating: transliterates) : []
    }
}
