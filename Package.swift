// swift-tools-version: 6.0

import PackageDescription

let package = Package(
    name: "swift-token-search",
    platforms: [.iOS(.v15), .macOS(.v12), .tvOS(.v15), .watchOS(.v8), .visionOS(.v1)],
    products: [
        .library(name: "TokenSearch", targets: ["TokenSearch"]),
        .executable(name: "tokq", targets: ["tokq"]),
    ],
    targets: [
        .target(name: "TokenSearch"),
        .target(name: "TokqTable"),
        .target(name: "TokqCommand", dependencies: ["TokenSearch", "TokqTable"]),
        .executableTarget(name: "tokq", dependencies: ["TokqCommand"]),
        .testTarget(name: "TokqTests", dependencies: ["TokqCommand", "TokqTable"]),
    ]
)
