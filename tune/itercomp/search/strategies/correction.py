"""Learns from the runs so far where the cost model is wrong."""

from collections.abc import Sequence

import numpy as np

from itercomp.core.space import Point
from itercomp.search.strategies.exploration import Exploration
from itercomp.search.strategies.gaussian_process import Floats, expected_improvement, features, fit

_TRUST = 0.5  # the share of a difference in the model's cost that usually shows in the time
_FAR = 2  # times the best: how much slower than that a point is says little of the good ones
_LEAST_ERROR = 0.05
_MOST_KNOWN = 80  # the fit is cubic in their number


def most_promising(state: Exploration, candidates: Sequence[Point], count: int) -> list[Point]:
    """By expected improvement, under the model plus a Gaussian process fitted to its errors."""
    ranking = state.ranking()[:_MOST_KNOWN]
    points = [*ranking, *candidates]
    table = features(state.space.axes, points)
    expected = _TRUST * _relative([state.space.estimate(point).cost or 1 for point in points])
    errors = _relative([state.time(point) for point in ranking]) - expected[: len(ranking)]
    scale = max(float(errors.std()), _LEAST_ERROR)
    expected, errors = (expected + errors.mean()) / scale, (errors - errors.mean()) / scale

    known, unknown = list(range(len(ranking))), list(range(len(ranking), len(points)))
    process = fit(table[known], errors)
    for _ in range(min(count, len(unknown))):
        error, deviation = process.predict(table[known], errors, table[unknown])
        pick = int(expected_improvement(expected[unknown] + error, deviation, 0).argmax())
        # Believing the prediction makes the batch's next point a different kind.
        errors = np.append(errors, error[pick])
        known.append(unknown.pop(pick))
    return [points[row] for row in known[len(ranking) :]]


def _relative(values: Sequence[float]) -> Floats:
    """Logarithms of their ratios to the first."""
    positive = np.maximum(values, 1e-12)
    logarithms: Floats = np.log(np.clip(positive / positive[0], 1 / _FAR, _FAR))
    return logarithms
