"""Variants stay short enough to compile quickly."""

import re
from random import Random

import pytest
from differential import PRELUDE, Setup, compare

from compiler_rig import plain_options
from itercomp.compiler.codegen.passes import long_functions
from itercomp.compiler.spaces.loops import LoopsSpace
from support import kernel_of

GROUPS = """
void kernel(int n, int m, int ld, int8_t *a, float *b, float *c)
{
    for (int t = 0; t < n; t++)
        for (int i = 0; i < m; i++)
            for (int g = 0; g < m / 16; g++) {
                int sum = 0;
                for (int k = 0; k < n / 4; k++)
                    sum += a[t * ld + g + k] * a[i * ld + g + 2 * k];
                c[t * ld + i] += (float)sum * b[t * ld + g] * b[i * ld + g];
            }
}
"""
PRODUCT = """
void kernel(int n, int m, int ld, float *a, float *b, float *c)
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++)
            for (int k = 0; k < n; k++)
                c[i * ld + j] += a[i * ld + k] * b[k * ld + j];
}
"""


@pytest.mark.long
def test_no_point_of_a_deep_nest_is_a_monster(tmp_path):
    (tmp_path / "kernel.c").write_text(PRELUDE + GROUPS)
    kernel, _, _ = kernel_of(tmp_path / "kernel.c", "kernel")
    space = LoopsSpace.of(kernel, plain_options(), {"n": 128, "m": 256, "ld": 300})
    random = Random(0)
    for point in (*space.starts(), *(space.sample(random) for _ in range(5))):
        assert space.variant(point).rewrite.helpers.count(";\n") < 1500


@pytest.mark.parametrize("compiler", ["gcc", pytest.param("clang", marks=pytest.mark.long)])
def test_a_long_function_is_cut_into_pieces_that_do_the_same(tmp_path, monkeypatch, compiler):
    monkeypatch.setattr(long_functions, "_LONG", 1)
    monkeypatch.setattr(long_functions, "_LEAST_PIECE", 1)
    result = compare(PRODUCT, tmp_path, Setup(compiler, against="'VECTOR'", size=60))
    assert result.ran
    assert re.search(r"_loops_piece\d+_\d+_case\d+\(", result.sources[0])
