"""tantivy as a peer for exact search, in-process: 50 ranked records, the total and the suggestions' counts.

It is handed folded text, a parsed filter, the category values that match, and the values to count.
It does not highlight or look for ways out. All of that favours it.
"""

from typing import Any

import tantivy

Tree = list[Any]
Search = dict[str, Any]
Fields = dict[str, str]
TAG_SEPARATOR = "\x1f"


class Tantivy:
    """N-grams of one to three letters on the text, and fast fields for the rest, in memory.

    Its n-grams have no positions, so a longer word is all its trigrams, which can match too much.
    """

    def __init__(self, fields: Fields, rows: list[list[str]]) -> None:
        builder = tantivy.SchemaBuilder()
        for name, kind in fields.items():
            if kind == "number":
                builder.add_float_field(name, stored=True, indexed=True, fast=True)
            elif kind == "text":
                builder.add_text_field(name, stored=True, tokenizer_name="grams", index_option="freq")
            else:
                builder.add_text_field(name, stored=True, fast=True, tokenizer_name="raw", index_option="basic")
        self.schema = builder.build()
        index = tantivy.Index(self.schema)
        index.register_tokenizer("grams", tantivy.TextAnalyzerBuilder(tantivy.Tokenizer.ngram(1, 3, False)).build())
        writer = index.writer(heap_size=1_000_000_000)
        for row in rows:
            document = tantivy.Document()
            for (name, kind), cell in zip(fields.items(), row, strict=True):
                if kind == "number":
                    document.add_float(name, float(cell))
                else:
                    for value in cell.split(TAG_SEPARATOR):
                        document.add_text(name, value)
            writer.add_document(document)
        writer.commit()
        writer.wait_merging_threads()
        index.reload()
        self.searcher = index.searcher()

    def query(self, tree: Tree) -> tantivy.Query:
        kind, *rest = tree
        make, occur = tantivy.Query, tantivy.Occur
        if kind == "all" and not rest:
            return make.all_query()
        if kind == "all":
            clauses = [(occur.MustNot, self.query(c[1])) if c[0] == "not" else (occur.Must, self.query(c)) for c in rest]
            has_positive = any(child[0] != "not" for child in rest)
            return make.boolean_query(clauses + ([] if has_positive else [(occur.Must, make.all_query())]))
        if kind == "any":
            return make.boolean_query([(occur.Should, self.query(child)) for child in rest])
        if kind == "not":
            return self.query(["all", tree])
        if kind == "range":
            return make.range_query(self.schema, rest[0], tantivy.FieldType.Float, float(rest[1]), float(rest[2]), True, False)
        if kind == "in":
            return make.term_set_query(self.schema, rest[0], rest[1])
        name, needle = rest
        grams = {needle[start : start + 3] for start in range(max(len(needle) - 2, 1))}
        return make.boolean_query([(occur.Must, make.term_query(self.schema, name, gram, "freq")) for gram in grams])

    def search(self, search: Search) -> int:
        found = self.searcher.search(self.query(search["filter"]), 50, count=True)
        for _, address in found.hits:
            self.searcher.doc(address)
        for name, base, values in search["facets"]:
            conditions = base[1:] if base[0] == "all" else [base]
            query = self.query(["all", ["in", name, values], *conditions])
            self.searcher.aggregate(query, {"values": {"terms": {"field": name, "size": 8}}})
        return int(found.count)
