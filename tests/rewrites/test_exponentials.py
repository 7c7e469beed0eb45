"""`expf` and `exp2f` run on whole vectors, with the library's bits, errno and exceptions."""

import math
import platform
import re
import struct
import subprocess
from importlib.resources import files

import pytest
from differential import Setup, compare, simd_flags

pytestmark = pytest.mark.skipif(
    (platform.machine(), platform.libc_ver()[0]) != ("x86_64", "glibc"),
    reason="needs glibc on x86-64",
)
LONG = pytest.mark.long
ON_LANES = "VECTOR': 'i"

# Blocks of neighbouring floats from all over their range, with each outcome of the library's.
SWEEP = """
#include <errno.h>
#include <fenv.h>
#include <string.h>
int rows, rewritten; double total;
int main(void)
{
    enum { COUNT = 64 };
    float a[COUNT], c[COUNT], expected[COUNT];
    fesetround(MODE);
    for (uint64_t first = 0; first >> 32 == 0; first += STEP) {
        for (uint32_t i = 0, bits = first; i < COUNT; i++, bits += first / STEP % 16 != 0)
            memcpy(a + i, &bits, sizeof *a);
        errno = 0, feclearexcept(FE_ALL_EXCEPT);
        kernel(COUNT, 0, 0, a, a, c);
        const int error = errno, raised = fetestexcept(FE_ALL_EXCEPT);
        errno = 0, feclearexcept(FE_ALL_EXCEPT);
        for (int i = 0; i < COUNT; i++) expected[i] = CALL(a[i]);
        if (memcmp(expected, c, sizeof c)) return 2;
        if (error != errno || raised != fetestexcept(FE_ALL_EXCEPT)) return 3;
    }
    return !rewritten;
}
"""
KEPT, DECLINED = 0, 1


def kernel(body):
    return (
        f"void kernel(int n, int m, int ld, const float *a, const float *b, float *c)\n{{{body}}}"
    )


def on_vectors(folder, call, compiler="gcc", flags=()):
    text = kernel(f"for (int i = 0; i < n; i++) c[i] = {call}(a[i]);")
    (code,) = compare(text, folder, Setup(compiler, flags, having=ON_LANES)).sources
    return code


def sweep(folder, code, call, compiler="gcc", flags=(), mode="FE_TONEAREST"):
    (folder / "sweep.c").write_text(code + SWEEP)
    macros = [f"-DCALL={call}", f"-DMODE={mode}", "-DSTEP=65536"]
    command = [compiler, "-O2", "-fno-builtin", *macros, "sweep.c", *flags, "-o", "sweep", "-lm"]
    subprocess.run(command, cwd=folder, check=True)
    return subprocess.run(["./sweep"], cwd=folder, check=False).returncode


@pytest.mark.parametrize(
    ("call", "compiler", "flags"),
    [
        ("expf", "gcc", simd_flags()[-1]),
        pytest.param("exp2f", "gcc", (), marks=LONG),
        pytest.param("expf", "clang", (), marks=LONG),
        pytest.param("exp2f", "clang", simd_flags()[-1], marks=LONG),
    ],
)
def test_a_vector_gives_what_the_library_does(tmp_path, call, compiler, flags):
    code = on_vectors(tmp_path, call, compiler, flags)
    assert "doubtful" in code
    assert sweep(tmp_path, code, call, compiler, flags) == KEPT


@LONG
def test_the_original_runs_where_the_librarys_bound_may_not_hold(tmp_path):
    code = on_vectors(tmp_path, "expf")
    assert sweep(tmp_path, code, "expf", mode="FE_UPWARD") == DECLINED
    # This one is at most 0.005 ULP worse than a correctly rounded one.
    replaced = "double exp(double); float expf(float x) { return exp(x) * (1 + 3e-10); }"
    (tmp_path / "own.c").write_text(replaced)
    assert sweep(tmp_path, code, "expf", flags=["own.c"]) == DECLINED
    older = code.replace(
        "#include <features.h>", "#undef __GLIBC_MINOR__\n#define __GLIBC_MINOR__ 9"
    )
    assert sweep(tmp_path, older, "expf") == DECLINED


@LONG
@pytest.mark.parametrize("flag", ["-fsingle-precision-constant", "-frounding-math"])
def test_flags_that_would_spoil_the_polynomial_leave_all_to_the_library(tmp_path, flag):
    assert "doubtful" not in on_vectors(tmp_path, "expf", flags=(flag,))


@LONG
@pytest.mark.parametrize(
    ("body", "standard"),
    [
        ("for (int i = 0; i < n; i++) c[i] = a[i] > 0 ? a[i] : expf(300 * a[i]) - 1;", ""),
        ("for (int i = 0; i < n; i++) c[i] = expf(a[i]) * 0.1 + exp2f(b[i]);", ""),
        (
            "float sum = 0; for (int i = 0; i < n; i++) { c[i] = exp(c[i] - 1); sum += c[i]; }"
            " total = sum;",
            "c++11",
        ),
    ],
    ids=["condition", "among_doubles", "overload_and_sum"],
)
def test_the_first_choice_has_them_on_vectors(tmp_path, body, standard):
    setup = Setup(flags=simd_flags()[-1], standard=standard, near={"none": 0}, optimised=True)
    result = compare(kernel(body), tmp_path, setup)
    assert "doubtful" in result.sources[0] and result.ran == {1}


def test_the_hard_cases_lie_between_the_librarys_bound_and_our_margin():
    text = files("itercomp.compiler.codegen.c").joinpath("exponentials.h").read_text()
    words = re.findall(r"0x([0-9a-f]{8})\b", text)
    assert len(words) == 2 * 48
    for number, word in enumerate(words):
        (x,) = struct.unpack(">f", bytes.fromhex(word))
        from_tie = math.frexp(math.exp(x) if number < 48 else 2**x)[0] * 2**24 % 1 - 0.5
        assert 0.002 < from_tie * (-1) ** number < 0.003
