"""The plots of one kernel. One that its result has no data for is left out."""

import io
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import accumulate
from typing import TypeVar

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, LogLocator, MaxNLocator, NullFormatter

from itercomp.core.space import Value
from itercomp.reports.results import StoredResult, StoredTrial

T = TypeVar("T")

_STYLE = {"text.parse_math": False, "font.size": 9, "svg.hashsalt": "itercomp"}
_MOST_LABELS = 12


def plots(result: StoredResult) -> Iterator[tuple[str, bytes]]:
    """Each title, with its SVG."""
    return drawn(_PLOTS, result)


def drawn(
    drawings: Mapping[str, Callable[[Axes, T], bool]], subject: T, height: float = 3.1
) -> Iterator[tuple[str, bytes]]:
    """A drawing returns whether it had data."""
    for title, draw in drawings.items():
        with matplotlib.rc_context(_STYLE):  # type: ignore[arg-type]
            figure = Figure(figsize=(4.8, height), layout="constrained")
            if draw(figure.subplots(), subject):
                image = io.BytesIO()
                figure.savefig(image, format="svg", metadata={"Date": None, "Creator": None})
                yield title, image.getvalue()


def _timed(result: StoredResult) -> list[tuple[StoredTrial, float]]:
    return [(trial, trial.time) for trial in result.trials if trial.time]


def _time_axis(axes: Axes, metric: str) -> None:
    axes.set(yscale="log", ylabel="time" if metric == "seconds" else metric)
    low, high = axes.get_ylim()
    steps = LogLocator(subs=(1, 2, 5) if high < 1000 * low else (1,))
    axes.yaxis.set_major_locator(steps if high > 5 * low else MaxNLocator(5))
    axes.yaxis.set_major_formatter(EngFormatter("s" if "seconds" in metric else ""))
    axes.yaxis.set_minor_formatter(NullFormatter())
    axes.grid(alpha=0.25)


def _before_and_after(axes: Axes, result: StoredResult) -> bool:
    if not result.original_time or not result.winner_time:
        return False
    spreads = {
        "original": [each.original for each in result.rounds if each.original],
        "winner": [each.winner for each in result.rounds if each.winner],
    }
    race_dots(axes, spreads, (result.original_time, result.winner_time), result.metric)
    return True


def race_dots(
    axes: Axes, spreads: Mapping[str, Sequence[float]], typicals: Sequence[float], metric: str
) -> None:
    """Two contenders: a line at the typical time of each, and a dot for each of its rounds."""
    for place, (times, typical) in enumerate(zip(spreads.values(), typicals, strict=True)):
        axes.hlines(typical, place - 0.3, place + 0.3, f"C{1 - place}")
        aside = np.linspace(-0.2, 0.2, len(times) + 2)[1:-1]
        axes.plot(place + aside, times, ".", color=f"C{1 - place}")
    axes.set_xticks((0, 1), list(spreads))
    axes.set_xlabel("a dot for each round of the final race" if any(spreads.values()) else "")
    _time_axis(axes, metric)


def _best_so_far(axes: Axes, result: StoredResult) -> bool:
    timed = {number: t.time for number, t in enumerate(result.trials, 1) if t.time}
    if not timed:
        return False
    axes.plot(list(timed), list(timed.values()), ".", color="0.65", label="variant")
    axes.step(list(timed), list(accumulate(timed.values(), min)), where="post", label="best so far")
    if result.original_time:
        axes.axhline(result.original_time, color="C1", linestyle="--", label="original")
    axes.set_xlabel("executions")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.legend()
    _time_axis(axes, result.metric)
    return True


def _heat_map(axes: Axes, result: StoredResult) -> bool:
    """Over the two parameters that varied most. A cell has the best time of its variants."""
    timed = _timed(result)
    points = [*(trial.parameters for trial, _ in timed), *result.filtered]
    varied = Counter(name for name, _ in {pair for point in points for pair in point.items()})
    names = sorted(varied, key=lambda name: (-varied[name], name))[:2]
    if len(names) < 2 or not timed:
        return False
    across, up = (_ordered([point.get(name, "") for point in points]) for name in names)

    def cell(point: Mapping[str, Value]) -> tuple[int, int]:
        return across.index(point.get(names[0], "")), up.index(point.get(names[1], ""))

    best = np.full((len(across), len(up)), np.nan)
    for trial, time in timed:
        best[cell(trial.parameters)] = np.fmin(best[cell(trial.parameters)], time)
    shares = np.nanmin(best) / best.T
    image = axes.imshow(shares, origin="lower", aspect="auto", vmax=1, interpolation="none")
    axes.figure.colorbar(image, label="speed, as a share of the best")
    if result.filtered:
        columns, rows = zip(*map(cell, result.filtered), strict=True)
        axes.plot(columns, rows, "x", color="0.6", markersize=3, label="filtered out by the model")
        axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), frameon=False)
    for axis, name, values in ((axes.xaxis, names[0], across), (axes.yaxis, names[1], up)):
        shown = range(0, len(values), -(-len(values) // _MOST_LABELS))
        axis.set_ticks(shown, [str(values[index]) or "none" for index in shown])
        axis.set_label_text(name)
    axes.tick_params("x", rotation=45)
    return True


def _ordered(values: Sequence[Value]) -> list[Value]:
    return sorted(set(values), key=lambda v: (0, v, "") if isinstance(v, int) else (1, 0, v))


def _scatter(
    axes: Axes, result: StoredResult, label: str, value: Callable[[StoredTrial], float | None]
) -> bool:
    pairs = [(x, time, trial) for trial, time in _timed(result) if (x := value(trial))]
    if not pairs:
        return False
    axes.plot([x for x, _, _ in pairs], [time for _, time, _ in pairs], ".", label="variant")
    for x, time, _ in [pair for pair in pairs if pair[2].parameters == result.parameters][:1]:
        axes.plot(x, time, "*", color="C3", markersize=11, label="winner")
    axes.set_xlabel(label)
    axes.xaxis.set_major_locator(MaxNLocator(5))
    axes.xaxis.set_major_formatter(EngFormatter())
    axes.legend()
    _time_axis(axes, result.metric)
    return True


def _against_model(axes: Axes, result: StoredResult) -> bool:
    return _scatter(axes, result, "the model's cycles", lambda trial: trial.predicted) or _scatter(
        axes, result, "the model's working set, bytes", lambda trial: trial.working_set
    )


def _against_size(axes: Axes, result: StoredResult) -> bool:
    return _scatter(axes, result, "code size, bytes", lambda trial: trial.code_size) or _scatter(
        axes, result, "bytes of code in the measured object", lambda trial: trial.object_size
    )


_PLOTS = {
    "Before and after": _before_and_after,
    "Best so far": _best_so_far,
    "The space": _heat_map,
    "The model against measured time": _against_model,
    "Time against code size": _against_size,
}
