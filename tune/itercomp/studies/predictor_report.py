"""The predictor study's figures, and their tables."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean, geometric_mean, median

import numpy as np

from itercomp.search.predict.learners import Array
from itercomp.search.predict.records import KernelTimings
from itercomp.studies.predictors import Prediction
from itercomp.studies.tables import table

EVALUATIONS = 10
_MOST = 100
_MEANS = ["", "share of the best", "over the original", "over -Ofast", "the same, arithmetic"]
_SHOWN = (1, 2, 5, 10, 20, 50, 100)


@dataclass(frozen=True, slots=True)
class KernelRow:
    kernel: str
    best: float  # of all sequences, over the project's flags
    fast_math: float  # the speedup of -Ofast
    found: dict[str, float]  # by method, in `EVALUATIONS`


@dataclass(frozen=True, slots=True)
class PredictorSummary:
    platforms: list[str]
    sequences: int
    kernels: list[KernelRow]
    curves: dict[str, list[float]]  # by method: the mean share of the best, by evaluations
    unseen: dict[str, list[float]]
    example: str
    profile: dict[str, list[float]]  # that kernel's sequences, slowest first


def summarise_predictions(
    records: Sequence[KernelTimings], predictions: Sequence[Prediction], example: str | None
) -> PredictorSummary:
    """A search that finds nothing faster keeps the original."""
    rows, curves, unseen = [], [], []
    for record, prediction in zip(records, predictions, strict=True):
        speedups = np.maximum(record.speedups, 1)
        best = float(speedups.max())
        curves.append(_curves(speedups, prediction.orders))
        unseen.append(_curves(speedups[1::2], prediction.unseen))
        found = {name: best * float(own[:EVALUATIONS][-1]) for name, own in curves[-1].items()}
        fast_math = median(record.original) / median(record.fast_math or record.original)
        rows.append(KernelRow(record.kernel, best, fast_math, found))

    by_success = sorted(rows, key=lambda row: row.found["tournament, trees"] / row.best)
    example = example or by_success[len(rows) // 2].kernel
    at = [record.kernel for record in records].index(example)
    actual = np.array(records[at].speedups) / rows[at].best
    series = {"actual": actual, **{n: np.array(own) for n, own in predictions[at].shares.items()}}
    return PredictorSummary(
        list(dict.fromkeys(str(record.platform) for record in records)),
        len(records[0].sequences),
        rows,
        _means(curves),
        _means(unseen),
        example,
        {name: own[np.argsort(actual)].tolist() for name, own in series.items()},
    )


def _curves(speedups: Array, orders: Mapping[str, list[list[int]]]) -> dict[str, Array]:
    shares = speedups / speedups.max()
    return {
        name: np.maximum.accumulate(shares[np.array(own)[:, :_MOST]], axis=1).mean(axis=0)
        for name, own in orders.items()
    }


def _means(curves: Sequence[Mapping[str, Array]]) -> dict[str, list[float]]:
    return {name: np.mean([own[name] for own in curves], axis=0).tolist() for name in curves[0]}


def render(summary: PredictorSummary) -> str:
    rows, methods = summary.kernels, list(summary.curves)
    means = (
        [
            name,
            f"{100 * fmean(row.found[name] / row.best for row in rows):.1f}%",
            f"{geometric_mean(row.found[name] for row in rows):.2f}x",
            f"{geometric_mean(row.found[name] / row.fast_math for row in rows):.2f}x",
            f"{fmean(row.found[name] / row.fast_math for row in rows):.2f}x",
        ]
        for name in methods
    )
    each = (
        [r.kernel, *(f"{x:.2f}" for x in (r.best, *map(r.found.__getitem__, methods)))]
        for r in rows
    )
    return "\n\n".join(
        [
            f"{len(rows)} kernels and {summary.sequences} sequences, with"
            f" {'; '.join(summary.platforms)}.",
            f"## After {EVALUATIONS} evaluations\n\nSpeedups are geometric means.",
            table(_MEANS, means),
            "## Speedup of each kernel (Figure 3)",
            table(["", "best", *methods], each),
            "## Percent of the best, by evaluations (Figure 4)",
            _by_evaluations(summary.curves),
            "## The same for unseen sequences on unseen kernels",
            _by_evaluations(summary.unseen),
        ]
    )


def _by_evaluations(curves: Mapping[str, Sequence[float]]) -> str:
    shown = [count for count in _SHOWN if all(count <= len(own) for own in curves.values())]
    rows = ([name, *(f"{100 * own[n - 1]:.1f}" for n in shown)] for name, own in curves.items())
    return table(["", *map(str, shown)], rows)
