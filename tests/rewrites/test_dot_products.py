"""Short sums of narrow products become one value, where that keeps the results."""

import platform
import re

import pytest
from differential import Setup, compare, only_nest, simd_flags

from compiler_rig import plain_options
from itercomp.cli.explain import render
from itercomp.compiler import driver
from itercomp.compiler.choices.bands import BandChoices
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


MANY_ROWS = """
void kernel(int n, int m, int ld, KIND *a, KIND *b, float *c)
{
    for (int t = 0; t < n; t++)
        for (int i = 0; i < m; i++)
            for (int g = 0; g < m / 12; g++) {
                unsigned sum = 0;
                for (int k = 0; k < 24; k++)
                    sum += a[t * ld + 24 * g + k] * b[i * ld + 24 * g + k];
                c[t * ld + i] += (float)(int)sum * SCALE;
            }
}
"""


@pytest.mark.parametrize(
    ("kind", "compiler", "flags", "seed"),
    [
        ("int8_t", "clang", -1, 0),
        ("int8_t", "gcc", -1, 1),
        ("uint8_t", "gcc", 0, 0),
        ("int16_t", "clang", 0, 1),
    ],
)
@pytest.mark.long
def test_rows_share_a_transposed_copy_unless_they_are_few(tmp_path, kind, compiler, flags, seed):
    text = MANY_ROWS.replace("KIND", kind).replace("SCALE", "0.3f")
    having = r"'dot_products'.*'PACK_A': 1"
    setup = Setup(compiler, simd_flags()[flags], having=having, seed=seed, extremes=True)
    result = compare(text, tmp_path, setup)
    assert result.ran
    assert re.search(r"if \([mn] <= 3\)", result.sources[0])
    assert "pmaddwd" in result.sources[0].partition("pair < 12; pair++")[2]


@pytest.mark.parametrize(("scale", "packs"), [("0.3f", True), ("b[i * ld + 24 * g]", False)])
def test_a_run_is_not_packed_if_its_first_element_is_read_by_itself(tmp_path, scale, packs):
    nest = only_nest(MANY_ROWS.replace("KIND", "int8_t").replace("SCALE", scale), tmp_path)
    structure = driver.structures(nest, plain_options())["dot_products"]
    band = BandChoices(structure.schedule[0], structure.nest, plain_options().helper_dialect)
    assert bool(band.plan({**band.plain, "VECTOR": "i", "PACK_B": 1})) == packs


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
