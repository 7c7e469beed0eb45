"""What the predictors learn from, as arrays."""

from dataclasses import dataclass

import numpy as np

from itercomp.predict.learners import Array, Learner


@dataclass(frozen=True, slots=True)
class Examples:
    features: Array  # kernel by feature
    bits: Array  # sequence by bit
    speedups: Array  # kernel by sequence; 0 for one that failed

    def targets(self, learner: Learner) -> Array:
        """The paper's are speedups. As shares of a kernel's best, no kernel outweighs the rest."""
        if learner == "linear":
            return self.speedups
        best = self.speedups.max(axis=1, keepdims=True)
        return np.asarray(self.speedups / np.maximum(best, 1e-9))


def beside(features: Array, *bits: Array) -> Array:
    """A row for each sequence, with the features of one kernel in front."""
    return np.hstack([np.tile(features, (len(bits[0]), 1)), *bits])
