func fuzz(_ bytes: [UInt8]) {
    checkTable(bytes, options: ReadOptions())
}
