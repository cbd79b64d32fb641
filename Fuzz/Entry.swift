import Foundation

/// The target that `scripts/fuzz` asks for. Each folder beside this file defines its `targets`.
private let target = targets[ProcessInfo.processInfo.environment["FUZZ_TARGET"] ?? ""]

/// libFuzzer's entry point.
@_cdecl("LLVMFuzzerTestOneInput")
public func testOneInput(_ start: UnsafePointer<UInt8>, _ count: Int) -> CInt {
    guard let target else { fatalError("Set FUZZ_TARGET to one of \(targets.keys.sorted()).") }
    target(Array(UnsafeBufferPointer(start: start, count: count)))
    return 0
}
