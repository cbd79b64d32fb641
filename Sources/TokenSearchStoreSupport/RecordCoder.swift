import Foundation
import TokenSearch

/// Turns records and their ids into what a store keeps, and back.
package struct RecordCoder {
    private let encoder = JSONEncoder()
    private let decoder = JSONDecoder()

    package init() {
        // Sorted keys give an id that is a struct the same text every time.
        encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
        encoder.nonConformingFloatEncodingStrategy = .convertToString(
            positiveInfinity: "inf", negativeInfinity: "-inf", nan: "nan")
        decoder.nonConformingFloatDecodingStrategy = .convertFromString(
            positiveInfinity: "inf", negativeInfinity: "-inf", nan: "nan")
    }

    /// Text that is the same for equal ids.
    package func key(_ id: some Encodable) throws -> String {
        if let number = id as? Int { return String(number) }
        let json = String(utf8: try encoder.encode(id))
        // Swift takes both spellings of “é” for the same id.
        return json.utf8.allSatisfy { $0 < 0x80 } ? json : json.precomposedStringWithCanonicalMapping
    }

    package func json(_ record: some Encodable & Identifiable) throws -> String {
        do {
            return String(utf8: try encoder.encode(record))
        } catch {
            throw SearchError("The record with the id \(record.id) cannot be encoded: \(error)")
        }
    }

    package func record<Record: Decodable>(from json: String, key: String) throws -> Record {
        do {
            return try decoder.decode(Record.self, from: Data(json.utf8))
        } catch {
            throw SearchError("The stored record with the id \(key) is no \(Record.self): \(error)")
        }
    }
}

extension SearchField {
    /// The field's distinct values in a record, each folded and as it is first spelt, in byte order.
    package func storedValues(of record: Record, folding: Int = TextNormalizer.version) -> [(
        folded: [UInt8], spelling: String
    )] {
        let values = strings(of: record).map {
            (folded: TextNormalizer.fold($0, version: folding), spelling: $0)
        }
        var seen: Set<[UInt8]> = []
        return values.filter { !$0.folded.isEmpty && (values.count == 1 || seen.insert($0.folded).inserted) }
            .sorted { $0.folded.lexicographicallyPrecedes($1.folded) }
    }
}
