"""Bytes and shorts that stay in wide lanes, and are packed or picked out as they move."""

import re

import pytest
from differential import Setup, compare, simd_flags

pytestmark = pytest.mark.skipif(len(simd_flags()) < 2, reason="needs AVX2")

KERNEL = """
#define clamp(v, low, high) ((v) < low ? low : (v) > high ? high : (v))
void kernel(int n, int m, int ld, const {0} *a, const {0} *b, {0} *c)
{{
    for (int x = 0; x < n; x++) {{ {1} }}
}}
"""
_IN_A_ROW = r"'VECTOR': 'x', 'VECTOR_BYTES': 32, 'JAM_X': [3-6], 'UNROLL': 1"
_OF_PIXELS = r"'VECTOR': 'x', 'VECTOR_BYTES': 32, 'JAM_X': [12], 'UNROLL': 1"


def helper(folder, kind, body, having, compiler="gcc"):
    """The code of a variant that agrees with the original."""
    setup = Setup(compiler, ("-mavx2",), having=having, optimised=compiler == "clang", size=240)
    result = compare(KERNEL.format(kind, body), folder, setup)
    assert result.ran
    return result.sources[0]


@pytest.mark.parametrize(
    ("kind", "value", "compiler"),
    [
        ("uint8_t", "clamp((a[x] - b[x]) * m / 16, 0, 255)", "gcc"),
        ("uint8_t", "clamp(3 * a[x] - b[x], 0, 255)", "clang"),
        ("int8_t", "MIN(MAX(a[x] * m >> 3, -128), 127)", "clang"),
        ("int16_t", "MAX(MIN(a[x] + b[x], 32767), -32768)", "gcc"),
        ("uint16_t", "MIN(a[x] + b[x], 65535)", "gcc"),
    ],
)
def test_a_clamp_to_the_stored_type_is_left_to_the_pack(tmp_path, kind, value, compiler):
    code = helper(tmp_path, kind, f"c[x] = {value};", _IN_A_ROW, compiler)
    assert re.search(r"_x(16|32) \*\)&c\[x\] = ", code) and "__builtin_ia32_pack" in code
    assert not re.search(r"\w+\[lane\] = ", code)


@pytest.mark.parametrize(
    ("kind", "body"),
    [
        ("uint8_t", "c[x] = clamp(a[x] * m / 4 - b[x], 0, 256);"),
        ("uint8_t", "c[x] = MAX(a[x] * m / 4 - b[x], 0);"),
        ("uint8_t", "c[x] = clamp(a[x] * m / 4 - b[x], 0, 255); c[x] = c[x] * m / 8;"),
        ("uint8_t", "c[x] = MIN((unsigned)(a[x] * m - 9 * b[x]), 255u);"),
        ("int8_t", "c[x] = clamp(a[x] * m / 4 - b[x], 0, 255);"),
        ("int16_t", "int8_t low = a[x] * m / 4; c[x] = b[x] < 0 ? low : a[x] * m / 2;"),
    ],
    ids=["past the type", "one side", "read again", "unsigned", "another sign", "no clamp"],
)
def test_any_other_value_wraps_before_it_is_packed(tmp_path, kind, body):
    assert "__builtin_ia32_pack" in helper(tmp_path, kind, body, _IN_A_ROW)


@pytest.mark.parametrize(
    ("kind", "count", "divisor", "compiler"),
    [
        ("uint8_t", 3, "* m / 64", "gcc"),
        ("uint8_t", 3, "/ 2", "clang"),
        ("int8_t", 2, "* m / 64", "gcc"),
        ("int8_t", 4, "/ 2", "gcc"),
        ("uint8_t", 4, "* m / 64", "clang"),
        ("int16_t", 3, "* m / 64", "gcc"),
    ],
)
def test_channels_go_straight_to_wide_lanes_and_back(tmp_path, kind, count, divisor, compiler):
    at = [f"{count} * x + {n}" for n in range(count)]
    body = " ".join(f"c[{at[n]}] = (c[{at[n]}] + a[{at[-1 - n]}]) {divisor};" for n in range(count))
    code = helper(tmp_path, kind, body, _OF_PIXELS, compiler)
    assert "__builtin_ia32_pshufb256" in code and "__asm__(" not in code.partition("_loops(")[2]


@pytest.mark.parametrize(
    ("kind", "test", "compiler"),
    [
        ("uint8_t", "a[x] > b[x]", "gcc"),
        ("int8_t", "(a[x] | m) & 1", "clang"),
        ("int16_t", "a[x] % 16 == 0", "gcc"),
    ],
    ids=["some", "often all", "few"],
)
def test_lanes_that_do_not_change_store_one_that_does(tmp_path, kind, test, compiler):
    body = f"int old = c[x], step = a[x] * m / 4 - b[x]; if ({test}) c[x] = old + (step | 1);"
    assert "__builtin_ia32_pmovmskb" in helper(tmp_path, kind, body, _IN_A_ROW, compiler)


def test_a_clamp_stays_where_the_next_copy_reads_its_result(tmp_path):
    text = """void kernel(int n, int m, int ld, uint8_t *a, const int8_t *b, uint8_t *c) {
        for (int i = 1; i < n; i++)
            for (int x = 0; x < m; x++) {
                int sum = c[x] + b[i * ld + x];
                c[x] = MIN(MAX(sum, 0), 255);
            }
    }"""
    jammed = r"'ORDER': 'i_x', 'VECTOR': 'x', 'VECTOR_BYTES': 32, 'JAM_I': [2-4], 'JAM_X': [12],"
    assert compare(text, tmp_path, Setup(flags=("-mavx2",), having=jammed, points=2)).ran


@pytest.mark.parametrize(
    "body",
    [
        "for (int k = 0; k < 3; k++) c[3 * x + k] = a[3 * (int)(x * 0.7f) + k] * 0.9f + 0.5f;",
        "int v = a[(int)(x * 0.3f)]; c[x] = clamp(v * m / 4 - c[x], 0, 255);",
    ],
    ids=["resampled", "in place"],
)
@pytest.mark.long_except("in place")
def test_bytes_that_come_from_a_gather_are_packed_too(tmp_path, body):
    having = r"VECTOR': 'x', '\w*VECTOR_BYTES': 32, '\w*JAM_X': [12], ('\w*JAM_K': 3|'UNROLL)"
    assert "__builtin_ia32_pack" in helper(tmp_path, "uint8_t", body, having)
