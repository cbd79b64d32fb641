#if canImport(SwiftUI)
import SwiftUI
import TokenSearch

#if os(macOS)
import AppKit
#else
import UIKit
#endif

extension View {
    /// Gives tokens the app's own images, such as people's photos, in the field and in suggestions.
    ///
    /// Apply it after `tokenSearchable`. The bridge needs iOS 16 to show them in its field.
    ///
    /// - Parameter image: Gives a token's image, or nil for the token's icon.
    /// - Returns: A view whose search fields use the images.
    public func searchTokenImage(_ image: @escaping @MainActor (SearchToken) -> Image?) -> some View {
        environment(\.tokenImage, image)
    }
}

extension EnvironmentValues {
    private struct TokenImageKey: EnvironmentKey {
        static let defaultValue: @MainActor (SearchToken) -> Image? = { _ in nil }
    }

    var tokenImage: @MainActor (SearchToken) -> Image? {
        get { self[TokenImageKey.self] }
        set { self[TokenImageKey.self] = newValue }
    }
}

/// An app's image, cut to the size and shape of a contact's photo.
struct Avatar: View {
    let image: Image

    var body: some View { image.resizable().scaledToFill().frame(width: 20, height: 20).clipShape(Circle()) }
}

extension Image {
    /// An SF Symbol, or else an image in the app's asset catalogue.
    init(icon name: String) {
        #if os(macOS)
        let isSymbol = NSImage(systemSymbolName: name, accessibilityDescription: nil) != nil
        #else
        let isSymbol = UIImage(systemName: name) != nil
        #endif
        self = isSymbol ? Image(systemName: name) : Image(decorative: name)
    }
}
#endif
