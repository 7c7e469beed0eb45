"""A Gaussian process over a space's points, which learns from the runs so far."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from itercomp.core.space import Axis, Point, Value

Floats = NDArray[np.float64]

_NOISE = 0.01
_LENGTH = 2.0  # for a space of up to _USUAL_FEATURES features
_USUAL_FEATURES = 20
_FEW_RUNS = 10  # too few to tell which axes matter
_FITTING_STEPS = 25
_SPREAD = 0.5  # of the logarithm of a length, around the usual one
# numpy has no erf, so the improvement is looked up, by the gain in deviations.
_GAINS = np.linspace(-7, 7, 281)
_LOG_IMPROVEMENTS = [
    math.log(z * math.erfc(-z / math.sqrt(2)) / 2 + math.exp(-z * z / 2) / math.sqrt(2 * math.pi))
    for z in _GAINS
]


def features(axes: Sequence[Axis], points: Sequence[Point]) -> Floats:
    """A row for each point, in 0..1. Only what differs between the points has a column."""
    columns: list[Floats] = []
    for axis, values in zip(axes, zip(*points, strict=True), strict=True):
        columns += _columns(axis, values)
    varying = [(c - c.min()) / np.ptp(c) for c in columns if np.ptp(c)]
    return np.column_stack(varying) if varying else np.zeros((len(points), 1))


def _columns(axis: Axis, values: Sequence[Value]) -> list[Floats]:
    distinct = list(dict.fromkeys(values))
    if len(distinct) == 2:
        return [np.array([value == distinct[0] for value in values], dtype=float)]
    if axis.role == "choice" or not all(isinstance(value, int) for value in distinct):
        return [np.array([value == one for value in values], dtype=float) for one in distinct]
    numbers = np.array(values, dtype=float)
    size = np.log2(numbers - min(0.0, numbers.min() - 1))
    # Hardware favours powers of two, which no smooth function of a size can show.
    rank = np.searchsorted(np.unique(numbers), numbers)
    return [rank.astype(float), size, (size % 1 == 0).astype(float)]


@dataclass(frozen=True, slots=True)
class Process:
    """With a Matern 5/2 kernel."""

    lengths: Floats

    def covariance(self, first: Floats, second: Floats) -> Floats:
        distance = self._distance(first, second)
        return (1 + distance + distance**2 / 3) * np.exp(-distance)

    def _distance(self, first: Floats, second: Floats) -> Floats:
        a, b = first / self.lengths, second / self.lengths
        squares = (a**2).sum(1)[:, None] + (b**2).sum(1) - 2 * a @ b.T
        distance: Floats = np.sqrt(5 * np.maximum(squares, 0))
        return distance

    def _inverse(self, known: Floats) -> Floats:
        noisy = self.covariance(known, known) + _NOISE * np.eye(len(known))
        return np.linalg.inv(noisy).astype(float)

    def predict(self, known: Floats, times: Floats, asked: Floats) -> tuple[Floats, Floats]:
        """The mean and the deviation."""
        across = self.covariance(asked, known)
        weights = across @ self._inverse(known)
        return weights @ times, np.sqrt(np.maximum(1 - (weights * across).sum(1), 1e-12))

    def likelihood_slope(self, known: Floats, times: Floats) -> Floats:
        """Along the logarithm of each length."""
        inverse, distance = self._inverse(known), self._distance(known, known)
        fitted = inverse @ times
        pull = (np.outer(fitted, fitted) - inverse) * (1 + distance) * np.exp(-distance) * 5 / 6
        scaled = known / self.lengths
        slope: Floats = 2 * (pull.sum(1) @ scaled**2 - ((pull @ scaled) * scaled).sum(0))
        return slope


def fit(known: Floats, times: Floats) -> Process:
    """The most probable lengths, under a log-normal prior: axes that matter get short ones."""
    usual = math.log(_LENGTH * math.sqrt(max(1, known.shape[1] / _USUAL_FEATURES)))
    logs = np.full(known.shape[1], usual)
    for _ in range(_FITTING_STEPS if len(known) > _FEW_RUNS else 0):
        slope = Process(np.exp(logs)).likelihood_slope(known, times) - (logs - usual) / _SPREAD**2
        logs += np.clip(0.05 * slope, -0.2, 0.2)
    return Process(np.exp(logs))


def expected_improvement(mean: Floats, deviation: Floats, best: float) -> Floats:
    gain = (best - mean) / deviation
    looked_up = np.exp(np.interp(gain, _GAINS, _LOG_IMPROVEMENTS))
    expected: Floats = deviation * np.maximum(looked_up, gain)
    return expected
