"""Each pass gets its own copy of an array that it fills before it reads."""

import pytest
from differential import Setup, compare, listed_kernels, only_nest, simd_flags

from itercomp.compiler.transform.scratch import find_scratch

KERNELS = listed_kernels("scratch_kernels.c")
FRESH = [name for name in KERNELS if not name.startswith("keeps")]


@pytest.mark.parametrize("structure", ["scratch", "scratch_interleaved"])
@pytest.mark.parametrize("name", FRESH)
@pytest.mark.long_except("two_sweeps-*")
def test_results_and_the_scratch_array_end_as_in_the_source(name, structure, tmp_path):
    setup = Setup(flags=simd_flags()[-1], points=2, having=f"STRUCTURE': '{structure}'")
    result = compare(KERNELS[name], tmp_path, setup)
    assert len(result.ran) == len(result.sources)


def test_a_call_that_outgrows_the_copies_runs_the_original(tmp_path):
    # The comparison has sizes on both sides of the limit, and runs under the address sanitizer.
    result = compare(KERNELS["rows_in_place"], tmp_path, Setup(size=17, having="'scratch'"))
    assert result.ran


@pytest.mark.parametrize("name", KERNELS)
def test_an_array_that_keeps_values_between_passes_is_not_scratch(name, tmp_path):
    nest = only_nest(KERNELS[name], tmp_path)
    assert len(list(find_scratch(nest, nest.operations))) == (name in FRESH)
