"""Loops that reach their data through structs and classes are rewritten whole, and agree."""

import pytest
from differential import PRELUDE, Setup, compare, listed_kernels, simd_flags

from itercomp.compiler.analysis.nests import find_nests
from support import kernel_of

IN_C, IN_CPLUSPLUS = listed_kernels("struct_kernels.c"), listed_kernels("class_kernels.cpp")


def check(text, folder, standard=""):
    (folder / "whole.c").write_text(PRELUDE + text)
    flags = ("-O2", *["-x", "c++", f"-std={standard}"] * bool(standard))
    kernel, _, dialect = kernel_of(folder / "whole.c", "kernel", flags)
    found = find_nests(kernel, dialect, {"n": 40, "m": 40, "ld": 50}, False)
    assert not found.refusals and len(found.nests) == 1
    result = compare(text, folder, Setup(flags=simd_flags()[-1], standard=standard))
    assert len(result.ran) == len(result.sources)


@pytest.mark.parametrize("name", IN_C)
@pytest.mark.long_except("a_getter*", "a_store*")
def test_a_nest_with_structs_agrees_with_the_original(name, tmp_path):
    check(IN_C[name], tmp_path)


@pytest.mark.parametrize("name", IN_CPLUSPLUS)
@pytest.mark.long_except("a_matrix*")
def test_a_nest_with_classes_agrees_with_the_original(name, tmp_path):
    check(IN_CPLUSPLUS[name], tmp_path, "c++17")
