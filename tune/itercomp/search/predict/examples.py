"""What the predictors learn from, as arrays."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from itercomp.search.predict.learners import Array, Learner


@dataclass(frozen=True, slots=True)
class Examples:
    features: Array  # kernel by feature
    bits: Array  # sequence by bit
    costs: Array  # kernel by sequence, from the cost model; 0 where it does not apply
    speedups: Array  # kernel by sequence; 0 for one that failed

    def of_kernels(self, kept: list[int]) -> "Examples":
        return Examples(self.features[kept], self.bits, self.costs[kept], self.speedups[kept])

    def of_sequences(self, kept: slice) -> "Examples":
        return Examples(self.features, self.bits[kept], self.costs[:, kept], self.speedups[:, kept])

    def targets(self, learner: Learner) -> Array:
        """The paper's are speedups. As shares of a kernel's best, no kernel outweighs the rest."""
        if learner == "linear":
            return self.speedups
        best = self.speedups.max(axis=1, keepdims=True)
        return np.asarray(self.speedups / np.maximum(best, 1e-9))

    def trends(self, *signs: int) -> list[int]:
        """For the trees' rows, with a sign for each sequence in a row.

        More promise never counts against a sequence. Otherwise they would learn the few kernels
        on which the cost model errs.
        """
        bits = [0] * self.bits.shape[1]
        return [0] * self.features.shape[1] + [each for sign in signs for each in (*bits, sign)]

    def by_kernel(self, learner: Learner) -> Iterator[tuple[Array, Array, Array]]:
        """Its features, and each sequence's description and target."""
        descriptions = (described(self.bits, costs, learner) for costs in self.costs)
        return zip(self.features, descriptions, self.targets(learner), strict=True)


def described(bits: Array, costs: Array, learner: Learner) -> Array:
    """The paper knows a sequence by its bits. Trees also get the cost model's opinion of it."""
    return bits if learner == "linear" else np.column_stack([bits, promises(costs)])


def promises(costs: Array) -> Array:
    """The speed that each cost stands for, as a share of the best; 0 where there is no cost."""
    speeds = np.divide(1, costs, out=np.zeros(len(costs)), where=costs > 0)
    return np.asarray(speeds / (speeds.max() or 1))


def cheapest_first(costs: Array) -> list[int]:
    """The positions of the costs. Those of which the cost model has no opinion come last."""
    return [int(index) for index in np.argsort(-promises(costs), kind="stable")]


def beside(features: Array, *sequences: Array) -> Array:
    """A row for each sequence, with the features of one kernel in front."""
    return np.hstack([np.tile(features, (len(sequences[0]), 1)), *sequences])
