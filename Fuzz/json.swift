func fuzz(_ bytes: [UInt8]) {
    var options = ReadOptions()
    options.format = .json
    checkTable(bytes, options: options)
}
