"""Loops that are rewritten with some of their integers as constants, behind a test."""

import re
from dataclasses import replace

import pytest
from differential import Setup, compare

from compiler_rig import plain_options
from itercomp.compiler.analysis.nests import find_nests
from itercomp.compiler.spaces.loops import LoopsSpace
from support import kernel_of

GROUPS = """
void kernel(int n, int m, int ld, const int8_t *a, const float *b, float *c)
{
    if (m < 1) return;
    for (int i = 0; i < n; i++) {
        float sum = 0;
        int row = i * (2 * m);
        for (int j = 0; j <= 2 * m - m; j += m) {
            int group = 0;
            for (int k = 0; k < m; k++)
                group += a[j + k] * a[row + j + k];
            sum += (float)group * b[(row + j) / m] * b[j / m];
        }
        c[i] = sum;
    }
}
"""
WHOLE_ROWS = """
void kernel(int n, int m, int ld, const float *a, const float *b, float *c)
{
    for (int i = 0; i < m; i++)
        for (int j = 0; j < n; j += 4)
            c[i] += a[(i * n + j) / 4] * b[(j + 3) >> 2];
}
"""
DERIVED = """
void kernel(int n, int m, int ld, const int *a, const int *b, int *c)
{
    int half = rows / 2;
    while (n-- > 0)
        for (int j = 0; j < half; j++)
            c[n * ld + j] = a[j + half] >> (m / 8) ^ b[n];
}
"""


def calls(folder, text, constants):
    (source := folder / "kernel.c").write_text(text)
    kernel, _, _ = kernel_of(source, "kernel", ("-O2",))
    space = LoopsSpace.of(kernel, replace(plain_options(), constants=constants), constants)
    rewrite = space.variant(space.starts()[0]).rewrite
    return " ".join(each.call for each in rewrite.replacements), rewrite.helpers


@pytest.mark.parametrize(
    ("text", "constants", "tests"),
    [(GROUPS, ("m",), ["m == 16"]), (DERIVED, ("n", "m", "rows"), ["half == 12", "n == 24"])],
    ids=["groups", "derived"],
)
def test_it_is_right_at_the_constants_and_at_other_values(tmp_path, text, constants, tests):
    result = compare(text, tmp_path, Setup(size=24, constants=constants, points=2))
    assert len(result.ran) == len(result.sources)
    for source in result.sources:
        assert "Loop 1 of kernel" in source
        assert all(test in source for test in tests)


def test_without_the_constant_a_division_by_it_is_refused(tmp_path):
    (source := tmp_path / "kernel.c").write_text("#include <stdint.h>\n" + GROUPS)
    kernel, _, dialect = kernel_of(source, "kernel", ("-O2",))
    assert "divides by a variable" in find_nests(kernel, dialect, {"m": 16}, False).refusals[0].text


@pytest.mark.parametrize(
    "element",
    [
        "a[t * ld + (rows / (m % 4 * 2 - 1)) * 2 + i]",
        pytest.param("(m % 4 ? a[t * ld + 9 % (m % 4) + i] : 1)", marks=pytest.mark.long),
        pytest.param("a[t * ld + n / (1 + 9 / (m % 4 * 2 - 1)) + i]", marks=pytest.mark.long),
    ],
    ids=["negative", "zero_and_unused", "nested"],
)
def test_an_index_may_divide_by_a_variable_where_the_loops_change_neither_side(tmp_path, element):
    text = f"""
        void kernel(int n, int m, int ld, const float *a, const float *b, float *c)
        {{
            for (int t = 0; t < n; t++)
                for (int i = 0; i < m; i++)
                    c[t] += b[i] * {element};
        }}
    """
    result = compare(text, tmp_path, Setup(size=25, points=2))
    assert result.is_whole and len(result.ran) == len(result.sources)


def test_a_pitch_that_is_divided_is_checked_to_leave_no_remainder(tmp_path):
    result = compare(WHOLE_ROWS, tmp_path, Setup(size=24, points=2))
    assert len(result.ran) == len(result.sources)
    assert all("Loop 1 of kernel" in source for source in result.sources)


def test_a_global_constant_that_a_store_could_change_is_watched(tmp_path):
    text = "int size; void kernel(int *a) { for (int i = 0; i < size; i++) a[i] = 3; }"
    call, helpers = calls(tmp_path, text, {"size": 64})
    assert re.search(r"size == 64.*&size", call)
    assert "itercomp_apart(a" in helpers


def test_a_member_is_tested_only_where_the_source_reads_it(tmp_path):
    text = """struct row { int length; };
    void kernel(int n, const struct row *s, float *a)
    { for (int i = 0; i < n; i++) for (int j = 0; j < s->length; j++) a[i * 64 + j] *= 2; }"""
    (source := tmp_path / "kernel.c").write_text(text)
    scalars = kernel_of(source, "kernel", ("-O2",))[0].scalars.values()
    name = next(scalar.name for scalar in scalars if scalar.owner)
    call, _ = calls(tmp_path, text, {"n": 8, name: 32})
    assert call.index("0 < n") < call.index("s->length == 32")


def test_no_constant_reaches_a_call_that_a_compiler_would_work_out(tmp_path):
    text = """#include <math.h>
    void kernel(int n, int e, double *a) { for (int i = 0; i < n; i++) a[i] = pow(a[i], e); }"""
    assert "==" not in calls(tmp_path, text, {"n": 64, "e": 2})[0]
