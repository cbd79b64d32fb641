import Foundation

/// What to work out from the numbers or dates that some records have in one field. The bounds always come.
package struct Summarizing: Hashable, Sendable {
    package var field: Int
    /// What the bounds, the bins and the sample are of. The sum is of the values as they are.
    package var measure = Measure.value
    package var wantsSum = false
    package var binning: Binning?
    package var wantsSample = false
}

/// The answer to a ``Summarizing``.
package struct Summary: Equatable, Sendable {
    /// How many values a ``sample`` has at most.
    package static let sampleSize = 64

    /// Nil if no record has a value.
    package var bounds: ClosedRange<Double>?
    /// The records with a value, and their sum. Both are zero unless the sum was wanted.
    package var count = 0
    package var sum: Decimal = 0
    /// The number of values between each two of the binning's edges for ``bounds``.
    package var bins: [Int] = []
    /// Values that stand for all of them, from the least to the greatest.
    package var sample: [Double] = []

    package init(bounds: ClosedRange<Double>? = nil) { self.bounds = bounds }
}

/// How a histogram is cut.
package enum Binning: Hashable, Sendable {
    /// Steps of 1, 2 or 5 times a power of ten.
    case round
    /// Days, months or years.
    case dates(Calendar)

    private static let mostBins = 31.0

    /// Ascending edges, of which the first is at or below the bounds and the last above them.
    package func edges(for bounds: ClosedRange<Double>) -> [Double] {
        let width = bounds.upperBound - bounds.lowerBound
        var edges: [Double] = []
        if case .dates(let calendar) = self, max(-bounds.lowerBound, bounds.upperBound) < 5e10 {
            let days = width / 86_400
            let unit: TimeUnit = days <= 62 ? .day : days <= 1100 ? .month : .year
            let step = unit == .year ? Int(Self.step(atLeast: max(days / 365 / Self.mostBins, 1)).size) : 1
            var next = calendar.period(unit, around: Date(timeIntervalSince1970: bounds.lowerBound))?
                .lowerBound
            while let edge = next, edges.last ?? -.infinity <= bounds.upperBound {
                edges.append(edge.timeIntervalSince1970)
                // The middle of a day is in it, whatever summer time does to its start.
                next = calendar.adding(step, unit, to: edge + 43_200).flatMap {
                    calendar.period(unit, around: $0)?.lowerBound
                }
            }
        } else if width.isFinite, width > max(-bounds.lowerBound, bounds.upperBound, 1e-290) * 1e-12 {
            let areWhole =
                bounds.lowerBound == bounds.lowerBound.rounded()
                && bounds.upperBound == bounds.upperBound.rounded() && width >= 10
            let step = Self.step(atLeast: max(width / Self.mostBins, areWhole ? 1 : 0))
            let first = (bounds.lowerBound / step.size).rounded(.down)
            let all = (-1...Int(Self.mostBins) + 2).map { step.times(first + Double($0)) }
            edges = Array(
                all[
                    (all.lastIndex { $0 <= bounds.lowerBound } ?? 0)...(all.firstIndex {
                        $0 > bounds.upperBound
                    } ?? all.count - 1)])
        }
        return edges.last ?? -.infinity > bounds.upperBound
            ? edges : [bounds.lowerBound, bounds.upperBound.nextUp]
    }

    /// The least round number that is no smaller than `size`.
    static func step(atLeast size: Double) -> (size: Double, times: (Double) -> Double) {
        let exponent = floor(log10(size))
        let factor = [1.0, 2, 5].first { $0 * pow(10, exponent) >= size } ?? 10
        // Dividing by a power of ten gives 0.3 where multiplying by 0.1 would not.
        let times = { (count: Double) in
            (exponent < 0 ? count * factor / pow(10, -exponent) : count * factor * pow(10, exponent)) + 0
        }
        return (times(1), times)
    }
}

/// Adds up numbers as the decimals that they were written as, so that 0.1 and 0.2 make 0.3.
package struct ExactSum: Sendable {
    private var cents: Int64 = 0
    private var billionths: Int64 = 0
    private var rest: Decimal = 0

    package init() {}

    package var value: Decimal { rest + Decimal(cents) / 100 + Decimal(billionths) / 1_000_000_000 }

    /// `number` must be finite.
    @inline(__always)
    package mutating func add(_ number: Double) {
        if !Self.add(number, scale: 100, to: &cents), !Self.add(number, scale: 1e9, to: &billionths) {
            addSlowly(number)
        }
    }

    mutating func add(_ other: ExactSum) {
        let totals = [cents, billionths, other.cents, other.billionths]
        guard other.rest == 0, totals.allSatisfy({ $0.magnitude < 1 << 61 }) else {
            rest += other.value
            return
        }
        cents += other.cents
        billionths += other.billionths
    }

    /// Returns false unless the number is a whole count of up to fifteen digits, and the total has room for it.
    @inline(__always)
    private static func add(_ number: Double, scale: Double, to total: inout Int64) -> Bool {
        let scaled = number * scale
        guard abs(scaled) < 1e15, total.magnitude < 1 << 62 else { return false }
        let count = Int64(scaled + (scaled < 0 ? -0.5 : 0.5))
        guard Double(count) / scale == number else { return false }
        total &+= count
        return true
    }

    @inline(never)
    private mutating func addSlowly(_ number: Double) {
        rest += Decimal(string: number.description) ?? (abs(number) < 1 ? 0 : .nan)
    }
}
