"""`annealing`: a random walk that accepts a slower point less and less often."""

import math

from itercomp.core.space import Point
from itercomp.search.strategies.draws import around
from itercomp.search.strategies.exploration import Batches, Exploration, attempt

HOT, FROZEN = 0.3, 0.005  # a slowdown by this share is accepted about one time in three
COOLING = 0.96  # a trial: from hot to frozen in 100
WIDEST, NARROWEST = 0.4, 0.05  # steps, as shares of each axis's length


def annealing(state: Exploration) -> Batches:
    """One point at a time, since each step starts from the last. Frozen, it starts anew."""
    anywhere = state.random_points()
    while ran := (yield from attempt(state, anywhere, 1)):
        if state.ranking(ran):
            yield from _walk(state, ran[0])


def _walk(state: Exploration, current: Point) -> Batches:
    temperature = HOT
    while temperature > FROZEN:
        radius = max(WIDEST * temperature / HOT, NARROWEST)
        while not (ran := (yield from attempt(state, around(state, current, radius), 1))):
            if radius >= WIDEST:
                return
            radius *= 2
        # Metropolis's rule on the logarithm of time, so that the unit does not matter.
        tolerated = math.exp(temperature * state.random.expovariate(1))
        if state.time(ran[0]) <= tolerated * state.time(current):
            current = ran[0]
        temperature *= COOLING
