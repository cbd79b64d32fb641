#if canImport(SwiftUI)
import Combine
import SwiftUI
import TokenSearch

/// A search session that SwiftUI observes. Keep it in a `@StateObject`, and hand it to `tokenSearchable`.
///
/// The members that most views need are here. All others are on ``session``, and views follow those, too.
@MainActor
public final class SearchModel<Record: Sendable>: ObservableObject {
    /// A sentence for VoiceOver, which differs from the one before it even when the words are the same.
    struct Announcement: Equatable {
        var number = 0
        var sentence = ""
    }

    /// The session that holds the field and runs the searches.
    public let session: SearchSession<Record>

    let field: FieldMirror
    private(set) var announcement = Announcement()
    @Published private var revision = 0
    private var observation: SearchObservation?

    /// Creates a model over a session that the app made, for example to share it with UIKit.
    public init(session: SearchSession<Record>) {
        self.session = session
        field = FieldMirror(session)
        field.onWriteBack = { [weak self] in self?.revision += 1 }
        observation = session.observe { [weak self] change in
            guard let self else { return }
            if let sentence = change.announcement {
                announcement = Announcement(number: announcement.number + 1, sentence: sentence)
            }
            revision += 1
        }
    }

    /// Creates a model over records in memory.
    public convenience init(
        _ records: [Record], schema: SearchSchema<Record>,
        configuration: SearchConfiguration = SearchConfiguration()
    ) {
        self.init(session: SearchSession(records, schema: schema, configuration: configuration))
    }

    /// Creates a model over a back end, such as a SQLite file or an OpenSearch index.
    public convenience init(
        _ backend: any SearchBackend<Record>, configuration: SearchConfiguration = SearchConfiguration()
    ) {
        self.init(session: SearchSession(backend, configuration: configuration))
    }

    /// The records that have been loaded, as a collection for `List` and `ForEach`.
    public var results: SearchResults<Record> { session.results }
    /// The results, grouped by the configuration's section field.
    public var sections: [SearchSection<Record>] { session.sections }
    /// How the search stands.
    public var status: SearchStatus { session.status }
    /// The text after the tokens.
    public var text: String { session.text }
    /// The tokens, in order.
    public var tokens: [SearchToken] { session.tokens }

    /// Whether the search interface shows.
    ///
    /// Setting it to false dismisses on every system. Setting it to true takes iOS 17, macOS 14 or the bridge.
    public var isPresented: Bool {
        get { session.isPresented }
        set { session.isPresented = newValue }
    }

    /// Whether the field has the keyboard. The field follows it on iOS 18, macOS 14 and in the bridge.
    public var isFocused: Bool {
        get { session.isFocused }
        set { session.isFocused = newValue }
    }

    /// The chosen scope, or nil if there are none.
    public var scope: SearchScope? {
        get { session.scope }
        set { session.scope = newValue }
    }

    /// Applies something that the user or the app did, such as inserting a token.
    public func send(_ action: SearchAction) { session.send(action) }

    /// Replaces the records, and searches again.
    public func setRecords(_ records: [Record]) { session.setRecords(records) }

    var strings: SearchStrings { session.configuration.environment.strings }

    // MARK: What the system's field is bound to

    var fieldText: String {
        get { field.text }
        set { field.text = newValue }
    }

    var fieldTokens: [SearchToken] {
        get { field.tokens }
        set { field.tokens = newValue }
    }

    var scopeID: SearchScope.ID {
        get { scope?.id ?? "" }
        set { scope = session.configuration.scopes.first { $0.id == newValue } }
    }

    /// What SwiftUI calls presented or searching. On macOS that is having the focus.
    var isActive: Bool {
        get {
            #if os(macOS)
            isFocused
            #else
            isPresented
            #endif
        }
        set {
            #if os(macOS)
            field.setFocusedOrDismiss(newValue)
            #else
            isPresented = newValue
            #endif
        }
    }
}
#endif
