"""Loops that walk pointers give the original's answers, and leave its variables as it does."""

from pathlib import Path

import pytest
from differential import Setup, compare, listed_kernels, simd_flags

from support import require

KERNELS = listed_kernels("pointer_kernels.c")
CPLUSPLUS = listed_kernels("kernels.cpp")


@pytest.mark.parametrize("name", KERNELS)
@pytest.mark.long_except("fir_q15", "end_pointers")
def test_rewritten_pointer_loops_run_and_agree_with_the_original(name: str, tmp_path: Path) -> None:
    number = list(KERNELS).index(name)
    compiler = "clang" if number % 4 == 3 else "gcc"
    result = compare(KERNELS[name], tmp_path, Setup(compiler, simd_flags()[-1], seed=number))
    assert len(result.ran) == len(result.sources)


@pytest.mark.parametrize(
    ("name", "compiler", "standard"),
    [
        ("fir_q15", "gcc", "c++11"),
        ("end_pointers", "clang", "c++11"),
        ("remainders_within_a_nest", "gcc", "c++20"),
        ("product", "clang", "c++20"),
        ("min_plus_if", "gcc", "c++17"),
        ("saturation", "clang", "c++14"),
        *((name, "gcc", "c++17") for name in CPLUSPLUS),
    ],
)
@pytest.mark.long
def test_loops_in_cplusplus_are_rewritten_too(
    name: str, compiler: str, standard: str, tmp_path: Path
) -> None:
    require("g++")
    setup = Setup(compiler, simd_flags()[-1], standard=standard)
    result = compare((KERNELS | CPLUSPLUS | listed_kernels())[name], tmp_path, setup)
    assert len(result.ran) == len(result.sources)
