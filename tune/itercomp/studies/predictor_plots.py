"""The predictor study's figures as pictures."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogFormatter

from itercomp.studies.predictor_report import EVALUATIONS, PredictorSummary

_SHARE = "share of the best speedup"


def draw(summary: PredictorSummary, out: Path) -> None:
    with _plot(out / "predicted.png", "sequences, slowest first", _SHARE) as axes:
        axes.set_title(f"Predicted and actual for {summary.example} (Figure 2)", parse_math=False)
        for name, shares in summary.profile.items():
            axes.plot(shares, "-" if name == "actual" else ".", label=name, markersize=2)
    with _plot(out / "kernels.png", "", "speedup") as axes:
        axes.set(title=f"After {EVALUATIONS} evaluations (Figure 3)", yscale="log")
        names = [row.kernel for row in summary.kernels]
        axes.plot(names, [row.best for row in summary.kernels], "k_", label="best")
        for method in (method for method in summary.curves if "linear" not in method):
            axes.plot(names, [row.found[method] for row in summary.kernels], ".", label=method)
        axes.tick_params("x", rotation=90)
        axes.yaxis.set_major_formatter("{x:g}")
        axes.yaxis.set_minor_formatter(LogFormatter(minor_thresholds=(2, 0.4)))
    _curves(summary.curves, "Best so far (Figure 4)", out / "evaluations.png")
    _curves(summary.unseen, "Unseen sequences on unseen kernels", out / "unseen.png")


def _curves(curves: Mapping[str, Sequence[float]], title: str, path: Path) -> None:
    with _plot(path, "evaluations", _SHARE) as axes:
        axes.set(title=title, xscale="log")
        axes.xaxis.set_major_formatter("{x:g}")
        for name, shares in curves.items():
            style = ":" if "order" in name else "--" if "linear" in name else "-"
            axes.plot(range(1, len(shares) + 1), shares, style, label=name)


@contextmanager
def _plot(path: Path, across: str, up: str) -> Iterator[Axes]:
    figure = Figure(figsize=(11, 5), layout="constrained")
    axes = figure.subplots()
    yield axes
    axes.set(xlabel=across, ylabel=up)
    axes.grid(alpha=0.3)
    figure.legend(loc="outside right upper")
    figure.savefig(path)
