"""Neither the generated code nor a flag that we add draws a warning."""

import pytest
from first_pick import compiled, job_of, rewritten

from itercomp.core.spec import Spec
from itercomp.job.flags import EXACT_FLAGS, within_warned_limits
from itercomp.search.spaces.flags import usable_flags
from itercomp.toolchain.compile_commands import from_flags
from itercomp.toolchain.compiler import probe
from support import require

# It draws none itself, in any of the languages below.
SOURCE = """
extern float gain, table[200][200];
float gain, table[200][200];
int f(int n, const short *a, const short *b, int *c, float *y);
int f(int n, const short *a, const short *b, int *c, float *y)
{
    int i, j, k;
    for (i = 0; i < n; i++)
        for (j = 0; j < n; j++)
            for (k = 0; k < n; k++)
                c[i * n + j] += a[i * n + k] * b[k * n + j];
    for (k = 0; k < n; k++)
        for (j = 0; j < n; j++)
            for (i = 0; i < n; i++)
                y[j] += gain * table[i][j] * table[k][i];
    return k;
}
"""
COMMON = "-Wall -Wextra -pedantic-errors -Wconversion -Wsign-conversion -Wshadow -Wundef -Werror"
GCC = (
    f"{COMMON} -Wcast-qual -Wcast-align=strict -Wdouble-promotion -Wfloat-equal -Wpacked -Wpadded"
    " -Wvla -Winline -Wlogical-op -Wduplicated-branches -Wnull-dereference -Wredundant-decls"
    " -Wmissing-declarations -Wstrict-overflow=2 -Wvector-operation-performance -Wunused-macros"
)
GCC_C = f"{GCC} -Wstrict-prototypes -Wbad-function-cast -Wc++-compat -Wc90-c99-compat"
GCC_CXX = f"{GCC} -x c++ -Wold-style-cast -Wuseless-cast -Wzero-as-null-pointer-constant"
CLANG = f"{COMMON} -Weverything"
CLANG_19 = f"{CLANG} -Wno-unsafe-buffer-usage"


@pytest.mark.parametrize(
    ("compiler", "flags"),
    [
        pytest.param("gcc", f"{GCC_C} -O2 -std=c89", id="gcc-c89"),
        pytest.param("gcc", f"{GCC_C} -std=c2x", id="gcc-c2x-no-level"),
        pytest.param("gcc", f"{GCC_CXX} -O3 -std=c++11", id="gcc-c++11"),
        pytest.param("gcc", f"{GCC_CXX} -O2 -std=c++20 -march=native", id="gcc-c++20"),
        pytest.param("clang-14", f"{CLANG} -O2 -std=c89", id="clang14-c89"),
        pytest.param("clang-14", f"{CLANG} -O2 -x c++ -std=c++20", id="clang14-c++20"),
        pytest.param("clang-19", f"{CLANG_19} -O2 -std=c23 -march=native", id="clang19-c23"),
        pytest.param("clang-19", f"{CLANG_19} -O2 -x c++ -std=c++11", id="clang19-c++11"),
    ],
)
@pytest.mark.long_except("gcc-c89", "clang19-c++11")
def test_generated_code_passes_a_strict_build(tmp_path, compiler, flags):
    source = tmp_path / "k.c"
    source.write_text(SOURCE)
    copy = rewritten(source, compiler, flags.split())
    assert b"itercomp_f_0(" in copy.read_bytes()
    compiled(copy, compiler, [*flags.split(), "-c"])


WALK = """
#include <stddef.h>
short *f(size_t n, unsigned char m, short *y, const short *x);
short *f(size_t n, unsigned char m, short *y, const short *x)
{
    static const short taps[3] = {1, 2, 3};
    unsigned char k;
    while (n--) {
        for (k = 0; k < m; k++)
            *y ^= x[k] & taps[k];
        y++, x++;
    }
    return y;
}
"""


@pytest.mark.parametrize(
    ("compiler", "flags"),
    [
        pytest.param("gcc", f"{GCC_C} -O3 -Warray-bounds=2", id="gcc"),
        pytest.param("clang-19", f"{CLANG_19} -O2 -Wno-comma", id="clang19"),
    ],
)
def test_so_does_a_walk_with_unsigned_counters_and_a_small_table(tmp_path, compiler, flags):
    source = tmp_path / "k.c"
    source.write_text(WALK)
    copy = rewritten(source, compiler, flags.split(), args={"n": 200, "m": 3})
    compiled(copy, compiler, [*flags.split(), "-c"])


@pytest.mark.parametrize("compiler", ["gcc", "clang-19"])
def test_an_inline_kernel_whose_macro_is_first_used_in_its_loops(tmp_path, compiler):
    source = tmp_path / "k.c"
    source.write_text(
        "struct { float gain; } state = {2};\n#define gain state.gain\n"
        "void f(int n, float *restrict y, const float *restrict x);\n"
        "inline void f(int n, float *restrict y, const float *restrict x)\n"
        "{ for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) y[j] += gain * x[i]; }\n"
    )
    flags = ["-O2", "-c", *COMMON.split(), "-Wunused-macros"]
    copy = rewritten(source, compiler, ["-O2"])
    assert b'push_macro("gain")' in copy.read_bytes()
    compiled(copy, compiler, flags)


def test_limits_that_the_compiler_warns_of_hold_for_variants(tmp_path):
    dialect = probe(from_flags([require("gcc")], [], tmp_path / "k.c", tmp_path))
    flags = ["-Wstack-usage=900", "-Werror=frame-larger-than=512", "-Wlarger-than=4096"]
    spec = within_warned_limits(Spec(), flags, dialect)
    assert (spec.max_stack, spec.max_static) == (512, 4096)
    assert within_warned_limits(Spec(), ["-Wall", "-Wstack-usage=100000"], dialect) == Spec()


@pytest.mark.parametrize("compiler", ["gcc", "clang-14", "clang-19"])
@pytest.mark.parametrize(
    "own", ["-ffast-math", "-ffp-contract=fast", "-funsafe-math-optimizations"]
)
def test_the_flags_of_exact_arithmetic_override_quietly(tmp_path, compiler, own):
    source = tmp_path / "k.c"
    source.write_text("#ifdef __FAST_MATH__\n#error\n#endif\nint x;\n")
    compiled(source, compiler, [own, *EXACT_FLAGS, "-O2", "-Werror", "-c"])


def test_a_warning_about_the_projects_own_flag_rules_out_none_of_ours(tmp_path):
    (tmp_path / "k.c").write_text(SOURCE)
    plain, deprecated = (
        {flag.name for flag in usable_flags(job_of(tmp_path / "k.c", "clang-19", [level]))}
        for level in ("-O3", "-Ofast")
    )
    assert deprecated == plain - {"LEVEL"} != set()
