/// Settles each column's kind and spelling from its profile.
///
/// A column is numbers, dates or flags only if every cell is one or is a placeholder such as `N/A`. Where that
/// narrowly fails, or the cells have two readings, it stays text and carries a ``Column/Doubt``.
struct KindGuesser {
    private(set) var warnings: [String] = []
    private let options: ReadOptions
    private var lines: LineCounter
    /// What the file as a whole says, for columns that do not say it themselves.
    private let usualMark: DecimalMark?
    private let usualOrder: DateOrder?

    init(_ survey: Table.Survey, bytes: Bytes, options: ReadOptions) {
        self.options = options
        lines = LineCounter(bytes)
        func isProved(_ proof: Shape, by shapes: [Shape]) -> Bool {
            survey.profiles.contains {
                $0.profile[[proof]].count > 0 && $0.profile.misfits(shapes).count == 0
            }
        }
        let hasPoint = isProved(.pointNumber, by: DecimalMark.point.shapes)
        let hasComma = isProved(.commaNumber, by: DecimalMark.comma.shapes)
        // Spreadsheets write semicolons where the comma is the decimal mark, but so do others.
        let hasSemicolons =
            if case .delimited(let dialect) = survey.syntax { dialect.delimiter == .semicolon } else { false }
        usualMark = hasComma ? (hasPoint ? nil : .comma) : (hasPoint || !hasSemicolons ? .point : nil)

        let hasDayFirst = isProved(.dayFirstDate, by: DateOrder.dayFirst.shapes)
        let hasMonthFirst = isProved(.monthFirstDate, by: DateOrder.monthFirst.shapes)
        usualOrder = hasDayFirst == hasMonthFirst ? nil : hasDayFirst ? .dayFirst : .monthFirst
    }

    mutating func settle(_ named: Column, from profile: ColumnProfile) -> Column {
        var column = named
        let declared = options.kind(of: column)
        if let kind = declared ?? (profile[[.list]].count > 0 ? .tags : nil), kind.isTextual {
            column.kind = kind
            return column
        }

        let mark = options.decimalMark ?? profile.choose((.point, .pointNumber), (.comma, .commaNumber))
        let order =
            options.dateOrder ?? profile.choose((.dayFirst, .dayFirstDate), (.monthFirst, .monthFirstDate))
        column.decimalMark = mark ?? usualMark ?? .point
        column.dateOrder = order ?? usualOrder ?? .dayFirst
        let fits: [(kind: Column.Kind, shapes: [Shape])] = [
            (.number, column.decimalMark.shapes + (declared == nil ? [] : [.code])),
            (.date, column.dateOrder.shapes), (.flag, [.flag]),
        ]
        let best =
            fits.first { $0.kind == declared }
            ?? fits.max { profile[$0.shapes].count < profile[$1.shapes].count }
        let (kind, shapes) = best ?? fits[0]
        let (fitting, misfits) = (profile[shapes], profile.misfits(shapes))

        column.kind = Self.wordKind(of: column, profile)
        if declared == nil, let misfit = misfits.first {
            if fitting.count >= misfits.count {
                let message =
                    "\(column.field) is text because \(place(of: misfit)); "
                    + "--type \(column.field)=\(kind) reads it as \(kind)s"
                column.doubt = Column.Doubt(message: message, isAmbiguity: false)
            }
        } else if kind == .number, mark ?? usualMark == nil, let cell = profile[[.eitherNumber]].first {
            column.doubt = ambiguity(
                column, cell, "thousands or a fraction", "--decimal point or --decimal comma")
        } else if kind == .date, order ?? usualOrder == nil, let cell = profile[[.eitherDate]].first {
            column.doubt = ambiguity(
                column, cell, "day or month first", "--date-order dmy or --date-order mdy")
        } else if declared != nil || fitting.count > 0 {
            column.kind = kind
            if declared == nil, kind == .number { column.doubt = doubtAboutNumericDates(column, fitting) }
            if let misfit = misfits.first {
                let others = misfits.count > 1 ? ", nor are \(misfits.count - 1) later cells" : ""
                warnings.append(
                    "\(column.field): \(place(of: misfit)), which is not a \(kind)\(others); "
                        + "such a cell counts as having no value")
            }
        }
        return column
    }

    /// Spreadsheets and logs write dates as counts of days or seconds, which only the name gives away.
    private mutating func doubtAboutNumericDates(_ column: Column, _ numbers: Tally) -> Column.Doubt? {
        guard NameHint(column) == .date, let cell = numbers.first, cell.text.count > 4,
            cell.text.withBytes(Moment.init(number:)) != nil
        else { return nil }
        let message =
            "\(column.field) is a number because \(place(of: cell)); --type \(column.field)=date reads it as dates"
        return Column.Doubt(message: message, isAmbiguity: false)
    }

    private mutating func ambiguity(
        _ column: Column, _ cell: (offset: Int, text: String), _ readings: String, _ flags: String
    ) -> Column.Doubt {
        let message =
            "\(column.field) is ambiguous: \(place(of: cell)), which could be \(readings); pass \(flags)"
        return Column.Doubt(message: message, isAmbiguity: true)
    }

    private mutating func place(of cell: (offset: Int, text: String)) -> String {
        "line \(lines.line(at: cell.offset)) holds '\(cell.text)'"
    }

    /// Short words that repeat are a category. In a few rows, fewer repeats are enough.
    private static func wordKind(of column: Column, _ profile: ColumnProfile) -> Column.Kind {
        let count = profile.wordCount
        guard let distinct = profile.distinctWords.count, count > 0, profile.wordBytes <= 60 * count,
            count * 2 > profile[Shape.allCases].count, profile[[.code]].count == 0
        else { return .text }
        let repeats = count < 100 ? distinct * 3 <= count * 2 : distinct * 2 <= count
        return repeats || NameHint(column) == .choice ? .category : .text
    }
}

extension ColumnProfile {
    /// The cells that have none of `shapes` and are not placeholders.
    fileprivate func misfits(_ shapes: [Shape]) -> Tally {
        self[Shape.allCases.filter { $0 != .placeholder && !shapes.contains($0) }]
    }

    /// The reading that more cells insist on, or `nil` if none insists.
    fileprivate func choose<Reading>(_ one: (Reading, Shape), _ other: (Reading, Shape)) -> Reading? {
        let (ones, others) = (self[[one.1]].count, self[[other.1]].count)
        return ones + others == 0 ? nil : ones >= others ? one.0 : other.0
    }
}

extension DecimalMark {
    fileprivate var shapes: [Shape] {
        [.number, .eitherNumber, self == .point ? .pointNumber : .commaNumber]
    }
}

extension DateOrder {
    fileprivate var shapes: [Shape] {
        [.date, .eitherDate, self == .dayFirst ? .dayFirstDate : .monthFirstDate]
    }
}
