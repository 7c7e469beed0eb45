"""Short sums of narrow products become one value, where that keeps the results."""

import platform
import re

import pytest
from differential import Setup, compare, only_nest, simd_flags

from compiler_rig import plain_options
from itercomp.cli.explain import render
from itercomp.compiler import driver
from itercomp.compiler.explain import explain
from support import kernel_of

pytestmark = pytest.mark.skipif(platform.machine() != "x86_64", reason="needs x86-64")

CLEARED_FIRST = "for (int g = 0; g < m / 4; g++) { unsigned sum = 0; LOOP USE }"
CLEARED_AFTER = "unsigned sum = 0; for (int g = 0; g < m / 4; g++) { LOOP USE sum = 0; }"
LOOP = "for (int k = 0; k < 32; k++) sum += a[i * ld + 32 * g + k] * b[32 * g + k];"


def kernel(body, loop=LOOP, kind="int8_t"):
    body = body.replace("LOOP", loop).replace("USE", "c[i] += (float)(int)sum * b[g];")
    return (
        f"void kernel(int n, int m, int ld, {kind} *a, {kind} *b, float *c)\n"
        f"{{ for (int i = 0; i < n; i++) {{ {body} }} }}"
    )


@pytest.mark.parametrize(
    ("body", "kind", "compiler"),
    [
        pytest.param(CLEARED_FIRST, "int8_t", "gcc", marks=pytest.mark.long),
        (CLEARED_AFTER, "int16_t", "clang"),
    ],
    ids=["cleared first", "cleared after"],
)
def test_each_lane_takes_the_dot_product_of_a_row(tmp_path, body, kind, compiler):
    setup = Setup(compiler, simd_flags()[-1], having=r"'dot_products'.*VECTOR': 'i'")
    result = compare(kernel(body, kind=kind), tmp_path, setup)
    assert result.ran
    assert "pmaddwd" in result.sources[0]
    assert not re.search(r"__restrict sum", result.sources[0])


@pytest.mark.parametrize(
    ("body", "loop"),
    [
        (CLEARED_FIRST.replace("sum = 0", "sum = 1"), LOOP),
        (CLEARED_AFTER.replace("USE sum = 0;", "USE"), LOOP),
        (CLEARED_AFTER.replace("USE sum", "USE if (g & 1) sum"), LOOP),
        (CLEARED_AFTER.replace("USE sum = 0;", "sum = 0; USE"), LOOP),
        (CLEARED_FIRST.replace("USE", "USE b[32 * g + 40] = (int8_t)sum;"), LOOP),
        (CLEARED_FIRST, LOOP.replace("b[32 * g + k]", "b[32 * g + 2 * k]")),
        (CLEARED_FIRST, LOOP.replace("k < 32", "k < 20")),
        (CLEARED_FIRST, LOOP.replace("k < 32", "k < g")),
    ],
    ids=[
        *("starts at 1", "carried", "sometimes cleared", "cleared before its use"),
        *("factor is written", "strided", "ragged", "of any length"),
    ],
)
def test_other_sums_stay_loops(tmp_path, body, loop):
    nest = only_nest(kernel(body, loop), tmp_path)
    assert "dot_products" not in driver.structures(nest, plain_options())


def test_explain_shows_the_one_band_that_is_left(tmp_path):
    (tmp_path / "kernel.c").write_text(kernel(CLEARED_FIRST, kind="signed char"))
    read, _, _ = kernel_of(tmp_path / "kernel.c", "kernel")
    text = render(explain(read, plain_options(), {}, None))
    assert re.search(r"Structure dot_products.*\n +S\d: for i, g", text)
