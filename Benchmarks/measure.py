"""Runs the library, its peers and whole commands. Each part's figures go to a JSON file of its own."""
import argparse
import csv
import json
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

import engines
import report

ROOT = Path(__file__).resolve().parent.parent
WORK = ROOT / ".build" / "benchmark"
BINARIES = ROOT / ".build" / "release"
Figures = dict[str, Any]


def places(kind: str, suffix: str = "tsv") -> Path:
    source, tabbed = WORK / f"{kind}.csv", WORK / f"{kind}.tsv"
    if not tabbed.exists():
        source.write_bytes(subprocess.check_output([sys.executable, ROOT / "scripts/make-places", kind]))
        with source.open(newline="", encoding="utf-8") as lines:
            rows = ["\t".join(" ".join(cell.split()) for cell in row) + "\n" for row in csv.reader(lines)]
        tabbed.write_text("".join(rows), encoding="utf-8")
    return WORK / f"{kind}.{suffix}"


def library(*arguments: str | Path) -> Figures:
    return json.loads(subprocess.check_output([BINARIES / "keystrokes", *arguments]))


def pruned(tree: engines.Tree) -> engines.Tree:
    """Drops alternatives that no value matches, as an app would."""
    if tree[0] in ("all", "any", "not"):
        children = [pruned(child) for child in tree[1:]]
        return [tree[0], *(child for child in children if tree[0] != "any" or child != ["any"])]
    return ["any"] if tree[0] == "in" and not tree[2] else tree


def with_peers(kind: str, path: Path) -> Figures:
    export = WORK / "export.tsv"
    figures = library(kind, path, "--export", export)
    header, *lines = export.read_text(encoding="utf-8").split("\n")
    fields, rows = dict(json.loads(header)), [line.split("\t") for line in lines]
    searches = [
        {"filter": pruned(search["filter"]), "facets": [[name, pruned(base), values] for name, base, values in search["facets"]]}
        for search in figures.pop("searches")
    ]
    figures["peers"] = {}
    for name, make in engines.ENGINES.items():
        start = time.perf_counter()
        engine = make(fields, rows, export)
        build = time.perf_counter() - start
        replays, totals = [], []
        # The one peer that is close gets the library's three replays; the others take minutes for one.
        for _ in range(3 if name == "tantivy" else 1):
            times, totals = [], []
            for search in searches:
                start = time.perf_counter()
                totals.append(engine.search(search))
                times.append(time.perf_counter() - start)
            replays.append(times)
        differing = []
        for text, search, theirs, ours in zip(figures["texts"], searches, totals, figures["totals"]):
            if theirs != ours and not (name == "tantivy" and has_long_needle(search["filter"])):
                sys.exit(f"{name} finds {theirs} for {text!r}, and the library {ours}")
            differing.append(theirs != ours)
        times = [statistics.median(key) for key in zip(*replays)]
        figures["peers"][name] = {"build": build, "times": times, "differing": sum(differing)}
    return figures


def has_long_needle(tree: engines.Tree) -> bool:
    if tree[0] in ("all", "any", "not"):
        return any(map(has_long_needle, tree[1:]))
    return tree[0] == "contains" and len(tree[2]) > 3


def commands() -> Figures:
    """The median of five runs of each whole command, counting the names that hold `ber`."""
    path = str(places("names", "csv"))
    duck = (
        "import duckdb, time; start = time.perf_counter();"
        f"print(duckdb.sql(\"SELECT count(*) FROM read_csv('{path}', quote=chr(34)) WHERE name ILIKE '%ber%'\").fetchall()[0][0],"
        " time.perf_counter() - start)"
    )
    lines = {
        "tokq": [str(BINARIES / "tokq"), path, "--in", "name", "-q", "ber", "--count"],
        "tokq, all text columns": [str(BINARIES / "tokq"), path, "-q", "ber", "--count"],
        "DuckDB": [sys.executable, "-c", duck],
        "fzf": ["sh", "-c", f"fzf --exact --filter ber --delimiter , --nth 1 <'{path}' | wc -l"],
        "Miller": ["mlr", "--icsv", "--onidx", "filter", '$name =~ "ber"i', "then", "count", path],
    }
    figures: Figures = {"fileBytes": os.path.getsize(path), "commands": {}}
    for name, line in lines.items():
        runs = []
        for _ in range(5):
            start = time.perf_counter()
            run = subprocess.run(["/usr/bin/time", "-f", "%M", *line], capture_output=True, check=True, text=True)
            runs.append((time.perf_counter() - start, int(run.stderr.split()[-1]) * 1024, run.stdout.split()))
        seconds, peak, output = sorted(runs)[2]
        figures["commands"][name] = {"seconds": seconds, "peak": peak, "count": int(output[0])}
        if name == "DuckDB":
            figures["commands"]["DuckDB, without starting Python"] = {"seconds": float(output[1]), "peak": peak, "count": int(output[0])}
    return figures


def opensearch() -> Figures:
    script = ROOT / "scripts/opensearch"
    url = subprocess.check_output([script, "start"], text=True, env={**os.environ, "OPENSEARCH_HEAP": "2g"}).split()[-1]
    try:
        return library("places", places("names"), "--store", f"{url}/benchmark")
    finally:
        subprocess.run([script, "stop"], check=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="Benchmarks/run", description=__doc__)
    parser.add_argument("parts", nargs="*", help="what to measure anew; default: all")
    parser.add_argument("--films", type=Path, help="JSON Lines with title, year, genres and cast")
    options = parser.parse_args()
    parts = {
        "names": lambda: with_peers("places", places("names")),
        "places": lambda: with_peers("places", places("places")),
        "films": lambda: with_peers("films", options.films),
        "long": lambda: with_peers("long", options.films),
        "names-x10": lambda: library("places-x10", places("names")),
        "commands": commands,
        "sqlite": lambda: library("places", places("names"), "--store", WORK / "names.sqlite"),
        "opensearch": opensearch,
        "report": dict,
    }
    for name in options.parts or parts:
        if name not in parts:
            parser.error(f"the parts are {', '.join(parts)}")
        if name in ("films", "long") and not options.films:
            print(f"Skipping {name}: it needs --films.", file=sys.stderr)
            continue
        print(f"Measuring {name}…", file=sys.stderr)
        (WORK / f"{name}.json").write_text(json.dumps(parts[name]()))
    measured = {path.stem: json.loads(path.read_text()) for path in WORK.glob("*.json")}
    print(report.tables(measured))
    if "names" in measured:
        (WORK / "keystrokes.svg").write_text(report.chart(measured["names"]), encoding="utf-8")


if __name__ == "__main__":
    main()
