"""Loops of constant length: inner ones unrolled whole, and ragged ones in overlapping vectors."""

import re

import pytest
from differential import Setup, compare, named_points, only_nest, simd_flags

from itercomp.compiler.analysis.dependences import dependences
from itercomp.compiler.transform.merging import merge
from itercomp.compiler.transform.unrolling import unroll_inner_loops

CLAMPED_ROWS = """
void kernel(int n, int m, int ld, const uint8_t *a, const float *b, uint8_t *c)
{
    for (int y = 0; y < m; y++)
        for (int x = 0; x < n; x++) {
            float sum = 0.5f;
            for (int k = -2; k <= 2; k++)
                sum += (k + 3) / 16.0f * a[y * ld + MIN(MAX(x + k, 0), n - 1)];
            c[y * ld + x] = (uint8_t)sum;
        }
}
"""
SKIPPED_BORDER = """
void kernel(int n, int m, int ld, const float *a, const float *b, float *c)
{
    for (int y = 0; y < m; y++)
        for (int x = 0; x < n; x++) {
            float sum = 0;
            for (int i = 0; i < 2; i++)
                for (int j = 0; j < 3; j++)
                    if (y + i < m && x + j < n)
                        sum += b[3 * i + j] * a[(y + i) * ld + x + j];
            c[y * ld + x] = sum;
        }
}
"""
DOWNWARDS = """
void kernel(int n, int m, int ld, const float *a, const float *b, float *c)
{
    for (int x = 0; x < n; x++) {
        float value = b[0], last = a[x];
        for (int i = 3; i > 0; i--) {
            float part = last;
            for (int j = 0; j < i; j++)
                part = part * b[j] - a[x + i];
            value = value / 3 + part;
        }
        c[x] = value - last;
    }
}
"""
RECURRENCE = """
void kernel(int n, int m, int ld, const float *a, const float *b, float *c)
{
    for (int x = 0; x < n; x++) {
        float sum = a[x];
        for (int k = 1; k <= 3; k++)
            if (x - k >= 0)
                sum -= b[k] / 8 * c[x - k];
        c[x] = sum / 2;
    }
}
"""
RAGGED = """
void kernel(int n, int m, int ld, const float *a, const float *b, float *c)
{
    for (int i = 0; i < LENGTH; i++)
        for (int k = 0; k < m; k++)
            c[i] += a[ELEMENT] * b[k];
}
"""


@pytest.mark.parametrize(
    ("text", "vector", "compiler"),
    [
        (CLAMPED_ROWS, "x", "gcc"),
        (SKIPPED_BORDER, "x", "gcc"),
        (DOWNWARDS, "x", "clang"),
        (RECURRENCE, "none", "gcc"),
    ],
    ids=["clamped", "skipped", "downwards", "recurrence"],
)
def test_a_sum_over_a_short_loop_stays_in_a_register(tmp_path, text, vector, compiler):
    having = rf"'STRUCTURE': 'unrolled'.*VECTOR': '{vector}'"
    result = compare(text, tmp_path, Setup(compiler, simd_flags()[-1], having=having))
    assert result.ran


def test_the_first_and_the_last_of_repeated_stores_both_give_dependences(tmp_path):
    text = RECURRENCE.partition("{")[0]
    text += "{ for (int x = 0; x < n; x++) { c[x] = 1; c[x] = 2; total = c[x]; c[x] = 3; } }"
    body = merge(only_nest(text, tmp_path).operations)
    found = dependences([body], frozenset({"x"}), ())
    assert {each.kind for each in found if each.source_reference.array == "c"} == {
        "flow",
        "anti",
        "output",
    }


@pytest.mark.parametrize("end", ["m", "60"])
def test_a_loop_of_unknown_or_great_length_is_not_unrolled(tmp_path, end):
    assert unroll_inner_loops(only_nest(CLAMPED_ROWS, tmp_path))
    assert not unroll_inner_loops(only_nest(CLAMPED_ROWS.replace("<= 2", f"<= {end}"), tmp_path))


@pytest.mark.parametrize(
    ("length", "element", "last"), [(9, "i * ld + k", "5"), (22, "k * ld + i", "(2|6|18)")]
)
def test_a_ragged_constant_length_ends_in_an_overlapping_vector(tmp_path, length, element, last):
    text = RAGGED.replace("LENGTH", str(length)).replace("ELEMENT", element)
    having = r"'ORDER': 'i_k', 'VECTOR': 'i'.*'JAM_I': [2-5].*'TILE_I': 0"
    result = compare(text, tmp_path, Setup(having=having))
    assert result.ran
    assert re.search(rf"float_x4 \*\)&c\[i \+ {last}\] = ", result.sources[0])
    assert "first_lane" not in result.sources[0]


def test_a_tall_filter_over_long_rows_starts_with_rows_that_share_their_loads(tmp_path):
    taps = " + ".join(f"b[{k}] * a[(y + {k}) * ld + x]" for k in range(9))
    text = f"""void kernel(int n, int m, int ld, const float *a, const float *b, uint8_t *c)
    {{ for (int y = 0; y < n; y++) for (int x = 0; x < m; x++) c[y * ld + x] = {taps} + 0.5f; }}"""
    (first,) = named_points(text, tmp_path, Setup(size=5000, near={"STRUCTURE": "split"}))
    assert first["SPLIT_JAM_Y"] > 1
