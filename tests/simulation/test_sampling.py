from random import Random
from statistics import median

import pytest
from simulated import MATMUL, STENCIL, TRIANGLE, as_written, job_of, parts_of

from itercomp.compiler.model.simulation.hit_rate import simulate
from itercomp.core.machine import Cache
from itercomp.search.spaces.loops import loops_space, tile_unroll_space

L1 = Cache(16384, 4, 32)


def error(parts, caches=(L1,)):
    sampled, full = (1 - simulate(parts, caches, sampled=s)[-1] for s in (True, False))
    return abs(sampled / full - 1)


@pytest.mark.parametrize(
    ("body", "n", "make_space"),
    [
        pytest.param(MATMUL, 150, tile_unroll_space, id="multiply"),
        pytest.param(MATMUL, 128, tile_unroll_space, id="conflicts"),
        pytest.param(TRIANGLE, 150, loops_space, id="triangle"),
        pytest.param(STENCIL, 400, loops_space, id="stencil"),
    ],
)
def test_sampled_miss_rates_are_close_to_the_full_ones(tmp_path, body, n, make_space):
    space, random = make_space(job_of(tmp_path, body, n), {"n": n}), Random(0)
    errors = [error(parts_of(space, space.sample(random))) for _ in range(15)]
    assert 0 < median(errors) < 0.1
    assert max(errors) < 0.5


def test_a_second_level_is_sampled_too(tmp_path):
    parts = as_written(job_of(tmp_path, MATMUL, 150))
    assert error(parts, [Cache(4096, 2, 32), Cache(65536, 8, 32)]) < 0.1


def test_trillions_of_accesses_give_the_same_answer_every_time(tmp_path):
    parts = as_written(job_of(tmp_path, MATMUL, 10_001))
    # Of four accesses, that to b always misses, and that to a once in a line of four.
    assert simulate(parts, [L1])[0] == pytest.approx(1 - 1.25 / 4, abs=0.005)
    assert simulate(parts, [L1]) == simulate(parts, [L1])
