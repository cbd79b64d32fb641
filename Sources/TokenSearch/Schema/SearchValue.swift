/// An enum whose cases are the values of a category or tags field.
///
/// An enum with `String` raw values needs only to name this protocol.
public protocol SearchValue: CaseIterable, Sendable {
    /// The value in queries and stores. Keep it the same from release to release.
    var searchValue: String { get }
    /// What users see. The default is the value.
    var searchLabel: String { get }
    /// An SF Symbol name. The default is the field's.
    var searchIcon: String? { get }
    /// The token's colour. The default is the field's.
    var searchColor: SearchColor? { get }
}

extension SearchValue {
    /// By default users see the value as queries write it.
    public var searchLabel: String { searchValue }
    /// None, so the field's icon is used.
    public var searchIcon: String? { nil }
    /// None, so the field's colour is used.
    public var searchColor: SearchColor? { nil }
}

extension SearchValue where Self: RawRepresentable, RawValue == String {
    /// By default queries write a case as its raw value.
    public var searchValue: String { rawValue }
}
