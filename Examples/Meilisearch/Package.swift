// swift-tools-version: 6.0

import PackageDescription

// A package of its own, so that it sees only the public API.
let package = Package(
    name: "MeilisearchSource",
    platforms: [.iOS(.v15), .macOS(.v12)],
    dependencies: [.package(name: "swift-token-search", path: "../..")],
    targets: [
        .target(
            name: "MeilisearchSource",
            dependencies: ["TokenSearch", "TokenSearchHTTP"].map {
                .product(name: $0, package: "swift-token-search")
            }),
        .testTarget(
            name: "MeilisearchSourceTests",
            dependencies: [
                "MeilisearchSource", .product(name: "TokenSearchTesting", package: "swift-token-search"),
            ]),
    ]
)
