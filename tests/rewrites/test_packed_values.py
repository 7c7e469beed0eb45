"""Packed copies hold what the loops would compute from an element again and again."""

import re

import pytest
from differential import Setup, compare, listed_kernels, simd_flags

KERNELS = listed_kernels("scaled_kernels.c")


def fills(name, pack, folder):
    """The right-hand sides that fill the copies, in variants that agree with the original."""
    having = rf"VECTOR': '[jq]'.*PACK_{pack}': 1"
    result = compare(KERNELS[name], folder, Setup(flags=simd_flags()[-1], points=2, having=having))
    assert len(result.ran) == len(result.sources)
    return [" ".join(re.findall(r"_packed\w*\[.*\] = (.*);", text)) for text in result.sources]


@pytest.mark.parametrize(
    ("name", "pack", "computed"), [("scaled", "A", r"alpha \* a\["), ("centred", r"A_\d", r"- b\[")]
)
def test_arithmetic_on_an_element_moves_into_its_copy(name, pack, computed, tmp_path):
    assert all(re.search(computed, text) for text in fills(name, pack, tmp_path))


def test_a_factor_that_changes_within_the_tile_stays_in_the_loops(tmp_path):
    for text in fills("scaled_by_row", "B", tmp_path):
        assert "b[" in text
        assert "a[i]" not in text
