"""What all strategies keep to, and `auto`."""

import pytest
from made_up import Grid, run

from itercomp.core.outcome import Crashed
from itercomp.core.space import Estimate
from itercomp.search.strategies.registry import STRATEGIES, budget_for


@pytest.mark.parametrize("name", STRATEGIES)
def test_a_strategy_spends_its_budget_on_distinct_points_and_repeats_itself(name):
    _, asked, stopped = run(name, Grid(), 30)
    assert len(set(asked)) == len(asked) == 30 and not stopped
    assert run(name, Grid(), 30)[1] == asked


@pytest.mark.parametrize("name", STRATEGIES)
def test_a_larger_budget_continues_the_same_search(name):
    assert run(name, Grid(), 45)[1][:21] == run(name, Grid(), 21)[1]


@pytest.mark.parametrize("name", STRATEGIES)
def test_a_huge_space_is_never_listed(name):
    assert len(run(name, Grid(parts=8), 10)[1]) == 10


@pytest.mark.parametrize("name", STRATEGIES)
def test_a_strategy_ends_even_if_every_variant_fails(name):
    assert run(name, Grid(tiles=5, unrolls=2), None, outcome=lambda _: Crashed(""))[2]


@pytest.mark.parametrize("parts", [1, 3])
def test_auto_climbs_from_the_models_start_to_the_optimum_and_stops(parts):
    state, asked, stopped = run("auto", Grid(parts), None)
    assert asked[0] == (1, 1) * parts
    assert state.ranking()[0] == (41, 6) * parts
    assert stopped and len(asked) < 150


def test_auto_spends_nothing_on_a_start_that_the_model_rules_out_while_others_gain():
    class Misled(Grid):
        def starts(self):
            return [(1, 1), (99, 19)]

        def estimate(self, point):
            return Estimate(cost=50 if point == (99, 19) else 1)

    assert (99, 19) not in run("auto", Misled(), None)[1]
    assert run("auto", Misled(), 2, outcome=lambda _: Crashed(""))[1] == [(1, 1), (99, 19)]


def test_auto_runs_ten_of_a_trained_models_picks_before_all_else():
    picks = [(50 + number, 9) for number in range(12)]
    asked = run("auto", Grid(), 11, suggestions=picks)[1]
    assert asked == [*picks[:10], (1, 1)]


def test_only_auto_and_exhaustive_go_without_a_budget():
    assert {name for name in STRATEGIES if not budget_for(name, None)} == {"auto", "exhaustive"}
    assert (budget_for("random", None), budget_for("exhaustive", 7)) == (100, 7)
