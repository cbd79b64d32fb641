"""The peers, each answering a keystroke in-process: 50 ranked records, the total and the suggestions' counts.

They are handed folded text, a parsed filter, the category values that match, and the values to count.
They do not highlight or look for ways out. All of that favours them.
"""
import sqlite3
from pathlib import Path
from typing import Any

import duckdb
import tantivy

Tree = list[Any]
Search = dict[str, Any]
Fields = dict[str, str]
TAG_SEPARATOR = "\x1f"


def literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def first_needle(tree: Tree) -> str | None:
    if tree[0] == "contains":
        return tree[2]
    children = tree[1:] if tree[0] in ("all", "any") else []
    return next((needle for child in children if (needle := first_needle(child))), None)


class SQLEngine:
    """What SQLite and DuckDB share."""

    def __init__(self, fields: Fields, connection: Any) -> None:
        self.fields, self.db = fields, connection
        self.text = next(iter(fields))

    def contains(self, needle: str) -> str:
        return f'instr("{self.text}", {literal(needle)}) > 0'

    def where(self, tree: Tree) -> str:
        kind, *rest = tree
        if kind in ("all", "any"):
            parts = [self.where(child) for child in rest] or ["true" if kind == "all" else "false"]
            return "(" + (" AND " if kind == "all" else " OR ").join(parts) + ")"
        if kind == "not":
            return f"NOT {self.where(rest[0])}"
        if kind == "contains":
            return self.contains(rest[1])
        if kind == "range":
            return f'("{rest[0]}" >= {rest[1]!r} AND "{rest[0]}" < {rest[2]!r})'
        name, values = rest
        listed = ", ".join(map(literal, values))
        if self.fields[name] == "tags":
            return f'id IN (SELECT id FROM "{name}" WHERE value IN ({listed}))'
        return f'"{name}" IN ({listed})'

    def search(self, search: Search) -> int:
        where, needle = self.where(search["filter"]), first_needle(search["filter"])
        order = "id"
        if needle:
            order = f'instr("{self.text}", {literal(needle)}) <> 1, length("{self.text}"), id'
        self.db.execute(f"SELECT * FROM records WHERE {where} ORDER BY {order} LIMIT 50").fetchall()
        for name, base, values in search["facets"]:
            listed = ", ".join(map(literal, values))
            source, column = "records", f'"{name}"'
            if self.fields[name] == "tags":
                source, column = f'"{name}" JOIN records USING (id)', "value"
            self.db.execute(
                f"SELECT {column}, count(*) FROM {source} WHERE {column} IN ({listed}) AND {self.where(base)} GROUP BY 1"
            ).fetchall()
        return self.db.execute(f"SELECT count(*) FROM records WHERE {where}").fetchone()[0]


class FTS5(SQLEngine):
    """A trigram index on the text and a B-tree on each other column, in memory."""

    def __init__(self, fields: Fields, rows: list[list[str]], path: Path) -> None:
        super().__init__(fields, sqlite3.connect(":memory:"))
        columns = ", ".join(f'"{name}" {"REAL" if kind == "number" else "TEXT"}' for name, kind in fields.items())
        self.db.execute(f"CREATE TABLE records (id INTEGER PRIMARY KEY, {columns})")
        self.db.executemany(f"INSERT INTO records VALUES (NULL{', ?' * len(fields)})", rows)
        self.db.execute(
            f'CREATE VIRTUAL TABLE fts USING fts5("{self.text}", content=records, content_rowid=id,'
            " tokenize='trigram case_sensitive 1')"
        )
        self.db.execute("INSERT INTO fts (fts) VALUES ('rebuild')")
        for position, (name, kind) in enumerate(fields.items()):
            if kind == "tags":
                self.db.execute(f'CREATE TABLE "{name}" (value TEXT, id INTEGER, PRIMARY KEY (value, id)) WITHOUT ROWID')
                pairs = ((tag, id) for id, row in enumerate(rows, 1) for tag in row[position].split(TAG_SEPARATOR))
                self.db.executemany(f'INSERT INTO "{name}" VALUES (?, ?)', pairs)
            elif kind != "text":
                self.db.execute(f'CREATE INDEX "by {name}" ON records ("{name}")')
        self.db.execute("ANALYZE")

    def contains(self, needle: str) -> str:
        if len(needle) < 3:
            return super().contains(needle)
        phrase = '"' + needle.replace('"', '""') + '"'
        return f"id IN (SELECT rowid FROM fts WHERE fts MATCH {literal(phrase)})"


class DuckDB(SQLEngine):
    """Plain tables in memory, read with DuckDB's own CSV reader."""

    def __init__(self, fields: Fields, rows: list[list[str]], path: Path) -> None:
        super().__init__(fields, duckdb.connect())
        types = {name: "DOUBLE" if kind == "number" else "VARCHAR" for name, kind in fields.items()}
        texts = [name for name in fields if types[name] == "VARCHAR"]
        self.db.execute(
            f"CREATE TABLE records AS SELECT row_number() OVER () AS id, * FROM read_csv({literal(str(path))},"
            f" columns={types}, force_not_null={texts}, delim='\t', quote='', skip=1, header=false, auto_detect=false)"
        )
        for name in (name for name, kind in fields.items() if kind == "tags"):
            self.db.execute(
                f'CREATE TABLE "{name}" AS SELECT id, unnest(string_split(records."{name}", chr(31))) AS value FROM records'
            )


class Tantivy:
    """N-grams of one to three letters on the text, and fast fields for the rest, in memory.

    Its n-grams have no positions, so a longer word is all its trigrams, which can match too much.
    """

    def __init__(self, fields: Fields, rows: list[list[str]], path: Path) -> None:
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
            for (name, kind), cell in zip(fields.items(), row):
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
        return found.count


ENGINES = {"SQLite FTS5": FTS5, "DuckDB": DuckDB, "tantivy": Tantivy}
