"""The transformations that make a nest's structures, each alone."""

# ruff: noqa: E501 (the IR is as the printer writes it)

from dataclasses import replace

from ir_text import (
    ARGS,
    assert_operations,
    assert_schedule,
    kernel_for,
    nest_of,
    nests_of,
    split,
)

from compiler_rig import plain_options
from itercomp.compiler.analysis.fusion import joined
from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.schedule import ScheduledNest
from itercomp.compiler.transform.blocking import block_by_element, block_in_time
from itercomp.compiler.transform.distribution import Scope, distribute
from itercomp.compiler.transform.fusion import fuse
from itercomp.compiler.transform.peeling import peel_bands
from itercomp.compiler.transform.pivoting import pivot_sums
from itercomp.compiler.transform.scratch import expand, find_scratch
from itercomp.compiler.transform.skewing import skew_bands
from itercomp.compiler.transform.structures import find_structures
from itercomp.compiler.transform.tiling import tile

PRODUCT = "for i: { y[i] = 0; for k: y[i] += a[i][k] * x[k]; }"
SOLVE = "for i: { for (int k = 0; k < i; k++) x[i] -= a[i][k] * x[k]; x[i] /= a[i][i]; }"
SWEEPS = "for t: { for i: y[i] = x[i] + x[i + 1]; for i: x[i + 1] = y[i]; }"
SCRATCH = "for i: { for j: x[j] = a[i][j]; for j: a[i][j] = x[n - 1 - j]; }"


def made_by(transformation, nest):
    return ScheduledNest(nest, transformation(nest.operations, Scope(nest)))


def changed_by(transformation, body):
    before = split(body)
    return replace(before, schedule=transformation(before.schedule, Scope(before.nest)))


def fused(body):
    dialect = plain_options().dialect
    return made_by(fuse, joined(kernel_for(body), nests_of(body), dialect, ARGS, False))


def test_distribution_gives_each_statement_its_own_loops():
    expected = """
        band i
          S0: 0 <= i <= n - 1
            y[i] = 0.0
        band i, k
          S1: 0 <= i <= n - 1, 0 <= k <= n - 1
            y[i] = y[i] + (a[i][k] * x[k])
    """
    assert_schedule(split(PRODUCT), expected)


def test_a_cycle_of_dependences_stays_under_one_loop():
    expected = """
        for i
          band k
            S0: i <= n - 1, 0 <= k <= i - 1
              x[i] = x[i] - (a[i][k] * x[k])
          band
            S1: 0 <= i <= n - 1
              x[i] = x[i] / a[i][i]
    """
    assert_schedule(split(SOLVE), expected)


def test_strips_are_split_one_at_a_time():
    expected = """
        for i@strip step strip_i@size over i
          band i
            S0: max(0, i@strip) <= i <= min(i@strip + strip_i@size - 1, n - 1)
              y[i] = 0.0
          band i, k
            S1: max(0, i@strip) <= i <= min(i@strip + strip_i@size - 1, n - 1),
                0 <= k <= n - 1
              y[i] = y[i] + (a[i][k] * x[k])
    """
    assert_schedule(split(PRODUCT, strips=True), expected)


def test_a_parallel_loop_sinks_below_the_one_that_carries_a_cycle():
    body = "for i: for j: { for k: a[i][j + 1] += a[i][j] * x[k]; a[i][j + 1] /= 2; }"
    expected = """
        for i@strip step strip_i@size over i
          for j
            band i, k
              S0: max(0, i@strip) <= i <= min(i@strip + strip_i@size - 1, n - 1),
                  0 <= j <= n - 1,
                  0 <= k <= n - 1
                a[i][j + 1] = a[i][j + 1] + (a[i][j] * x[k])
            band i
              S1: max(0, i@strip) <= i <= min(i@strip + strip_i@size - 1, n - 1),
                  0 <= j <= n - 1
                a[i][j + 1] = a[i][j + 1] / 2.0
    """
    assert_schedule(split(body, sinks=True), expected)


def test_a_tile_confines_its_operations():
    nest = nest_of("for i: y[i] = x[i];")
    positions, size = {"S0": Affine.name("i")}, Affine(constant=8)
    tiled = tile(nest.operations, "i@tile", size, positions, lambda o: distribute(o, Scope(nest)))
    expected = """
        for i@tile step 8 over i
          band i
            S0: max(0, i@tile) <= i <= min(i@tile + 7, n - 1)
              y[i] = x[i]
    """
    assert_schedule(ScheduledNest(nest, (tiled,)), expected)


def test_a_band_is_peeled_at_the_element_that_it_overwrites():
    body = "for k: for j: x[j] += x[k];"
    expected = """
        for k
          band j
            S0: 0 <= k <= n - 1, 0 <= j <= min(k - 1, n - 1)
              x[j] = x[j] + x[k]
          band j
            S0: 0 <= k <= n - 1, max(0, k) <= j <= min(k, n - 1)
              x[j] = x[j] + x[k]
          band j
            S0: 0 <= k <= n - 1, max(0, k + 1) <= j <= n - 1
              x[j] = x[j] + x[k]
    """
    assert_schedule(changed_by(peel_bands, body), expected)


