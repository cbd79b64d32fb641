import Foundation

@available(iOS 17, macOS 14, tvOS 17, watchOS 10, *)
typealias Condition = any StandardPredicateExpression<Bool>

/// Joins expressions whose types are known only at run time, into what `#Predicate` would have made.
@available(iOS 17, macOS 14, tvOS 17, watchOS 10, *)
enum Conditions {
    private typealias Build = PredicateExpressions

    static func constant(_ value: Bool) -> Condition { Build.build_Arg(value) }

    static func not(_ condition: some StandardPredicateExpression<Bool>) -> Condition {
        Build.build_Negation(condition)
    }

    static func all(_ parts: [Condition]) -> Condition {
        joined(parts[...]) { and($0, $1) } ?? constant(true)
    }

    static func any(_ parts: [Condition]) -> Condition {
        joined(parts[...]) { or($0, $1) } ?? constant(false)
    }

    /// Halves the list, so that a long query makes no deep type.
    private static func joined(_ parts: ArraySlice<Condition>, by join: (Condition, Condition) -> Condition)
        -> Condition?
    {
        guard parts.count > 1, let left = joined(parts.prefix(parts.count / 2), by: join),
            let right = joined(parts.dropFirst(parts.count / 2), by: join)
        else { return parts.first }
        return join(left, right)
    }

    private static func and(
        _ left: some StandardPredicateExpression<Bool>, _ right: some StandardPredicateExpression<Bool>
    ) -> Condition { Build.build_Conjunction(lhs: left, rhs: right) }

    private static func or(
        _ left: some StandardPredicateExpression<Bool>, _ right: some StandardPredicateExpression<Bool>
    ) -> Condition { Build.build_Disjunction(lhs: left, rhs: right) }

    static func equal<Value: Equatable & Codable & Sendable>(
        _ value: some StandardPredicateExpression<Value>, _ other: Value
    ) -> some StandardPredicateExpression<Bool> { Build.build_Equal(lhs: value, rhs: Build.build_Arg(other)) }

    static func compare<Value: Comparable & Codable & Sendable>(
        _ value: some StandardPredicateExpression<Value>, _ sign: PredicateExpressions.ComparisonOperator,
        _ bound: Value
    ) -> some StandardPredicateExpression<Bool> {
        Build.build_Comparison(lhs: value, rhs: Build.build_Arg(bound), op: sign)
    }

    /// `value != nil && test(value ?? placeholder)`, which stays false, not `NULL`, under negation.
    ///
    /// It becomes far simpler SQL than `flatMap` does.
    static func unwrapping<
        Value: Equatable & Codable & Sendable, Wrapped: StandardPredicateExpression<Value?>
    >(
        _ value: Wrapped, or placeholder: Value,
        _ test: (PredicateExpressions.NilCoalesce<Wrapped, PredicateExpressions.Value<Value>>) -> Condition
    ) -> Condition {
        let isPresent = Build.build_NotEqual(lhs: value, rhs: Build.build_NilLiteral())
        return all([isPresent, test(Build.build_NilCoalesce(lhs: value, rhs: Build.build_Arg(placeholder)))])
    }
}
