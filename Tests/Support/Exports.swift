@_exported import TokenSearchTesting
