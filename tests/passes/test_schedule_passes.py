"""The passes that a point directs, each alone."""

import pytest
from ir_text import assert_schedule, split

from itercomp.compiler.ir.checking import InvalidIr
from itercomp.compiler.ir.directives import Directives, Threading
from itercomp.compiler.ir.plan import Plan
from itercomp.compiler.ir.printing import show_scheduled
from itercomp.compiler.ir.schedule import Team
from itercomp.compiler.transform.bands import arrange_bands
from itercomp.compiler.transform.legality import check_legality
from itercomp.compiler.transform.padding import pad_rows
from itercomp.compiler.transform.threads import share_among_threads
from itercomp.compiler.transform.tiling import size_tiles

MATMUL = "for i: for j: for k: c[i][j] += a[i][k] * b[k][j];"
DIAGONAL = "for i: for j: a[i + 1][j] = a[i][j + 1];"
TWO_THREADS = Directives(threading=Threading(Team(2, "static"), loop=0, pieces=2))


def arranged(body, *plans):
    return arrange_bands(split(body), Directives(plans))


def test_a_band_s_loops_are_interchanged_and_unrolled():
    expected = """
        for k
          for i
            for j unroll 2
              promote c[i][j]
                S0: 0 <= i <= n - 1, 0 <= j <= n - 1, 0 <= k <= n - 1
                  c[i][j] = c[i][j] + (a[i][k] * b[k][j])
    """
    assert_schedule(arranged(MATMUL, Plan(("k", "i", "j"), {}, {}, unroll=2)), expected)


def test_a_band_is_tiled_packed_and_blocked_in_vector_registers():
    packed = split(MATMUL).nest.operations[0].reads[-1]
    plan = Plan(("i", "j", "k"), {"j": 32, "k": 64}, {"i": 4, "j": 2}, "j", 4, (packed,))
    expected = """
        for j@tile step 32 over j
          for k@tile step 64 over k
            pack b[k][j]
              for i jam 4
                for j jam 2 lanes 4
                  promote c[i][j]
                    for k
                      S0: 0 <= i <= n - 1,
                          max(0, j@tile) <= j <= min(j@tile + 31, n - 1),
                          max(0, k@tile) <= k <= min(k@tile + 63, n - 1)
                        c[i][j] = c[i][j] + (a[i][k] * b[k][j])
    """
    assert_schedule(arranged(MATMUL, plan), expected)


def test_a_structure_s_tiles_get_their_sizes():
    before = split("for i: { x[i] = 1; y[i] = x[i]; }", strips=True)
    expected = """
        for i@strip step 16 over i
          band i
            S0: max(0, i@strip) <= i <= min(i@strip + 15, n - 1)
              x[i] = 1.0
          band i
            S1: max(0, i@strip) <= i <= min(i@strip + 15, n - 1)
              y[i] = x[i]
    """
    assert_schedule(size_tiles(before, Directives(tile_sizes={"strip_i@size": 16})), expected)


def test_threads_share_the_outermost_loop_that_carries_nothing():
    before = arranged("for i: for j: y[j] += a[i][j];", Plan(("i", "j"), {}, {}))
    expected = """
        for j@share step 50 over j, 2 threads, static
          for i
            for j
              promote y[j]
                S0: 0 <= i <= n - 1, max(0, j@share) <= j <= min(j@share + 49, n - 1)
                  y[j] = y[j] + a[i][j]
    """
    assert_schedule(share_among_threads(before, TWO_THREADS), expected)


def test_a_loop_with_little_work_stays_on_one_thread():
    before = arranged("for i: y[i] = x[i];", Plan(("i",), {}, {}))
    assert share_among_threads(before, TWO_THREADS) == before


def test_padding_lengthens_the_rows_of_one_array():
    before = split("float w[4][8][64], u[8][64]; for j: w[1][2][j] = u[2][j]; y[0] = w[1][2][0];")
    text = show_scheduled(pad_rows(before, Directives(paddings={"w": 4})))
    assert "array float w, strides 544, 68, 1" in text
    assert "array float u, strides 64, 1" in text


@pytest.mark.parametrize(
    "plan",
    [
        pytest.param(Plan(("j", "i"), {}, {}), id="interchange"),
        pytest.param(Plan(("i", "j"), {"i": 4, "j": 4}, {}), id="tiles"),
        pytest.param(Plan(("i", "j"), {}, {"i": 2}), id="jam"),
    ],
)
def test_a_schedule_that_reverses_a_dependence_is_stopped(plan):
    check_legality(arranged(DIAGONAL, Plan(("i", "j"), {}, {}, "j", 4)))
    with pytest.raises(InvalidIr, match=r"reverses the flow dependence from a\[i \+ 1\]\[j\]"):
        check_legality(arranged(DIAGONAL, plan))
