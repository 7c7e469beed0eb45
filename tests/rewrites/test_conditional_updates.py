"""A local variable that changes under a condition does not keep its loop off vectors."""

import pytest
from differential import PRELUDE, Setup, compare, listed_kernels, simd_flags

from itercomp.analysis.nests import find_nests
from itercomp.codegen.lanes import can_vectorise
from itercomp.transform.structures import prepare
from support import kernel_of

KERNELS = listed_kernels("conditional_kernels.c")
LOCAL = [name for name in KERNELS if not name.startswith("callers")]


@pytest.mark.parametrize("name", KERNELS)
def test_only_a_local_target_is_loaded_whatever_the_condition(name, tmp_path):
    source = tmp_path / "kernel.c"
    source.write_text(PRELUDE + KERNELS[name])
    kernel, _, dialect = kernel_of(source, "kernel", ("-O2",))
    (nest,) = find_nests(kernel, dialect, {"n": 40, "m": 40, "ld": 40}, False).nests
    assert all(map(can_vectorise, prepare(nest, False))) == (name in LOCAL)


@pytest.mark.parametrize("name", LOCAL)
def test_vectors_give_the_sources_answers(name, tmp_path):
    setup = Setup(flags=simd_flags()[-1], points=3, having=r"VECTOR\w*': '[ik]'")
    result = compare(KERNELS[name], tmp_path, setup)
    assert len(result.ran) == len(result.sources)
