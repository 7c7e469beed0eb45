"""Roundings and roots run on whole vectors, with the library's bits, errno and exceptions."""

import subprocess

import pytest
from differential import Setup, compare, simd_flags

pytestmark = pytest.mark.skipif(len(simd_flags()) < 2, reason="needs AVX2")

# Every power of two with the numbers around it and around its halves, of both signs, and NaNs.
EDGES = """
#include <string.h>
int rows, rewritten; double total;
int main(void)
{
    enum { FRACTION = sizeof(REAL) == 4 ? 23 : 52, COUNT = 16 * FRACTION };
    REAL a[COUNT], c[COUNT];
    for (uint64_t top = 0; top < 1u << (8 * sizeof(REAL) - FRACTION); top++) {
        for (int i = 0; i < COUNT; i++) {
            const uint64_t fraction = (uint64_t)(i % 4 * 2 + 1) << i / 16;
            const uint64_t bits = (top << FRACTION) + fraction + i / 4 % 4 - 2;
            memcpy(a + i, &bits, sizeof *a);
        }
        kernel(COUNT, 0, 0, a, a, c);
        for (int i = 0; i < COUNT; i++) {
            const REAL expected = CALL(a[i]);
            if (memcmp(&expected, c + i, sizeof *c)) return 1;
        }
    }
    return !rewritten;
}
"""


@pytest.mark.parametrize(
    ("kind", "call", "spelling", "compiler"),
    [
        ("float", "(int8_t)lrintf", "roundps", "gcc"),
        ("float", "roundf", "8388607", "gcc"),
        pytest.param("double", "(int)lround", "4503599627370495", "clang", marks=pytest.mark.long),
        pytest.param("double", "llrint", "roundpd", "gcc", marks=pytest.mark.long),
        pytest.param("double", "floor", "roundpd", "clang", marks=pytest.mark.long),
        pytest.param("float", "sqrtf", "sqrtps", "gcc", marks=pytest.mark.long),
    ],
)
def test_a_vector_gives_what_the_library_does(tmp_path, kind, call, spelling, compiler):
    text = (
        f"void kernel(int n, int m, int ld, const {kind} *a, const {kind} *b, {kind} *c)\n"
        f"{{ for (int i = 0; i < n; i++) c[i] = {call}(a[i]); }}"
    )
    (code,) = compare(text, tmp_path, Setup(compiler, ("-mavx2",), having="VECTOR': 'i")).sources
    assert spelling in code
    (tmp_path / "edges.c").write_text(code + EDGES)
    flags = ["-O1", "-mavx2", "-fno-builtin", f"-DREAL={kind}", f"-DCALL={call}"]
    subprocess.run([compiler, *flags, "edges.c", "-o", "edges", "-lm"], cwd=tmp_path, check=True)
    subprocess.run(["./edges"], cwd=tmp_path, check=True)
