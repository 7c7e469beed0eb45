"""Real spaces and cache models. The cost model stands in for the clock."""

from functools import cache
from pathlib import Path

import pytest
from made_up import L1, run, timed

from itercomp.core.machine import Cache, Machine
from itercomp.core.spec import Effort, Spec
from itercomp.job.job import Job
from itercomp.search.spaces.loops import loops_space, tile_unroll_space
from itercomp.search.strategies.registry import SEARCHES, STRATEGIES
from support import CASES, kernel_of

MACHINE = Machine("a CPU", "key", (Cache(L1, 8, 64), Cache(1 << 19, 8, 64)), 2, "SSE2", 16)


@pytest.fixture(autouse=True)
def unchecked_ir(monkeypatch):
    """These rank thousands of points, and the IR's checks would take most of the time."""
    monkeypatch.delenv("ITERCOMP_CHECK_IR")


def matmul(make_space):
    kernel, command, dialect = kernel_of(CASES / "nests.c", "matmul", ("-O3",))
    spec = Spec(args={"n": 32})
    job = Job(
        "matmul", kernel, command, dialect, MACHINE, spec, Path("k.yaml"), "contract", Effort()
    )
    space = make_space(job, spec.args)
    space.hit_rate = cache(space.hit_rate)  # the tests share one simulation of each point
    return space


@pytest.fixture(scope="module")
def tile_unroll():
    return matmul(tile_unroll_space)


@pytest.fixture(scope="module")
def loops():
    return matmul(loops_space)


def search(name, space, **selection):
    def outcome(point):
        return timed(space.estimate(point).cost)

    return run(name, space, 20, outcome=outcome, selection=selection)[:2]


@pytest.mark.parametrize("name", [name for name in STRATEGIES if name != "auto"])
@pytest.mark.parametrize("kind", ["tile_unroll", "loops"])
@pytest.mark.long_except("tile_unroll-*")
def test_a_strategy_spends_its_budget_on_distinct_legal_points(name, kind, request):
    space = request.getfixturevalue(kind)
    _, asked = search(name, space, alpha=0.99)
    assert len(set(asked)) == len(asked) == 20
    assert all(space.canonical(point) == point for point in asked)


@pytest.mark.parametrize("name", ["post-sim2", "post-mod"])
def test_20_executions_cover_20_unroll_factors_from_a_ranking_of_all_points(name, tile_unroll):
    state, asked = search(name, tile_unroll)
    assert [unroll for _, unroll in asked] == list(range(1, 21))
    assert state.steps == 2000


@pytest.mark.parametrize("name", ["post-sim2", "post-mod"])
@pytest.mark.long_except("post-mod")
def test_20_executions_cover_20_register_tiles_from_a_ranking_of_a_sample(name, loops):
    state, asked = search(name, loops)
    jams = {tuple(v for k, v in loops.parameters(p).items() if "JAM" in k) for p in asked}
    assert len(jams) == 20 and state.steps == 2000


@pytest.mark.parametrize("name", [name for name in SEARCHES if name != "exhaustive"])
@pytest.mark.parametrize("kind", ["tile_unroll", "loops"])
def test_a_filtered_search_spends_its_budget_on_points_that_fit(name, kind, request):
    space = request.getfixturevalue(kind)
    _, asked = search(name, space, filter="pre-mod")
    assert len(asked) == 20
    assert all(0.4 * L1 <= space.estimate(point).working_set <= 0.5 * L1 for point in asked)
