"""The sequence predictor: from features to the chance of each bit in the best sequence."""

from collections.abc import Iterator, Sequence
from random import Random

import numpy as np

from itercomp.core.sequence import Option, Settings
from itercomp.search.predict.examples import Examples
from itercomp.search.predict.learners import Array, Learner, Regression, fit

# The paper learns from each kernel's best. Most of its bits are there by chance, so trees get more.
_BEST = {"linear": 1, "trees": 10}
_LEAST_CHANCE = 0.02


def train(examples: Examples, learner: Learner) -> list[Regression]:
    best = np.argsort(-examples.speedups, axis=1)[:, : _BEST[learner]]
    rows = np.repeat(examples.features, best.shape[1], axis=0)
    return [fit(learner, rows, column) for column in examples.bits[best.ravel()].T]


def chances(
    models: Sequence[Regression], features: Array, options: Sequence[Option]
) -> list[list[float]]:
    """For each value of each option. A bit's chance is that of its value, or of a higher one."""
    bits = iter(float(model.function()(features[None])[0]) for model in models)
    found = []
    for option in options:
        reached = np.clip([1, *(next(bits) for _ in option.values[1:]), 0], 0, 1)
        exactly = np.maximum(-np.diff(np.minimum.accumulate(reached)), _LEAST_CHANCE)
        found.append((exactly / exactly.sum()).tolist())
    return found


def sample(
    distribution: Sequence[Sequence[float]], options: Sequence[Option], random: Random
) -> Iterator[Settings]:
    """The mode first."""
    pairs = list(zip(options, distribution, strict=True))
    yield {option.name: option.values[own.index(max(own))] for option, own in pairs}
    while True:
        yield {option.name: random.choices(option.values, own)[0] for option, own in pairs}
