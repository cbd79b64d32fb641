import Foundation

extension Date {
    /// The first date at or after a number of seconds since 1970. Counting from 2001 can round a bound down.
    package static func least(atLeast seconds: Double) -> Date {
        let date = Date(timeIntervalSince1970: seconds)
        return date.timeIntervalSince1970 >= seconds
            ? date : Date(timeIntervalSinceReferenceDate: date.timeIntervalSinceReferenceDate.nextUp)
    }
}
