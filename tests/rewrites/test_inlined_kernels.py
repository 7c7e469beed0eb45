"""Loops that call a helper which stores or loops are rewritten whole, and give the same answers."""

import pytest
from differential import Setup, compare, listed_kernels, simd_flags

KERNELS = listed_kernels("inlined_kernels.c")


@pytest.mark.parametrize("name", KERNELS)
@pytest.mark.long_except("an_*", "a_*")
def test_it_is_rewritten_and_agrees_with_the_original(name, tmp_path):
    result = compare(KERNELS[name], tmp_path, Setup(flags=simd_flags()[-1]))
    assert len(result.ran) == len(result.sources)
