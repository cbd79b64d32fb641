func fuzz(_ bytes: [UInt8]) {
    var (whole, split, halting) = (KeyDecoder(), KeyDecoder(), KeyDecoder())
    let keys = whole.feed(bytes)
    precondition(bytes.flatMap { split.feed([$0]) } == keys, "splitting the bytes changed the keys")

    // 0xFF is in no key, so it can stand for a pause.
    let paused = bytes.flatMap { $0 == 0xFF ? halting.pause() : halting.feed([$0]) }
    for case .text(let text) in keys + paused {
        precondition(!text.unicodeScalars.contains { $0.properties.generalCategory == .control })
    }
}