def test_a_wavefront_is_skewed():
    before = split("for i: for j: a[i + 1][j + 1] = a[i][j + 1] + a[i + 1][j];")
    expected = """
        band i, j@skewed
          S0: 0 <= i <= n - 1, i <= j@skewed <= i + n - 1
            a[i + 1][j@skewed - i + 1] = a[i][j@skewed - i + 1] + a[i + 1][j@skewed - i]
    """
    assert_schedule(replace(before, schedule=skew_bands(before.schedule, before.nest)), expected)


def test_a_band_with_a_parallel_loop_is_not_skewed():
    before = split("for i: for j: a[i + 1][j] = a[i][j];")
    assert skew_bands(before.schedule, before.nest) == before.schedule


def test_a_block_first_takes_what_finished_blocks_give():
    expected = """
        for column@block step block_column@size over i
          band i, k
            S0: column@block <= i <= min(block_column@size + column@block - 1, n - 1),
                0 <= k <= min(column@block - 1, i - 1)
              x[i] = x[i] - (a[i][k] * x[k])
          for i
            band k
              S0: column@block <= i <= min(block_column@size + column@block - 1, n - 1),
                  max(0, column@block) <= k <= i - 1
                x[i] = x[i] - (a[i][k] * x[k])
            band
              S1: max(0, column@block) <= i <= min(block_column@size + column@block - 1, n - 1)
                x[i] = x[i] / a[i][i]
    """
    assert_schedule(made_by(block_by_element, nest_of(SOLVE)), expected)


def test_the_loop_of_a_sum_is_pivoted_out_of_its_recurrence():
    expected = """
        for k@pivot
          band
            S1_pivoted2: 0 <= k@pivot <= n - 1
              x[k@pivot] = x[k@pivot] / a[k@pivot][k@pivot]
          band i
            S0_pivoted1: i <= n - 1, 0 <= k@pivot <= i - 1
              x[i] = x[i] - (a[i][k@pivot] * x[k@pivot])
    """
    assert_schedule(changed_by(pivot_sums, SOLVE), expected)


def test_blocks_in_time_lean_as_far_as_the_dependences_need():
    expected = """
        for t@block step block_t@size over t
          for column@block step block_column@size over i + t in S0, i + t + 1 in S1
            for t
              band i
                S0: max(0, t@block) <= t <= min(block_t@size + t@block - 1, n - 1),
                    max(0, column@block - t) <= i <= min(block_column@size + column@block - t - 1, n - 1)
                  y[i] = x[i] + x[i + 1]
              band i
                S1: max(0, t@block) <= t <= min(block_t@size + t@block - 1, n - 1),
                    max(0, column@block - t - 1) <= i <= min(block_column@size + column@block - t - 2, n - 1)
                  x[i + 1] = y[i]
    """
    assert_schedule(made_by(block_in_time, nest_of(SWEEPS)), expected)


def test_a_loop_that_writes_a_new_row_in_each_pass_is_not_time():
    assert made_by(block_in_time, nest_of("for t: for i: a[t + 1][i] = a[t][i];")).schedule is None


def test_fused_nests_share_a_tile_of_rows():
    body = "for i: for j: x[i] += a[i][j]; for j: for i: y[j] += a[i][j] * x[i];"
    expected = """
        for row@fused step fused_rows@size over i
          band i, j
            S0: max(0, row@fused) <= i <= min(fused_rows@size + row@fused - 1, n - 1),
                0 <= j <= n - 1
              x[i] = x[i] + a[i][j]
          band j, i
            S1: 0 <= j <= n - 1,
                max(0, row@fused) <= i <= min(fused_rows@size + row@fused - 1, n - 1)
              y[j] = y[j] + (a[i][j] * x[i])
    """
    assert_schedule(fused(body), expected)


def test_a_nest_that_needs_later_rows_is_not_fused():
    body = "for i: for j: x[i] += a[i][j]; for j: for i: y[j] += a[i][j] * x[j];"
    assert fused(body).schedule is None


def test_each_pass_gets_a_copy_of_a_scratch_array_and_the_last_is_copied_back():
    nest = nest_of(SCRATCH)
    (scratch,) = find_scratch(nest, nest.operations)
    own, operations = expand(nest, nest.operations, scratch, interleaved=False)
    expected = """
        S0: 0 <= i <= n - 1, 0 <= j <= n - 1
          x@scratch[i][j] = a[i][j]
        S1: 0 <= i <= n - 1, 0 <= j <= n - 1
          a[i][j] = x@scratch[i][n - j - 1]
        S0_2_back: max(0, n - 1) <= i <= n - 1, 0 <= j <= n - 1
          x[j] = x@scratch[i][j]
    """
    assert_operations(replace(own, operations=tuple(operations)), expected)


def test_an_array_that_carries_values_between_passes_is_not_scratch():
    nest = nest_of(SCRATCH.replace("x[j] =", "x[j] +="))
    assert not list(find_scratch(nest, nest.operations))


def test_a_structure_that_repeats_another_is_left_out():
    assert list(find_structures(nest_of("for i: y[i] = x[i];"), plain_options())) == ["split"]
    assert list(find_structures(nest_of(PRODUCT), plain_options())) == ["split", "strips"]
