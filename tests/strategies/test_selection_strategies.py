"""Pre- and Post-Selection, against section 4 of Kisuki et al."""

import itertools
import math

import pytest
from made_up import L1, Grid, Paper, bowl, run

from itercomp.core.space import Estimate
from itercomp.search.strategies.registry import SEARCHES

POINTS = list(itertools.product(range(1, 101), range(1, 21)))
POST = ["post-sim1", "post-sim2", "post-mod"]


def test_post_sim1_runs_the_highest_hit_rates_in_order():
    state, asked, _ = run("post-sim1", Paper(), 40)
    assert asked == sorted(POINTS, key=Paper().hit_rate, reverse=True)[:40]
    assert state.hit_rates == {point: Paper().hit_rate(point) for point in POINTS}


def test_post_sim2_takes_the_next_highest_hit_rate_of_each_unroll_factor_in_turn():
    _, asked, _ = run("post-sim2", Paper(), 60)
    assert asked == [(tile, unroll) for tile in (50, 51, 49) for unroll in range(1, 21)]


@pytest.mark.parametrize(("selection", "tiles"), [({}, (45, 44)), ({"beta": 0.25}, (32, 31))])
def test_post_mod_takes_the_largest_fitting_tile_of_each_unroll_factor_in_turn(selection, tiles):
    _, asked, _ = run("post-mod", Paper(), 40, selection=selection)
    assert asked == [(tile, unroll) for tile in tiles for unroll in range(1, 21)]


def test_post_mod_prefers_the_larger_tile_among_equal_working_sets():
    space = Paper()
    space.estimate = lambda _: Estimate(working_set=64)
    assert {tile for tile, _ in run("post-mod", space, 20)[1]} == {100}


@pytest.mark.parametrize("name", POST)
def test_a_model_ranks_the_papers_space_whole_and_2000_points_of_a_huge_one(name):
    listed = Paper()
    listed.sample = None
    assert run(name, listed, 1)[0].steps == run(name, Paper(parts=3), 1)[0].steps == 2000


@pytest.mark.parametrize("name", POST)
def test_short_of_time_a_model_ranks_fewer_points_and_the_rest_later(name):
    def hurried(budget):
        seconds = itertools.count(1000, -1)
        return run(name, Paper(), budget, spare_time=lambda: next(seconds))

    state, asked, _ = hurried(20)
    assert len(asked) == 20 and 400 < state.steps < 600
    assert set(hurried(None)[1]) == set(run(name, Paper(), None)[1])


def papers_pre_sim(order, alpha, original_time, budget):
    space, executed, steps = Paper(), [], 0
    time, hit_rate = original_time, space.original_hit_rate()
    for point in order:
        steps += 1
        if space.hit_rate(point) >= alpha * hit_rate:
            executed.append(point)
            if bowl(point).time < time:
                time, hit_rate = bowl(point).time, space.hit_rate(point)
        if len(executed) == budget:
            break
    return executed, steps


@pytest.mark.parametrize("batch", [1, 4, 8])
@pytest.mark.parametrize("original_time", [1, 30, math.inf])
@pytest.mark.parametrize("alpha", [0.99, 0.999, 1.005])
def test_pre_sim_decides_as_the_papers_loop_does_whatever_the_batch(batch, original_time, alpha):
    for seed in range(3):
        order = run("random", Paper(), None, seed)[1]
        fields = {"batch": batch, "original_time": original_time, "selection": {"alpha": alpha}}
        state, asked, _ = run("pre-sim", Paper(), 41, seed, **fields)
        assert (asked, state.steps) == papers_pre_sim(order, alpha, original_time, 41)


@pytest.mark.parametrize(
    ("selection", "tiles"), [({}, range(41, 46)), ({"gamma": 0.25, "delta": 1}, range(32, 65))]
)
def test_pre_mod_runs_the_random_points_between_its_bounds_and_counts_steps(selection, tiles):
    order = run("random", Paper(), None)[1]
    state, asked, _ = run("pre-mod", Paper(), 21, selection=selection)
    assert asked == [point for point in order if point[0] in tiles][:21]
    assert state.steps == order.index(asked[-1]) + 1


@pytest.mark.parametrize("name", SEARCHES)
def test_behind_pre_mod_a_search_runs_all_that_fits_and_nothing_else(name):
    state, asked, stopped = run(name, Paper(), 500, selection={"filter": "pre-mod"})
    assert sorted(asked) == [p for p in POINTS if 0.4 * L1 <= 8 * p[0] ** 2 <= 0.5 * L1]
    assert stopped and (state.steps, state.fitting, state.remark) == (2000, 100, "")


@pytest.mark.parametrize("name", SEARCHES)
def test_behind_pre_sim_a_search_keeps_to_the_hit_rate_of_the_fastest_so_far(name):
    state, asked, _ = run(name, Paper(), 40, selection={"filter": "pre-sim"}, original_time=40)
    assert papers_pre_sim(asked, 0.999, 40, 40) == (asked, 40)
    assert state.steps == 40 + len(state.rejected) > 40


@pytest.mark.parametrize("name", ["pre-mod", "post-mod"])
@pytest.mark.parametrize("cache", [4, None])
def test_a_working_set_model_that_lets_nothing_through_says_so(name, cache):
    state, asked, _ = run(name, Grid(), 20, cache=cache)
    assert not asked and "L1" in state.remark


@pytest.mark.parametrize("parts", [1, 4])
@pytest.mark.parametrize("name", ["pre-sim", "genetic", "annealing", "pyramid", "window"])
def test_a_hit_rate_filter_that_lets_nothing_through_says_so(name, parts):
    state, asked, _ = run(name, Paper(parts), 20, selection={"alpha": 1.1, "filter": "pre-sim"})
    assert not asked
    assert "none of 2,000" in state.remark and "110% of the original's" in state.remark


@pytest.mark.parametrize("name", ["pre-sim", "post-sim1", "post-sim2"])
def test_a_kernel_that_cannot_be_simulated_is_said_to_be_so(name):
    space = Paper()
    space.hit_rate = space.original_hit_rate = lambda *_: None
    state, asked, _ = run(name, space, 20)
    assert not asked and "simulator" in state.remark
