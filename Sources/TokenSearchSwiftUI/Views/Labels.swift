#if canImport(SwiftUI)
import SwiftUI
import TokenSearch
import TokenSearchFieldSupport

/// A token's title, with the app's image or its icon if there is one.
struct TokenLabel: View {
    let token: SearchToken
    let title: String
    @Environment(\.tokenImage) var tokenImage

    var body: some View {
        if let image = tokenImage(token) {
            Label(title: { Text(title) }, icon: { Avatar(image: image) })
        } else if let icon = token.icon {
            Label(title: { Text(title) }, icon: { Image(icon: icon) })
        } else {
            Text(title)
        }
    }
}

/// A suggestion's image or icon, its label, its detail and its count.
struct SuggestionLabel: View {
    let suggestion: SearchSuggestion
    @Environment(\.tokenImage) var tokenImage

    var body: some View {
        HStack(spacing: 6) {
            picture.accessibilityHidden(true)
            if suggestion.isReading {
                reading
            } else {
                Text(suggestion.label).foregroundStyle(suggestion.isEmpty ? Color.secondary : Color.primary)
            }
            if let detail = suggestion.shownDetail {
                Text(detail).font(.caption).foregroundStyle(Color.secondary)
            }
            if let count = suggestion.count { Text(count.formatted()).foregroundStyle(Color.secondary) }
        }
    }

    /// The field as it would be after picking the reading of a phrase.
    @ViewBuilder private var reading: some View {
        ForEach(suggestion.tokens) { token in
            Text(token.shortLabel).lineLimit(1).foregroundStyle(Color.primary).padding(.horizontal, 6)
                .background((token.color?.color ?? Color.gray).opacity(0.25), in: Capsule())
        }
        if !suggestion.remainingText.isEmpty { Text(suggestion.remainingText).foregroundStyle(Color.primary) }
    }

    @ViewBuilder private var picture: some View {
        if let token = suggestion.token, let image = tokenImage(token) {
            Avatar(image: image)
        } else if let icon = suggestion.icon {
            Image(icon: icon).foregroundStyle(suggestion.color?.color ?? Color.secondary)
        }
    }
}

/// A button in a tinted capsule.
struct Chip<Content: View>: View {
    let color: SearchColor?
    let action: @MainActor () -> Void
    @ViewBuilder let content: Content

    var body: some View {
        Button(action: action) {
            content.font(.subheadline).lineLimit(1).padding(.horizontal, 12).padding(.vertical, 8)
                .background((color?.color ?? Color.gray).opacity(0.2), in: Capsule())
        }
        .buttonStyle(.plain)
    }
}

/// A row of chips that scrolls sideways.
struct ChipRow<Content: View>: View {
    @ViewBuilder let content: Content

    var body: some View {
        let row = ScrollView(.horizontal, showsIndicators: false) {
            HStack(spacing: 8) { content }.padding(.horizontal).padding(.vertical, 6)
        }
        #if os(tvOS) || os(watchOS)
        row
        #else
        row.background(.bar)
        #endif
    }
}

extension SearchColor {
    /// The colour for SwiftUI.
    public var color: Color {
        switch self {
        case .red: .red
        case .orange: .orange
        case .yellow: .yellow
        case .green: .green
        case .mint: .mint
        case .teal: .teal
        case .cyan: .cyan
        case .blue: .blue
        case .indigo: .indigo
        case .purple: .purple
        case .pink: .pink
        case .brown: .brown
        case .gray: .gray
        case .rgb(let red, let green, let blue):
            Color(red: Double(red) / 255, green: Double(green) / 255, blue: Double(blue) / 255)
        }
    }
}
#endif
