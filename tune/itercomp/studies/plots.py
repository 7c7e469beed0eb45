"""The selection study's figures as pictures."""

from collections.abc import Sequence
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from itercomp.studies.runs import BUDGETS, CONTROL, REFERENCE_BUDGET
from itercomp.studies.summary import LEVELS, Row, Summary
from itercomp.studies.tables import TITLES

_SHARE = f"% of the speedup of {REFERENCE_BUDGET} random executions"


def draw(summary: Summary, out: Path) -> None:
    for name, title in TITLES.items():
        if rows := summary.series.get(name):
            figure = Figure(figsize=(8, 4.5), layout="constrained")
            axes = figure.subplots()
            (_by_budget if name in ("strategies", "searches") else _by_setting)(axes, rows)
            axes.set(title=title, ylabel=_SHARE)
            axes.grid(alpha=0.3)
            axes.legend()
            figure.savefig(out / f"{name}.png")
    if rows := summary.series.get("strategies"):
        _levels(rows).savefig(out / "levels.png")


def _by_label(rows: Sequence[Row]) -> dict[str, list[Row]]:
    return {each.label: [row for row in rows if row.label == each.label] for each in rows}


def _by_budget(axes: Axes, rows: Sequence[Row]) -> None:
    lines = _by_label(rows)
    for number, (label, line) in enumerate(lines.items()):
        aside = 0.04 * (number - (len(lines) - 1) / 2)  # so that the bars do not hide each other
        _line(axes, line, label, aside, ":" if label == CONTROL else "-")
        axes.set_xticks(range(len(line)), [str(row.budget) for row in line])
    axes.set_xlabel("executions")


def _by_setting(axes: Axes, rows: Sequence[Row]) -> None:
    for number, budget in enumerate(sorted({row.budget for row in rows})):
        line = [row for row in rows if row.budget == budget]
        _line(axes, line, f"{budget} executions", 0.08 * number, "-")
        axes.set_xticks(range(len(line)), [row.label for row in line], rotation=45)


def _line(axes: Axes, rows: Sequence[Row], label: str, aside: float, style: str) -> None:
    places = [place + aside for place in range(len(rows))]
    shares, deviations = [row.share for row in rows], [row.deviation for row in rows]
    axes.errorbar(places, shares, deviations, fmt=f"o{style}", label=label, elinewidth=0.6)


def _levels(rows: Sequence[Row]) -> Figure:
    figure = Figure(figsize=(10, 6), layout="constrained")
    for number, (label, line) in enumerate(_by_label(rows).items(), 1):
        axes = figure.add_subplot(2, 3, number)
        for level in LEVELS:
            axes.plot(BUDGETS, [row.reaching[level] for row in line], "o-", label=f"{level}%")
        axes.set(title=label, xticks=BUDGETS, ylim=(-3, 103))
    figure.legend(*figure.axes[0].get_legend_handles_labels(), loc="outside right center")
    figure.supxlabel("executions")
    figure.supylabel("% of cases that reach the level")
    return figure
