// What Apple's Foundation has and Linux's lacks.

@_exported import Foundation

public enum NSItemProviderRepresentationVisibility { case all }

public final class NSItemProvider: NSObject {
    public typealias Completion = @Sendable (Data?, (any Error)?) -> Void

    private var loaders: [(type: String, load: @Sendable (@escaping Completion) -> Progress?)] = []

    public var registeredTypeIdentifiers: [String] { loaders.map(\.type) }

    public func hasItemConformingToTypeIdentifier(_ type: String) -> Bool { loader(for: type) != nil }

    public func registerDataRepresentation(
        forTypeIdentifier type: String, visibility: NSItemProviderRepresentationVisibility,
        loadHandler: @escaping @Sendable (@escaping Completion) -> Progress?
    ) {
        loaders.append((type, loadHandler))
    }

    /// Answers off the main thread, as the real one does.
    public func loadDataRepresentation(
        forTypeIdentifier type: String, completionHandler: @escaping Completion
    ) -> Progress {
        let load = loader(for: type)
        DispatchQueue.global().async {
            if let load { _ = load(completionHandler) } else { completionHandler(nil, nil) }
        }
        return Progress(totalUnitCount: 1)
    }

    /// The plain text, at once. Not in UIKit.
    public var plainText: String? {
        nonisolated(unsafe) var text: String?
        _ = loader(for: "public.text")?({ data, _ in text = data.map { String(decoding: $0, as: UTF8.self) } }
        )
        return text
    }

    private func loader(for type: String) -> (@Sendable (@escaping Completion) -> Progress?)? {
        loaders.first { $0.type == type || (type == "public.text" && $0.type.hasSuffix("plain-text")) }?.load
    }
}

/// Each registration is a step of its own.
@MainActor
public final class UndoManager {
    public private(set) var isUndoing = false
    public private(set) var isRedoing = false
    private var past: [() -> Void] = []
    private var future: [() -> Void] = []

    public func registerUndo<Target: AnyObject>(
        withTarget target: Target, handler: @escaping (Target) -> Void
    ) {
        let step = { [unowned target] in handler(target) }
        if isUndoing { return future.append(step) }
        past.append(step)
        if !isRedoing { future = [] }
    }

    public func undo() {
        isUndoing = true
        past.popLast()?()
        isUndoing = false
    }

    public func redo() {
        isRedoing = true
        future.popLast()?()
        isRedoing = false
    }
}
