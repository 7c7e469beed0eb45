"""The selection study's figures as Markdown."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from tabulate import tabulate

from itercomp.studies.runs import REFERENCE_BUDGET
from itercomp.studies.summary import LEVELS, Row, Summary

TITLES = {
    "strategies": "Strategies (Figure 3)",
    "alpha": "Pre-SIM by alpha",
    "beta": "Post-MOD by beta (Figure 2)",
    "gamma-delta": "Pre-MOD by gamma and delta",
    "searches": "Execution-only searches",
}
_SHARE = f"Percent of the speedup of {REFERENCE_BUDGET} random executions, ± its deviation"


def render(summary: Summary) -> str:
    return "\n\n".join(_sections(summary))


def _sections(summary: Summary) -> Iterator[str]:
    yield from summary.settings
    if summary.missing:
        yield f"Not measured yet, and left out: {', '.join(summary.missing)}."
    if not summary.cases:
        return
    yield from _cases(summary)
    for name, title in TITLES.items():
        if rows := summary.series.get(name):
            cases = summary.series_cases[name]
            where = "every case" if len(cases) == len(summary.cases) else ", ".join(cases)
            yield f"## {title}\n\n{_SHARE}, by budget, on {where}."
            yield _by_budget(rows, _share)
            if name == "strategies":
                yield from _strategies(rows, summary.series["reference"][0])
        else:
            yield f"## {title}\n\nNo case has this part yet."
    yield f"## {REFERENCE_BUDGET} random executions against all points"
    yield _optimum(summary) if summary.optimum else "No case has this part yet."


def _cases(summary: Summary) -> Iterator[str]:
    yield "## Cases"
    yield table(
        ("case", "seeds", "measured", "failed", "original", "reference's speedup", "tile, unroll"),
        (
            (
                *(row.case, row.seeds, row.measured, row.failed),
                f"{row.original_seconds * 1e3:.3g} ms",
                f"{row.speedup:.2f}x",
                ", ".join(map(str, row.winner)) or "the original",
            )
            for row in summary.cases
        ),
    )
    yield (
        f"The original alone has {summary.original_share:.1f}% of the reference's speedup. Timed"
        f" again, the median winner took {summary.retimed_ratio:.3f} times its time in the search."
    )


def _strategies(rows: Sequence[Row], reference: Row) -> Iterator[str]:
    levels = " / ".join(map(str, LEVELS))
    yield f"## Levels reached (Figure 4)\n\nPercent of cases at {levels}% of that speedup or more."
    yield _by_budget(rows, lambda row: " / ".join(f"{part:.0f}" for part in row.reaching.values()))
    yield "## Steps considered (Table 2)"
    yield _by_budget([r for r in rows if r.label.startswith("pre-")], lambda r: f"{r.steps:.0f}")
    yield (
        "## Time saved\n\nSeconds on one core for building, running and models, and the percentage"
        f" saved of the reference's {reference.seconds:.1f} s."
    )
    yield _by_budget(rows, lambda row: f"{row.seconds:.1f} ({row.saved:.0f}%)")


def _optimum(summary: Summary) -> str:
    return table(
        ("case", "points", "best speedup", "seeds", "mean share of it", "least"),
        (
            (
                *(row.case, row.points, f"{row.speedup:.2f}x", row.seeds),
                *(f"{row.mean_share:.1f}%", f"{row.least_share:.1f}%"),
            )
            for row in summary.optimum
        ),
    )


def _share(row: Row) -> str:
    short = f" ({row.executions:.0f} ran)" if round(row.executions) < row.budget else ""
    return f"{row.share:.1f} ± {row.deviation:.1f}{short}"


def _by_budget(rows: Sequence[Row], cell: Callable[[Row], str]) -> str:
    budgets = sorted({row.budget for row in rows})
    cells = {(row.label, row.budget): cell(row) for row in rows}
    labels = dict.fromkeys(row.label for row in rows)
    lines = ([label, *(cells[label, budget] for budget in budgets)] for label in labels)
    return table(["", *map(str, budgets)], lines)


def table(headers: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    return tabulate(list(rows), headers, tablefmt="github", disable_numparse=True)
