import Foundation

/// A place for recent searches. Data that cannot be read is set aside, never overwritten.
public struct SearchRecentsStore: Sendable {
    let name: String
    let read: @Sendable () throws -> Data?
    let write: @Sendable (Data) throws -> Void
    let setAside: @Sendable () throws -> Void

    /// A JSON file, which is written atomically. A damaged one is renamed to end in `.damaged`.
    public static func file(_ url: URL) -> SearchRecentsStore {
        SearchRecentsStore(name: url.path) {
            FileManager.default.fileExists(atPath: url.path) ? try Data(contentsOf: url) : nil
        } write: {
            try FileManager.default.createDirectory(
                at: url.deletingLastPathComponent(), withIntermediateDirectories: true)
            try $0.write(to: url, options: .atomic)
        } setAside: {
            let path = freeName(after: url.path, isTaken: FileManager.default.fileExists(atPath:))
            try FileManager.default.moveItem(atPath: url.path, toPath: path)
        }
    }

    /// A key in `UserDefaults`. A damaged value moves to a key that ends in `.damaged`.
    public static func userDefaults(_ defaults: UserDefaults = .standard, key: String) -> SearchRecentsStore {
        // UserDefaults is documented as thread-safe, but is not marked Sendable.
        nonisolated(unsafe) let defaults = defaults
        return SearchRecentsStore(name: "the user default “\(key)”") {
            defaults.object(forKey: key).map { $0 as? Data ?? Data() }
        } write: {
            defaults.set($0, forKey: key)
        } setAside: {
            defaults.set(
                defaults.object(forKey: key),
                forKey: freeName(after: key) { defaults.object(forKey: $0) != nil })
            defaults.removeObject(forKey: key)
        }
    }

    private static func freeName(after name: String, isTaken: (String) -> Bool) -> String {
        var (candidate, number) = (name + ".damaged", 1)
        while isTaken(candidate) {
            number += 1
            candidate = "\(name).\(number).damaged"
        }
        return candidate
    }
}

/// Whole queries, newest first.
struct Recents {
    private struct Stored: Codable {
        var version = 1
        var queries: [String]
    }

    private(set) var queries: [String] = []
    /// Why the store could not be read or written last time.
    private(set) var error: SearchError?

    /// Applies a change to what the store holds now, since another field may share it.
    mutating func update(in store: SearchRecentsStore?, _ change: (inout [String]) -> Void = { _ in }) {
        guard let store else { return change(&queries) }
        var isChanged = false
        do {
            error = nil
            if let stored = try read(store) { queries = stored }
            let before = queries
            change(&queries)
            isChanged = true
            if queries != before { try store.write(JSONEncoder().encode(Stored(queries: queries))) }
        } catch {
            self.error = SearchError(
                "Recent searches in \(store.name) are not saved: \(error.localizedDescription)")
            if !isChanged { change(&queries) }
        }
    }

    private mutating func read(_ store: SearchRecentsStore) throws -> [String]? {
        guard let data = try store.read() else { return nil }
        // A later release wrote this and can still read it, so it is left where it is.
        if let version = try? JSONDecoder().decode(StoredVersion.self, from: data).version, version > 1 {
            throw SearchError("They have version \(version), and this release reads version 1.")
        }
        if let stored = try? JSONDecoder().decode(Stored.self, from: data) { return stored.queries }
        try store.setAside()
        error = SearchError("Recent searches in \(store.name) were damaged, and have been set aside.")
        return nil
    }
}

extension Recents {
    /// The recent queries that hold the typed text, other than the one in the field.
    func suggestions(for text: String, besides query: String, maker: TokenMaker) -> [SearchSuggestion] {
        let pattern = TextPattern(text, .anywhere)
        return queries.filter { $0 != query }.compactMap { recent in
            let parts = maker.catalog.parse(recent, in: maker.environment).term.parts
            let label = parts.map { maker.token($0).shortLabel }.joined(separator: " ")
            guard pattern.map({ $0.bestPlace(in: Folder.fold(label + " " + recent)) != nil }) ?? true else {
                return nil
            }
            return SearchSuggestion(.recent, label: label, text: recent, icon: "clock", span: 0)
        }
    }
}
