"""Measures the library, its peers and whole commands, and prints the tables of docs/performance.md.

Each part's figures for each set are kept in a JSON file, so a later run can measure some of them anew.
"""

import argparse
import csv
import json
import os
import sqlite3
import statistics
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from typing import Any

import meilisearch
import peer
import report

ROOT = Path(__file__).resolve().parent.parent
WORK = Path(os.environ.get("BENCHMARK_WORK", ROOT / ".build" / "benchmark"))
BINARIES = ROOT / ".build" / "release"
REPLAYS = 3
SETS = ("films", "long", "notes", "places", "names")
FILM_SETS = ("films", "long", "notes")
# The sets that each part measures unless --sets says otherwise.
PARTS = {
    "memory": ("films", "long", "names"),
    "notes": ("notes",),
    "debug": ("films",),
    "results": ("names",),
    "growth": ("names",),
    "live": ("names",),
    "sqlite": ("films", "names"),
    "table": ("places", "names"),
    "commands": ("names",),
    "opensearch": ("names",),
}
MODES = {"exact": [], "forgiving": ["--forgiving"]}
Figures = dict[str, Any]


def places(name: str) -> Path:
    """Writes a set of places as CSV and with tabs, and returns the second."""
    source, tabbed = WORK / f"{name}.csv", WORK / f"{name}.tsv"
    if not tabbed.exists():
        source.write_bytes(subprocess.check_output([sys.executable, ROOT / "scripts/make-places", name]))
        with source.open(newline="", encoding="utf-8") as lines:
            rows = ["\t".join(" ".join(cell.split()) for cell in row) + "\n" for row in csv.reader(lines)]
        tabbed.write_text("".join(rows), encoding="utf-8")
    return tabbed


def library(part: str, name: str, options: argparse.Namespace, *flags: str | Path, folder: Path = BINARIES) -> Figures:
    records = [name, options.films] if name in FILM_SETS else ["places", places(name)]
    figures: Figures = json.loads(subprocess.check_output([folder / "keystrokes", part, *records, *flags]))
    return figures


def medians(replays: list[list[float]]) -> list[float]:
    return [statistics.median(times) for times in zip(*replays, strict=True)]


def free_text(figures: Figures) -> list[str]:
    return [text for text, kind in zip(figures["texts"], figures["kinds"], strict=True) if kind in report.FREE_TEXT]


def first_pass(name: str, options: argparse.Namespace, *flags: str) -> Figures:
    """Each figure's median over five new processes."""
    runs = [library("first", name, options, *flags) for _ in range(5)]
    lists = {key: medians([run[key] for run in runs]) for key in ("times", "phrases", "replays")}
    numbers = {key: statistics.median(run[key] for run in runs) for key in ("build", "peakBytes")}
    return runs[0] | lists | numbers


def pruned(tree: peer.Tree) -> peer.Tree:
    """Drops alternatives that no value matches, as an app would."""
    if tree[0] in ("all", "any", "not"):
        children = [pruned(child) for child in tree[1:]]
        return [tree[0], *(child for child in children if tree[0] != "any" or child != ["any"])]
    return ["any"] if tree[0] == "in" and not tree[2] else tree


def has_long_needle(tree: peer.Tree) -> bool:
    if tree[0] in ("all", "any", "not"):
        return any(map(has_long_needle, tree[1:]))
    return tree[0] == "contains" and len(tree[2]) > 3


def tantivy(figures: Figures, fields: peer.Fields, rows: list[list[str]]) -> Figures:
    searches = [
        {
            "filter": pruned(search["filter"]),
            "facets": [[name, pruned(base), values] for name, base, values in search["facets"]],
        }
        for search in figures["searches"]
    ]
    start = time.perf_counter()
    engine = peer.Tantivy(fields, rows)
    build = time.perf_counter() - start

    def timed(search: peer.Search, text: str, ours: int) -> float:
        start = time.perf_counter()
        theirs = engine.search(search)
        seconds = time.perf_counter() - start
        if theirs != ours and not has_long_needle(search["filter"]):
            sys.exit(f"tantivy finds {theirs} for {text!r}, and the library {ours}")
        return seconds

    replays = [list(map(timed, searches, figures["texts"], figures["exact"]["totals"])) for _ in range(REPLAYS)]
    return {"build": build, "times": medians(replays)}


