"""A space whose models and times are formulas, and a search over it."""

import math
from random import Random

from itercomp.core.outcome import Timed
from itercomp.core.sequence import PREDICTORS
from itercomp.core.space import Axis, Estimate, Space
from itercomp.core.spec import Selection
from itercomp.search.strategies.exploration import Exploration, explore
from itercomp.search.strategies.registry import STRATEGIES

L1 = 32768


class Grid(Space):
    """Tiles by unroll factors, for each part. An unroll factor beyond its tile adds nothing."""

    def __init__(self, parts=1, tiles=100, unrolls=20):
        self.axes = [
            Axis(f"{role}{part}", tuple(range(1, count + 1)), role, part)
            for part in range(parts)
            for role, count in (("tile", tiles), ("unroll", unrolls))
        ]

    @property
    def size(self):
        return math.prod(len(axis.values) for axis in self.axes)

    def live_axes(self, point):
        return range(len(self.axes))

    def canonical(self, point):
        return tuple(min(v, point[i - 1]) if i % 2 else v for i, v in enumerate(point))

    def sample(self, random):
        return self.canonical(tuple(random.choice(axis.values) for axis in self.axes))

    def variant(self, point):
        raise AssertionError("it has no code")

    def starts(self):
        return [(1,) * len(self.axes)]

    def estimate(self, point):
        return Estimate(working_set=8 * point[0] ** 2, cost=1.0)

    def hit_rate(self, point):
        """Highest at (50, 20), which is not the fastest."""
        return 0.97 - abs(point[0] - 50.3) / 5000 + point[1] / 997

    def original_hit_rate(self):
        return 0.97


class Paper(Grid):
    """All 2,000 points differ."""

    def canonical(self, point):
        return point


def timed(time):
    return Timed(((time,),), time)


def bowl(point):
    return timed(10 + sum(abs(value - (6 if i % 2 else 41)) for i, value in enumerate(point)))


def run(name, space, budget, seed=0, cache=L1, outcome=bowl, selection=None, **fields):
    """The state, the points in the order run, and whether the strategy stopped by itself."""
    selection = Selection(**selection or {})
    state, asked = Exploration(space, Random(seed), cache, selection=selection, **fields), []
    if name in PREDICTORS:
        state.suggestions = state.random_points()  # in place of a trained model's

    def evaluate(points):
        asked.extend(points)
        return [(point, outcome(point)) for point in points]

    return state, asked, explore(STRATEGIES[name], state, evaluate, budget)
