"""Generated code means the same whatever macros the user's file defines."""

import subprocess

import pytest
from first_pick import compiled, rewritten

SOURCE = """\
#include <errno.h>
#include <stdbool.h>
#define noinline __attribute__((noinline))
#define always_inline __inline__ __attribute__((always_inline))
#define unused __attribute__((unused))
#define may_alias __attribute__((may_alias))
#define aligned(n) __attribute__((aligned(n)))
#define packed __attribute__((packed))
#define vector_size 16
#define float double
#define static
void f(int n, float *c, const float *a, const float *b, bool twice)
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            for (int k = 0; k < n; k++) c[i * n + j] += a[i * n + k] * b[k * n + j] * (1 + twice);
}
float a[200 * 200], c[200 * 200];
noinline int main(void)
{
    for (int i = 0; i < 200 * 200; i++) a[i] = 1;
    f(200, c, a, a, true);
    return !(c[200 * 200 - 1] == 400 && sizeof(float) == 8 && vector_size == 16);
}
"""


@pytest.mark.parametrize(("compiler", "heap"), [("gcc", False), ("clang", True)])
def test_macros_named_as_attributes_and_keywords_reach_only_the_users_code(
    tmp_path, compiler, heap
):
    source = tmp_path / "kernel.c"
    source.write_text(SOURCE)
    flags = ["-O1", "-Wall", "-Wextra"]
    copy = rewritten(source, compiler, flags, heap=heap)
    assert subprocess.run([compiled(copy, compiler, flags)]).returncode == 0