def memory(name: str, options: argparse.Namespace) -> Figures:
    export = WORK / "export.tsv"
    figures = library("memory", name, options, *([] if options.no_peers else ["--export", str(export)]))
    for mode, flags in MODES.items():
        figures[mode] |= first_pass(name, options, *flags)
    if options.no_peers:
        return figures
    header, *lines = export.read_text(encoding="utf-8").split("\n")
    fields = dict(json.loads(header))
    rows = [line.split("\t") for line in lines]
    figures["tantivy"] = tantivy(figures, fields, rows)
    if options.meilisearch:
        texts = free_text(figures)
        with meilisearch.running(options.meilisearch, WORK / f"meilisearch-{name}") as server:
            server.load(fields, rows)
            highlighted = {"attributesToHighlight": [next(iter(fields))]}
            figures["meilisearch"] = medians([server.replay(texts, highlighted) for _ in range(REPLAYS)])
    return figures


def notes(name: str, options: argparse.Namespace) -> Figures:
    return {rows: first_pass(name, options, "--forgiving", "--rows", rows) for rows in ("2000", "20000")}


def debug(name: str, options: argparse.Namespace) -> Figures:
    subprocess.run(["swift", "build", "--package-path", ROOT, "--product", "keystrokes"], check=True, stdout=sys.stderr)
    unoptimised = library("first", name, options, "--forgiving", folder=BINARIES.parent / "debug")
    return {"release": first_pass(name, options, "--forgiving"), "debug": unoptimised}


def results(name: str, options: argparse.Namespace) -> Figures:
    figures = library("results", name, options)
    if options.meilisearch:
        rows = [line.split("\t") for line in places(name).read_text(encoding="utf-8").split("\n")[1:-1]]
        texts = free_text(figures)
        with meilisearch.running(options.meilisearch, WORK / f"meilisearch-places-{name}") as server:
            server.load_places(rows)
            figures["meilisearch"] = {
                asked: medians([server.replay(texts, search) for _ in range(REPLAYS)])
                for asked, search in meilisearch.PLACE_SEARCHES.items()
            }
    return figures


def growth(name: str, options: argparse.Namespace) -> Figures:
    figures: Figures = json.loads(subprocess.check_output([BINARIES / "keystrokes", "growth"]))
    return figures


def live(name: str, options: argparse.Namespace) -> Figures:
    return {mode: library("live", name, options, *flags) for mode, flags in MODES.items()}


def remove_database(path: Path) -> None:
    for file in path.parent.glob(f"{path.name}*"):
        file.unlink()


def sqlite_store(name: str, options: argparse.Namespace, mode: list[str]) -> Figures:
    store = WORK / f"{name}.sqlite"
    remove_database(store)
    flags = ["--store", str(store), *mode]
    figures = library("store", name, options, *flags)
    figures["indexBytes"] = next(WORK.glob(f"{store.name}-search-*")).stat().st_size
    figures["firstAnswers"] = []
    for query in ("", "ber"):
        launches = [library("open", name, options, *flags, "--query", query) for _ in range(5)]
        figures["firstAnswers"].append(statistics.median(launch["firstAnswer"] for launch in launches))
        figures["privateBytes"] = max(launch["privateBytes"] for launch in launches)
    return figures


def sqlite(name: str, options: argparse.Namespace) -> Figures:
    return {mode: sqlite_store(name, options, flags) for mode, flags in MODES.items()}


def table(name: str, options: argparse.Namespace) -> Figures:
    """An app's own table of 200,000 places, or of all the names."""
    if name not in ("places", "names"):
        sys.exit("A table is measured on places or names.")
    database = WORK / f"{name}.db"
    remove_database(database)
    flags = ["--store", str(database), *(["--rows", "200000"] if name == "places" else [])]
    figures = library("table", name, options, *flags)
    launches = [library("open-table", name, options, *flags) for _ in range(5)]
    figures["firstAnswer"] = statistics.median(launch["firstAnswer"] for launch in launches)
    return figures


