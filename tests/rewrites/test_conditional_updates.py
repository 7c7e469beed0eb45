"""A local variable that changes under a condition does not keep its loop off vectors."""

import pytest
from differential import Setup, compare, listed_kernels, only_nest, simd_flags

from itercomp.codegen.lanes import can_vectorise
from itercomp.transform.structures import prepare

KERNELS = listed_kernels("conditional_kernels.c")
LOCAL = [name for name in KERNELS if not name.startswith("callers")]


@pytest.mark.parametrize("name", KERNELS)
def test_only_a_local_target_is_loaded_whatever_the_condition(name, tmp_path):
    nest = only_nest(KERNELS[name], tmp_path)
    assert all(map(can_vectorise, prepare(nest, False))) == (name in LOCAL)


@pytest.mark.parametrize("name", LOCAL)
def test_vectors_give_the_sources_answers(name, tmp_path):
    setup = Setup(flags=simd_flags()[-1], points=3, having=r"VECTOR\w*': '[ik]'")
    result = compare(KERNELS[name], tmp_path, setup)
    assert len(result.ran) == len(result.sources)
