import Foundation
import TokenSearch

/// A message or a contact. People are entities, mailboxes form a hierarchy, and each kind has its own section.
public struct MailItem: Identifiable, Hashable, Sendable {
    /// Someone who sends or gets mail. Two of them are called John Smith.
    public struct Person: SearchEntity, Hashable {
        /// The person's id in the address book.
        public let searchID: String
        /// The person's name.
        public let searchLabel: String
        /// The person's address.
        public let searchDetail: String?
    }

    /// The kinds of record, in the order of their sections.
    public enum Kind: String, SearchValue {
        /// An entry of the address book, or a message.
        case contact, message

        /// The title of the kind's section.
        public var searchLabel: String { self == .contact ? "Contacts" : "Messages" }
    }

    /// Contacts have negative ids.
    public let id: Int
    /// Whether this is a contact or a message.
    public let kind: Kind
    /// A message's subject, or a contact's name.
    public let title: String
    /// A message's text, or a contact's address.
    public let body: String
    /// Who sent the message.
    public var sender: Person?
    /// Who got the message.
    public var recipients: [Person] = []
    /// Who got a copy.
    public var copies: [Person] = []
    /// The path of the message's mailbox, such as `Work/Invoices`.
    public var mailbox: String?
    /// When the message was sent.
    public var date: Date?
    /// Whether the message is still to be read.
    public var isUnread: Bool?

    /// From, To and Cc are alternatives, so a person's token can be switched between them.
    public static let schema = SearchSchema<MailItem>(fields: [
        .text("subject", \.title, label: "Subject"),
        .category("from", \.sender, label: "From", icon: "person", color: .blue),
        .tags("to", \.recipients, label: "To", icon: "person", color: .green),
        .tags("cc", \.copies, label: "Cc", icon: "person", color: .teal),
        .text("body", \.body, label: "Body"),
        .category("mailbox", \.mailbox, label: "Mailbox", icon: "tray", color: .orange).hierarchy().searched(
            false),
        .date("date", \.date, label: "Date", icon: "calendar", color: .red),
        .flag("unread", \.isUnread, label: "Unread", icon: "envelope.badge"),
        .category("kind", \.kind, label: "Kind").searched(false),
    ]).forgiving().ranked(by: "date").alternatives("from", "to", "cc")

    /// The field's settings. An app adds stores for the recents and the saved searches.
    public static let configuration = SearchConfiguration {
        $0.sort = SearchSort(by: "date", descending: true)
        $0.sectionField = "kind"
        $0.sectionPageSize = 20
        $0.facetFields = ["from", "mailbox", "date", "unread"]
    }

    /// The contacts, and two hundred messages of the last months, the newest first.
    public static let samples: [MailItem] =
        people.enumerated().map {
            MailItem(id: -1 - $0, kind: .contact, title: $1.searchLabel, body: $1.searchDetail ?? "")
        }
        + (0..<200).map { message($0, sent: Date(timeIntervalSinceNow: -Double($0 * $0 * 300 + 600))) }

    /// The next unread message, for a count that starts at zero.
    public static func arriving(_ number: Int) -> MailItem {
        var message = message(200 + number, sent: Date())
        message.mailbox = "Inbox"
        message.isUnread = true
        return message
    }

    /// Adds a message every two seconds, until the task is cancelled.
    public static func deliver(to mail: SearchLiveIndex<MailItem>) async throws {
        while true {
            try await Task.sleep(nanoseconds: 2_000_000_000)
            try await mail.upsert([arriving(mail.count - samples.count)])
        }
    }

    private static let people = [
        ("John Smith", "john@harbour.example"), ("John Smith", "j.smith@orchard.example"),
        ("Anna Berg", "anna@berg.example"),
        ("Maeve O’Rourke", "maeve@lantern.example"), ("Jürgen Müller", "jm@werkstatt.example"),
        ("Priya Nair", "priya@signal.example"), ("Kenji Sato", "kenji@meadow.example"),
    ].enumerated().map { Person(searchID: "p\($0)", searchLabel: $1.0, searchDetail: $1.1) }

    private static let topics = [
        (
            "Invoice for the roof", "Work/Invoices",
            "The invoice is attached, and payment is due within thirty days."
        ),
        ("Quarterly plan", "Work", "The budget for the warehouse still needs a second signature."),
        (
            "Design review", "Work/Projects",
            "The prototype passed every test except the one in the cold room."
        ),
        ("Lathe for sale", "Workshop", "It comes with two chucks and a set of chisels."),
        ("Dinner on Friday", "Inbox", "I have booked a table for six by the window."),
        ("Train tickets", "Travel", "We change at Basel and reach Milan just before midnight."),
    ]

    private static func message(_ number: Int, sent date: Date) -> MailItem {
        let (subject, mailbox, point) = topics[number % topics.count]
        let sender = people[number % people.count]
        let recipient = people[(number + 1 + number / 5 % 6) % people.count]
        let body = """
            Thank you for your last note, and sorry that this answer has taken so long. It has been a busy week \
            here, but things are calmer now. \(point) Let me know what you think when you have a moment.
            """
        return MailItem(
            id: number, kind: .message, title: (number % 4 == 0 ? "Re: " : "") + subject, body: body,
            sender: sender,
            recipients: [recipient], copies: number % 5 == 0 ? [people[(number + 3) % people.count]] : [],
            mailbox: mailbox, date: date, isUnread: number % 3 == 0 && number < 40)
    }
}
