#if canImport(SwiftUI)
import SwiftUI

#if os(macOS)
import AppKit
#elseif !os(watchOS)
import UIKit
#endif

/// Has VoiceOver speak a sentence.
@MainActor
func announce(_ sentence: String) {
    #if os(macOS)
    NSAccessibility.post(
        element: NSApplication.shared, notification: .announcementRequested,
        userInfo: [.announcement: sentence, .priority: NSAccessibilityPriorityLevel.medium.rawValue])
    #elseif os(watchOS)
    if #available(watchOS 10.0, *) { AccessibilityNotification.Announcement(sentence).post() }
    #else
    UIAccessibility.post(notification: .announcement, argument: sentence)
    #endif
}
#endif
