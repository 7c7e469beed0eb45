"""Counts that can be worked out on paper. A line of 32 bytes holds 4 doubles."""

import pytest
from simulated import MATMUL, TRIANGLE, as_written, counts, job_of, parts_of

from itercomp.compiler.ir.plan import Plan
from itercomp.compiler.ir.schedule import Band
from itercomp.compiler.model.simulation.hit_rate import simulate
from itercomp.compiler.transform.bands import BandDependences, apply
from itercomp.core.errors import UserError
from itercomp.core.machine import Cache
from itercomp.search.spaces.loops import tile_unroll_space

LARGE = Cache(1 << 16, 8, 32)
COPY = "for (int i = 0; i < n; i++) b[i] = a[i];"
TWICE = "for (int t = 0; t < 2; t++) for (int i = 0; i < n; i++) a[i] = t;"
COLUMNS = "for (int j = 0; j < 4; j++) for (int i = 0; i < 4; i++) a[i * n + j] = 0;"
RETURNING = "for (int i = 1; i <= n; i++) { a[0] = i; a[4 * i] = i; }"


@pytest.mark.parametrize(
    ("body", "n", "cache", "expected"),
    [
        pytest.param(COPY, 16, Cache(128, 2, 32), [32, 8], id="a miss for each line"),
        pytest.param(COPY, 16, Cache(128, 1, 32), [32, 32], id="two arrays fight for one way"),
        pytest.param(TWICE, 16, Cache(128, 4, 32), [32, 4], id="what fits is reused"),
        pytest.param(TWICE, 20, Cache(128, 4, 32), [40, 10], id="one line more loses all"),
        # Lines 0 and 3 share a set, and 1 and 2 have their own.
        pytest.param(TWICE, 16, Cache(96, 1, 32), [32, 6], id="three sets"),
        pytest.param(COLUMNS, 16, Cache(256, 2, 32), [16, 16], id="rows in one set conflict"),
        pytest.param(COLUMNS, 20, Cache(256, 2, 32), [16, 4], id="padded rows do not"),
        # First in, first out would evict a[0] in every other pass.
        pytest.param(RETURNING, 6, Cache(64, 2, 32), [12, 7], id="the least recent goes"),
        # 8 rows of 1 to 8 values of k, by 8 of j; the lower triangle of a has 12 lines.
        pytest.param(TRIANGLE, 8, LARGE, [36 * 8 * 4, 12 + 16 + 16], id="a triangle"),
    ],
)
def test_the_loops_as_written(tmp_path, body, n, cache, expected):
    assert counts(as_written(job_of(tmp_path, body, n)), cache) == expected


def test_a_second_level_sees_only_the_misses_of_the_first(tmp_path):
    parts = as_written(job_of(tmp_path, TWICE, 20))
    assert simulate(parts, [Cache(128, 4, 32), LARGE]) == (1 - 10 / 40, 1 - 5 / 10)


def test_a_later_nest_finds_what_an_earlier_one_left(tmp_path):
    body = COPY + "for (int i = 0; i < n; i++) c[i] = b[i];"
    assert counts(as_written(job_of(tmp_path, body, 16)), LARGE) == [64, 12]


def test_jammed_copies_share_loads_and_keep_sums_in_registers(tmp_path):
    space = tile_unroll_space(job_of(tmp_path, MATMUL, 8), {"n": 8})
    # Rows go 3, 3, 1, 1: a is read 512 times, b 64 times a block, and c twice an element.
    assert counts(parts_of(space, (8, 3)), LARGE) == [512 + 4 * 64 + 128, 48]
    # Rows go 3, 1, 3, 1, and c is loaded and stored for each of two tiles of k.
    assert counts(parts_of(space, (4, 3)), LARGE) == [512 + 4 * 64 + 256, 48]


def planned(job, plan):
    ((nest, _),) = as_written(job)
    (operation,) = nest.operations
    band = Band(operation, operation.counters)
    named = {reference.array: reference for reference in operation.references}
    return [(nest, (apply(band, plan(named), BandDependences(band, nest.guard.context)),))]


def test_a_vector_is_one_access_and_a_packed_copy_is_filled_first(tmp_path):
    def plan(named):
        return Plan(("i", "j", "k"), {"j": 8, "k": 8}, {}, "j", 4, (named["b"],))

    # The loop over i is not tiled, so b is packed for each of its 8 passes.
    filling, a_and_b, c = 8 * 2 * 64, 2 * 128, 2 * 16
    parts = planned(job_of(tmp_path, MATMUL, 8), plan)
    assert counts(parts, LARGE) == [filling + a_and_b + c, 48 + 16]


def test_the_ragged_edge_of_a_jammed_triangle_runs_row_by_row(tmp_path):
    parts = planned(job_of(tmp_path, TRIANGLE, 4), lambda _: Plan(("i", "j", "k"), {}, {"i": 2}))
    # For each j: k = 0 and k = 0..2 are shared by two rows, and rows 1 and 3 have one k more.
    shared, alone, c = (1 + 3) * 3, 2 * 2, 2 * (4 + 2)
    assert counts(parts, LARGE) == [4 * (shared + alone + c), 12]


def test_loops_that_do_not_run_miss_nothing(tmp_path):
    assert simulate(as_written(job_of(tmp_path, COPY, 0)), [LARGE]) == (1.0,)


def test_an_impossible_cache_is_refused(tmp_path):
    with pytest.raises(UserError, match="cannot have 8 ways"):
        simulate(as_written(job_of(tmp_path, COPY, 4)), [Cache(64, 8, 32)])
