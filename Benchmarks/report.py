"""Turns the measured figures into Markdown tables and a chart."""
import math
from typing import Any

Figures = dict[str, Any]
SETS = ("films", "long", "places", "names", "names-x10")


def percentile(times: list[float], share: float) -> float:
    return sorted(times)[min(int(len(times) * share), len(times) - 1)]


def duration(seconds: float) -> str:
    value, unit = (seconds, "s") if seconds >= 1 else (seconds * 1e3, "ms") if seconds >= 1e-4 else (seconds * 1e6, "µs")
    return f"{value:.0f} {unit}" if value >= 10 else f"{value:.1f} {unit}" if value >= 1 else f"{value:.2f} {unit}"


def spread(times: list[float]) -> str:
    return f"{duration(percentile(times, 0.5))} / {duration(percentile(times, 0.99))}"


def megabytes(count: int) -> str:
    return f"{count / 1e6:.0f} MB" if count >= 1e7 else f"{count / 1e6:.1f} MB"


def table(header: list[str], rows: list[list[str]]) -> str:
    lines = ["| " + " | ".join(row) + " |" for row in [header, *rows]]
    return "\n".join([lines[0], "|" + "---|" * len(header), *lines[1:]])


def engines(figures: Figures) -> dict[str, Figures]:
    return {"TokenSearch": figures, **figures["peers"]}


def tables(measured: dict[str, Figures]) -> str:
    sets = {name: measured[name] for name in SETS if name in measured}
    parts = [
        table(
            ["Set", "Rows", "Keys", "Keystroke", "Without reuse", "Worst", "Build", "Index", "Text", "Insert", "Update", "Remove"],
            [
                [name, f"{f['rows']:,}", str(len(f["times"])), spread(f["times"]), spread(f["timesWithoutReuse"]),
                 duration(max(f["times"])), duration(f["build"]), megabytes(f["indexBytes"]), megabytes(f["textBytes"]),
                 *(duration(f["edits"][edit]) for edit in ("insert", "update", "remove"))]
                for name, f in sets.items()
            ],
        )
    ]
    compared = {name: f for name, f in sets.items() if "peers" in f}
    if compared:
        parts.append(table(
            ["Set", *next(iter(compared.values()))["peers"], "Today's loop"],
            [
                [name, *(f"{spread(p['times'])}; built in {duration(p['build'])}" for p in f["peers"].values()),
                 duration(percentile(f["loop"], 0.5))]
                for name, f in compared.items()
            ],
        ))
    if "names" in sets:
        f = sets["names"]
        parts.append(table(
            ["Kind of keystroke", *engines(f)],
            [
                [kind, *(spread([t for t, k in zip(e["times"], f["kinds"]) if k == kind]) for e in engines(f).values())]
                for kind in dict.fromkeys(f["kinds"])
            ],
        ))
        parts.append(
            f"On names: one memchr pass takes {duration(f['memchr'])}, the first edit {duration(f['edits']['first'])},"
            f" and tantivy's total differs for {f['peers']['tantivy']['differing']} keystrokes."
        )
    if "commands" in measured:
        runs = measured["commands"]
        parts.append(table(
            [f"Command, on {megabytes(runs['fileBytes'])}", "Time", "Peak memory", "Count"],
            [[name, duration(c["seconds"]), megabytes(c["peak"]), f"{c['count']:,}"] for name, c in runs["commands"].items()],
        ))
    stores = {name: measured[name] for name in ("sqlite", "opensearch") if name in measured}
    if stores:
        parts.append(table(
            ["Store", "Rows", "Keys", "Keystroke", "Load"],
            [[name, f"{f['rows']:,}", str(len(f["times"])), spread(f["times"]), duration(f["build"])] for name, f in stores.items()],
        ))
    return "\n\n".join(parts)


def chart(figures: Figures) -> str:
    """A bar from each engine's median to its 99th percentile, on a logarithmic axis."""
    rows = {name: engine["times"] for name, engine in engines(figures).items()} | {"today's loop": figures["loop"]}
    bottom = 44 + 32 * len(rows)

    def x(seconds: float) -> int:
        return round(130 + (math.log10(seconds) + 4) * 95)

    marks = [f'<text x="16" y="24" font-weight="bold">One keystroke on {figures["rows"]:,} rows: median to 99th percentile</text>']
    for seconds, label in [(1e-4, "0.1 ms"), (1e-3, "1 ms"), (1 / 60, "one frame"), (0.1, "100 ms"), (1, "1 s"), (10, "10 s")]:
        colour = "#d1242f" if label == "one frame" else "#d0d7de"
        marks.append(f'<path d="M{x(seconds)} 40V{bottom}" stroke="{colour}"/>')
        marks.append(f'<text x="{x(seconds)}" y="{bottom + 18}" text-anchor="middle">{label}</text>')
    for row, (name, times) in enumerate(sorted(rows.items(), key=lambda item: percentile(item[1], 0.5))):
        y, left, right = 60 + 32 * row, x(percentile(times, 0.5)), x(percentile(times, 0.99))
        colour = "#8250df" if name == "TokenSearch" else "#8c959f"
        marks.append(f'<text x="16" y="{y + 4}">{name}</text>')
        marks.append(f'<path d="M{left} {y}H{right}" stroke="{colour}" stroke-width="12" stroke-linecap="round"/>')
        marks.append(f'<text x="{right + 14}" y="{y + 4}">{spread(times)}</text>')
    return "\n".join([
        f'<svg xmlns="http://www.w3.org/2000/svg" width="760" height="{bottom + 32}" font-family="sans-serif" font-size="13">',
        '<rect width="100%" height="100%" fill="#fff"/>', *marks, "</svg>\n",
    ])