def run_tokq(*arguments: str | Path) -> tuple[float, int, bytes]:
    """The seconds, the peak memory and the output."""
    start = time.perf_counter()
    line = ["/usr/bin/time", "-f", "%M", BINARIES / "tokq", *arguments]
    run = subprocess.run(line, capture_output=True, check=True, stdin=subprocess.DEVNULL)
    return time.perf_counter() - start, int(run.stderr.split()[-1]) * 1024, run.stdout


def commands(name: str, options: argparse.Namespace) -> Figures:
    """Whole runs of tokq on a file, on a store of it, and on a plain SQLite table of it."""
    if name not in ("places", "names"):
        sys.exit("The commands are measured on places or names.")
    file = places(name).with_suffix(".csv")
    store, database = WORK / "tokq.sqlite", WORK / "app.db"
    remove_database(store)
    remove_database(database)
    with file.open(newline="", encoding="utf-8") as lines, closing(sqlite3.connect(database)) as connection, connection:
        rows = csv.reader(lines)
        columns = next(rows)
        connection.execute(f"CREATE TABLE places ({', '.join(columns)})")
        connection.executemany(f"INSERT INTO places VALUES ({', '.join('?' * len(columns))})", rows)
    count = ["-q", "ber", "--count"]
    load = run_tokq(file, "--store", store)
    runs = {
        "tokq FILE -q": sorted(run_tokq(file, *count) for _ in range(5))[2],
        "tokq FILE --store S": load,
        "tokq --store S -q": sorted(run_tokq("--store", store, *count) for _ in range(5))[2],
        "tokq DB --table T -q, first run": run_tokq(database, "--table", "places", *count),
        "tokq DB --table T -q": sorted(run_tokq(database, "--table", "places", *count) for _ in range(5))[2],
    }
    if len({output for _, _, output in runs.values() if output}) != 1:
        sys.exit(f"The counts differ: {runs}")
    measured = {command: {"seconds": seconds, "peak": peak} for command, (seconds, peak, _) in runs.items()}
    return {"fileBytes": file.stat().st_size, "commands": measured}


def opensearch(name: str, options: argparse.Namespace) -> Figures:
    script = ROOT / "scripts/opensearch"
    url = subprocess.check_output([script, "start"], text=True, env={**os.environ, "OPENSEARCH_HEAP": "2g"}).split()[-1]
    try:
        return library("store", name, options, "--store", f"{url}/benchmark")
    finally:
        subprocess.run([script, "stop"], check=True)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="Benchmarks/run", description=__doc__)
    default = [part for part in PARTS if part != "opensearch"]
    parser.add_argument("--parts", nargs="*", choices=PARTS, default=default, help="default: all but opensearch")
    parser.add_argument("--sets", nargs="+", choices=SETS, help="default: those that the manual shows")
    parser.add_argument("--films", type=Path, help="JSON Lines with title, year, genres and cast")
    parser.add_argument("--meilisearch", metavar="PROGRAM", help="measure Meilisearch too; its indexes are kept")
    parser.add_argument("--no-peers", action="store_true", help="measure the library alone")
    return parser.parse_args()


def main() -> None:
    options = parse_options()
    parts = (memory, notes, debug, results, growth, live, sqlite, table, commands, opensearch)
    measures = {measure.__name__: measure for measure in parts}
    for part in options.parts:
        for name in options.sets or PARTS[part]:
            if name in FILM_SETS and not options.films:
                print(f"Skipping {part} on {name}: it needs --films.", file=sys.stderr)
                continue
            print(f"Measuring {part} on {name}…", file=sys.stderr)
            (WORK / f"{part}-{name}.json").write_text(json.dumps(measures[part](name, options)))
    measured = {
        part: {name: json.loads(file.read_text()) for name in SETS if (file := WORK / f"{part}-{name}.json").exists()}
        for part in PARTS
    }
    print(report.tables(measured))
    if "tantivy" in measured["memory"].get("names", {}):
        (WORK / "keystrokes.svg").write_text(report.chart(measured["memory"]["names"]), encoding="utf-8")


if __name__ == "__main__":
    main()
