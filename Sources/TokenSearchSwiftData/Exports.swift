// An app that imports the adapter needs no second import for its schema.
@_exported import TokenSearch
