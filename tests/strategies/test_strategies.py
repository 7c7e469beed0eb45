import math
from random import Random

import pytest

from itercomp.core.outcome import Crashed, Timed
from itercomp.core.space import Axis, Estimate
from itercomp.strategies.exploration import Exploration, explore
from itercomp.strategies.registry import STRATEGIES, budget_for

L1 = 32768


class Grid:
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

    def starts(self):
        return [(1,) * len(self.axes)]

    def estimate(self, point):
        return Estimate(working_set=8 * point[0] ** 2)


def bowl(point):
    time = 10 + sum(abs(value - (6 if i % 2 else 41)) for i, value in enumerate(point))
    return Timed(((time,),), time)


def run(name, space, budget, seed=0, cache=L1, outcome=bowl):
    state, asked = Exploration(space, Random(seed), cache), []

    def evaluate(points):
        asked.extend(points)
        return [(point, outcome(point)) for point in points]

    return state, asked, explore(STRATEGIES[name], state, evaluate, budget)


@pytest.mark.parametrize("name", STRATEGIES)
def test_a_strategy_spends_its_budget_on_distinct_points_and_repeats_itself(name):
    _, asked, stopped = run(name, Grid(), 30)
    assert len(set(asked)) == len(asked) == 30 and not stopped
    assert run(name, Grid(), 30)[1] == asked


@pytest.mark.parametrize("name", STRATEGIES)
def test_a_huge_space_is_never_listed(name):
    assert len(run(name, Grid(parts=8), 10)[1]) == 10


@pytest.mark.parametrize("name", STRATEGIES)
def test_a_strategy_ends_even_if_every_variant_fails(name):
    assert run(name, Grid(tiles=5, unrolls=2), None, outcome=lambda _: Crashed(""))[2]


def test_random_follows_its_seed_and_covers_a_small_space():
    assert run("random", Grid(), 10, seed=1)[1] != run("random", Grid(), 10, seed=2)[1]
    assert len(run("random", Grid(tiles=10, unrolls=2), 100)[1]) == 19


def test_post_mod_takes_the_largest_fitting_tile_for_each_unroll_factor_in_turn():
    _, asked, _ = run("post-mod", Grid(), 40)
    assert asked == [(tile, unroll) for tile in (45, 44) for unroll in range(1, 21)]


def test_pre_mod_runs_only_working_sets_of_40_to_50_percent_and_counts_its_steps():
    state, asked, _ = run("pre-mod", Grid(), 20)
    assert all(0.4 * L1 <= 8 * tile**2 <= 0.5 * L1 for tile, _ in asked)
    assert state.steps > len(asked)


@pytest.mark.parametrize("name", ["pre-mod", "post-mod"])
@pytest.mark.parametrize("cache", [4, None])
def test_a_filter_that_lets_nothing_through_says_so(name, cache):
    state, asked, _ = run(name, Grid(), 20, cache=cache)
    assert not asked and "L1" in state.remark


@pytest.mark.parametrize("parts", [1, 3])
def test_auto_climbs_from_the_models_start_to_the_optimum_and_stops(parts):
    state, asked, stopped = run("auto", Grid(parts), None)
    assert asked[0] == (1, 1) * parts
    assert state.ranking()[0] == (41, 6) * parts
    assert stopped and len(asked) < 150


def test_only_auto_goes_without_a_budget():
    assert [budget_for(name, None) for name in ("auto", "random")] == [None, 100]
