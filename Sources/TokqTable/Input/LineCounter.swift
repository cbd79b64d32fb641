/// Turns byte offsets into line numbers for messages. It counts nothing until it is asked.
struct LineCounter {
    private static let stride = 1 << 16

    let bytes: Bytes
    /// The line at each multiple of `stride`, so that many messages do not each count from the top.
    private var checkpoints = [1]

    init(_ bytes: Bytes) { self.bytes = bytes }

    mutating func line(at offset: Int) -> Int {
        let block = offset / Self.stride
        while checkpoints.count <= block {
            let end = checkpoints.count * Self.stride
            checkpoints.append(checkpoints[checkpoints.count - 1] + lineEnds(in: end - Self.stride..<end))
        }
        return checkpoints[block] + lineEnds(in: block * Self.stride..<offset)
    }

    private func lineEnds(in range: Range<Int>) -> Int {
        range.count { bytes[$0] == .lineFeed || (bytes[$0] == .carriageReturn && bytes[$0 + 1] != .lineFeed) }
    }
}

extension Bytes {
    func line(at offset: Int) -> Int {
        var counter = LineCounter(self)
        return counter.line(at: offset)
    }
}
