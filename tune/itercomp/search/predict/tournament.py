"""The tournament predictor: from features and two sequences to how much the first is faster."""

from collections.abc import Callable

import numpy as np

from itercomp.search.predict.examples import Examples, beside
from itercomp.search.predict.learners import Array, Learner, Regression, fit

_OPPONENTS = 4  # of each sequence in training: all pairs would be 9 million rows


def train(examples: Examples, learner: Learner) -> Regression:
    random = np.random.default_rng(0)
    rows, differences = [], []
    for features, sequences, targets in examples.by_kernel(learner):
        for _ in range(_OPPONENTS):
            others = random.permutation(len(sequences))
            rows.append(beside(features, sequences, sequences[others]))
            differences.append(targets - targets[others])
    return fit(learner, np.vstack(rows), np.concatenate(differences), examples.trends(1, -1))


def margins(model: Regression, features: Array) -> Callable[[Array, Array], Array]:
    """Each pair plays both ways round, so that no sequence beats itself."""
    function = model.function()

    def margin(first: Array, second: Array) -> Array:
        both = np.vstack([beside(features, first, second), beside(features, second, first)])
        there, back = np.split(function(both), 2)
        return np.asarray((there - back) / 2)

    return margin


def rank(model: Regression, features: Array, sequences: Array) -> list[int]:
    """A quicksort, since all the comparisons of one of its rounds can be predicted at once."""
    margin, groups = margins(model, features), [list(range(len(sequences)))]
    while pairs := [(other, group[0]) for group in groups for other in group[1:]]:
        others, pivots = map(list, zip(*pairs, strict=True))
        won = dict(zip(others, margin(sequences[others], sequences[pivots]).tolist(), strict=True))
        groups = [part for group in groups for part in _parted(group, won) if part]
    return [group[0] for group in groups]


def _parted(group: list[int], won: dict[int, float]) -> list[list[int]]:
    pivot, *others = group
    level = ([each] for each in others if won[each] == 0)
    return [[e for e in others if won[e] > 0], [pivot], *level, [e for e in others if won[e] < 0]]
