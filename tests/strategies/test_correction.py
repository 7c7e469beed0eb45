"""The runs so far correct the cost model."""

from random import Random

from made_up import L1, Paper, timed

from itercomp.core.space import Estimate
from itercomp.search.strategies.correction import most_promising
from itercomp.search.strategies.exploration import Exploration


class FavoursUnrolling(Paper):
    def estimate(self, point):
        return Estimate(cost=30 - point[1])


def first_choice(times):
    state = Exploration(FavoursUnrolling(), Random(0), L1)
    state.outcomes = {point: timed(time) for point, time in times.items()}
    return most_promising(state, [(30, 19), (30, 3)], 1)


def test_with_nothing_learned_the_model_decides():
    assert first_choice({(50, 10): 1.0}) == [(30, 19)]


def test_runs_that_contradict_the_model_overrule_it():
    times = {(tile, unroll): 10.0 + unroll for tile in (20, 50) for unroll in (5, 10, 18)}
    assert first_choice(times) == [(30, 3)]
