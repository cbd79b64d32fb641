extension UInt8 {
    static var tab: UInt8 { 0x09 }
    static var lineFeed: UInt8 { 0x0A }
    static var carriageReturn: UInt8 { 0x0D }
    static var space: UInt8 { 0x20 }
    static var quote: UInt8 { 0x22 }
    static var plus: UInt8 { 0x2B }
    static var comma: UInt8 { 0x2C }
    static var minus: UInt8 { 0x2D }
    static var point: UInt8 { 0x2E }
    static var slash: UInt8 { 0x2F }
    static var digitZero: UInt8 { 0x30 }
    static var colon: UInt8 { 0x3A }
    static var semicolon: UInt8 { 0x3B }
    static var equals: UInt8 { 0x3D }
    static var openBracket: UInt8 { 0x5B }
    static var backslash: UInt8 { 0x5C }
    static var closeBracket: UInt8 { 0x5D }
    static var openBrace: UInt8 { 0x7B }
    static var bar: UInt8 { 0x7C }
    static var closeBrace: UInt8 { 0x7D }

    var isDigit: Bool { self &- .digitZero < 10 }
    var isLetter: Bool { (self | 0x20) &- 0x61 < 26 }
    var isLineEnd: Bool { self == .lineFeed || self == .carriageReturn }
    var isWhiteSpace: Bool { self <= .space && (self == .space || self == .tab || isLineEnd) }
    var lowercased: UInt8 { self &- 0x41 < 26 ? self | 0x20 : self }
}
