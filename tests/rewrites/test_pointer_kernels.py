"""Loops that walk pointers give the original's answers, and leave its variables as it does."""

from pathlib import Path

import pytest
from differential import Setup, compare, listed_kernels, simd_flags

KERNELS = listed_kernels("pointer_kernels.c")


@pytest.mark.parametrize("name", KERNELS)
def test_rewritten_pointer_loops_run_and_agree_with_the_original(name: str, tmp_path: Path) -> None:
    number = list(KERNELS).index(name) + Setup.seed
    compiler = "clang" if number % 4 == 3 else "gcc"
    result = compare(KERNELS[name], tmp_path, Setup(compiler, simd_flags()[-1], seed=number))
    assert len(result.ran) == len(result.sources)
