import Foundation
import TokenSearch
import TokenSearchExamples
import TokqTerminal

extension Source<MailItem> {
    /// The mail example. On the screen, a message arrives every two seconds.
    static func mail(timeZone: TimeZone) throws -> Source {
        var source = try Source(example: .mail, MailItem.samples, MailItem.schema, MailItem.configuration)
        source.open = { SearchLiveIndex(MailItem.samples, schema: $1) }
        source.whileOnScreen = { backend in
            guard let mail = backend as? SearchLiveIndex<MailItem> else { return }
            try await MailItem.deliver(to: mail)
        }

        let dates = Date.FormatStyle(locale: Locale(identifier: "en_GB"), timeZone: timeZone)
            .day(.twoDigits).month().hour().minute()
        let order = ["subject", "from", "body", "date", "mailbox", "to", "cc"]
        source.screenColumns = order.compactMap { name in MailItem.schema.fields.first { $0.name == name } }
            .map { field in
                ScreenColumn(field: field) { item in
                    field.kind == .date
                        ? item.date?.formatted(dates) ?? ""
                        : field.shownStrings(of: item).joined(separator: ", ")
                }
            }
        return source
    }
}
