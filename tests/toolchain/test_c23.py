"""C23 is read as the project's compiler reads it, and its rewrites give the same answers."""

import subprocess

import pytest
from first_pick import compiled, rewritten

from itercomp.core.errors import CannotTune
from support import kernel_of

PROGRAM = """
#include <math.h>
#include <stdio.h>
%(before)s
%(attribute)s int f(int n, %(type)s *restrict c, const %(type)s *restrict a)
{
    %(local)s
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            for (int k = 0; k < n; k++)
                c[i * n + j] += a[i * n + k] * a[k * n + j] * %(factor)s;
    return n;
}
static %(type)s in[37 * 37], out[37 * 37];
int main(int count, char **)
{
    for (int i = 0; i < 37 * 37; i++)
        in[i] = i %% 7;
    out[0] = 1;
    printf("%%d", f(36 + count, out, in));
    printf(" %%a %%a", (double)out[0], (double)out[37 * 37 - 1]);
}
"""
PLAIN = {"before": "", "attribute": "", "type": "float", "local": "", "factor": "2"}
CASES = {
    "float32": ("gcc", {"type": "_Float32", "factor": "0.1f32"}),
    "float64": (
        "gcc",
        {"before": "typedef _Float64 real;", "type": "real", "factor": "0x1.8p1F64"},
    ),
    "mixed": ("gcc", {"type": "_Float32x", "local": "float s = 0x1f32;", "factor": "s"}),
    "own-bool": ("gcc", {"before": "typedef enum { false, true } bool;", "factor": "true"}),
    "attributes": ("gcc", {"attribute": "[[nodiscard, gnu::hot]]", "factor": "1'0"}),
    "constexpr": (
        "clang-19",
        {
            "before": "static constexpr int N = 0b11; enum { M = N + 1 }; static_assert(N > 2);",
            "local": "constexpr auto gain = 0.3f; [[maybe_unused]] float row[N] = {};",
            "factor": "(gain * M)",
        },
    ),
    "keywords": (
        "clang-19",
        {
            "before": "enum size : short { TWO = 2 }; _BitInt(7) odd;",
            "attribute": '[[nodiscard("why")]] static',
            "local": "bool on = a != nullptr; typeof_unqual(*a) gain = on ? TWO : false;",
            "factor": "gain",
        },
    ),
}


@pytest.mark.parametrize("name", CASES)
@pytest.mark.long_except("float32", "keywords")
def test_a_rewrite_builds_and_agrees(tmp_path, name):
    compiler, parts = CASES[name]
    flags = ["-O2", "-std=c2x", "-Wall", "-Werror", "-ffp-contract=off"]
    source = tmp_path / "k.c"
    source.write_text(PROGRAM % (PLAIN | parts))
    paths = source, rewritten(source, compiler, flags)
    before, after = (subprocess.check_output([compiled(p, compiler, flags)]) for p in paths)
    assert after == before


def test_a_choice_by_type_is_not_read_with_a_stand_in(tmp_path):
    parts = {"type": "_Float32", "factor": "_Generic(*a, float: 1, default: 2)"}
    (tmp_path / "k.c").write_text(PROGRAM % (PLAIN | parts))
    with pytest.raises(CannotTune, match="_Generic may tell"):
        kernel_of(tmp_path / "k.c", "f", ["-std=c2x"])
