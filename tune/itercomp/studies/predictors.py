"""The experiment of Park et al., "An Evaluation of Different Modeling Techniques"."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import get_args

import numpy as np

from itercomp.core.errors import UserError
from itercomp.core.progress import Progress
from itercomp.search.predict import sequence, speedup, tournament
from itercomp.search.predict.examples import Examples, cheapest_first, described
from itercomp.search.predict.learners import Array, Learner
from itercomp.search.predict.records import KernelTimings, examples_of

RANDOM, FIXED, BY_COST = "random order", "fixed order", "cost model's order"
_DRAWS = 200  # orders that are averaged where chance decides


@dataclass(frozen=True, slots=True)
class Prediction:
    """For one kernel, from a model that saw none of its family."""

    orders: dict[str, list[list[int]]]  # by method: one order of the sequences, or many drawn
    unseen: dict[str, list[list[int]]]  # of the odd sequences, after training on the even ones
    shares: dict[str, list[float]]  # of the best speedup, as predicted for each sequence


def cross_validate(
    records: Sequence[KernelTimings], kind: str, progress: Progress
) -> list[Prediction]:
    everything, families = examples_of(records, kind), np.array([r.family for r in records])
    if len(set(families)) < 2:
        raise UserError("all the kernels are of one family", "record some of another")
    found: dict[int, Prediction] = {}
    for family in dict.fromkeys(families):
        progress.working(f"{len(found)} of {len(records)} kernels")
        others = everything.of_kernels(np.flatnonzero(families != family).tolist())
        left_out = np.flatnonzero(families == family).tolist()
        predictions = _predict(others, everything.of_kernels(left_out), records[0])
        found |= zip(left_out, predictions, strict=True)
    return [found[index] for index in range(len(records))]


def _predict(examples: Examples, left_out: Examples, record: KernelTimings) -> Iterator[Prediction]:
    bits, random = examples.bits, np.random.default_rng(0)
    even = examples.of_sequences(slice(0, None, 2))
    learners: tuple[Learner, ...] = get_args(Learner)
    rankers = {"speedup": speedup, "tournament": tournament}
    models = {
        (name, learner): (ranker.train(examples, learner), ranker.train(even, learner))
        for name, ranker in rankers.items()
        for learner in learners
    }
    by_bit = {learner: sequence.train(examples, learner) for learner in learners}
    on_average = examples.targets("trees").mean(axis=0)

    for features, costs in zip(left_out.features, left_out.costs, strict=True):
        orders = {
            FIXED: [np.argsort(-on_average).tolist()],
            RANDOM: _drawn(0 * on_average, random),
            BY_COST: [cheapest_first(costs)],
        }
        unseen = {
            RANDOM: _drawn(0 * on_average[1::2], random),
            BY_COST: [cheapest_first(costs[1::2])],
        }
        for learner, own in by_bit.items():
            chances = sequence.chances(own, features, record.options)
            orders[f"sequence, {learner}"] = _drawn(_likelihoods(chances, record), random)
        for (name, learner), (whole, half) in models.items():
            method, rank = f"{name}, {learner}", rankers[name].rank
            orders[method] = [rank(whole, features, described(bits, costs, learner))]
            unseen[method] = [rank(half, features, described(bits[1::2], costs[1::2], learner))]

        rows = described(bits, costs, "trees")
        shares = speedup.predict(models["speedup", "trees"][0], features, rows)
        # A tournament knows differences alone, so its winner is put at the best.
        winner = rows[orders["tournament, trees"][0][:1] * len(bits)]
        margins = tournament.margins(models["tournament", "trees"][0], features)(rows, winner)
        yield Prediction(
            orders, unseen, {"speedup": shares.tolist(), "tournament": (1 + margins).tolist()}
        )


def _likelihoods(chances: Sequence[Sequence[float]], record: KernelTimings) -> Array:
    """Logarithms, over the chance that a sequence had of being recorded at all."""
    ratios = [
        dict(zip(option.values, np.log(np.divide(own, option.weights)), strict=True))
        for option, own in zip(record.options, chances, strict=True)
    ]
    return np.array([sum(map(dict.__getitem__, ratios, each)) for each in record.sequences])


def _drawn(logarithms: Array, random: np.random.Generator) -> list[list[int]]:
    """Draws without replacement, in proportion to the weights with these logarithms."""
    keys = logarithms + random.gumbel(size=(_DRAWS, len(logarithms)))
    return list(np.argsort(-keys, axis=1).tolist())
