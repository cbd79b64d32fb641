import Foundation

extension Term.Value {
    static let flags = ["yes": true, "true": true, "no": false, "false": false]

    /// The numbers, seconds or flags that the value stands for; nil if it does not fit `kind`.
    func interval(as kind: SearchFieldKind, in environment: SearchEnvironment) -> Range<Double>? {
        func read(_ text: String, isBound: Bool = true) -> Range<Double>? {
            // Folding lets full-width digits and any case through.
            let text = text.folded
            switch kind {
            case .date: return DateText(text)?.interval(isBound: isBound, in: environment)
            case .flag: return Term.Value.flags[text].map { Range(only: $0 ? 1 : 0) }
            default: return Double(decimal: text).map(Range.init(only:))
            }
        }
        switch self {
        case .plain(let text): return read(text, isBound: false)
        case .compared(.below, let text): return read(text).map { -.infinity..<$0.lowerBound }
        case .compared(.atMost, let text): return read(text).map { -.infinity..<$0.upperBound }
        case .compared(.atLeast, let text): return read(text).map { $0.lowerBound ..< .infinity }
        case .compared(.above, let text): return read(text).map { $0.upperBound ..< .infinity }
        case .range(let lower, let upper):
            guard let start = lower.isEmpty ? -.infinity : read(lower)?.lowerBound,
                let end = upper.isEmpty ? .infinity : read(upper)?.upperBound
            else { return nil }
            return start..<max(start, end)
        case .prefix, .whole: return nil
        }
    }
}

extension Double {
    /// Unlike `init(_:)`, this takes no hexadecimal, infinity or NaN.
    init?(decimal text: String) {
        guard text.utf8.allSatisfy("0123456789+-.e".utf8.contains), let value = Double(text), value.isFinite
        else { return nil }
        self = value + 0
    }

    /// The shortest text that reads back as this number.
    var queryText: String {
        magnitude < 1e15 ? Int(exactly: self).map(String.init) ?? description : description
    }
}
