"""Loops that reach their data through structs and classes are rewritten whole, and agree."""

import pytest
from differential import PRELUDE, Setup, compare, listed_kernels, simd_flags

from itercomp.compiler.analysis.nests import find_nests
from itercomp.core.spec import Effort, Spec
from itercomp.job.job import Job
from itercomp.search.spaces.loops import loops_space
from itercomp.target.machine import this_machine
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


def test_an_array_that_the_loop_declares_is_not_padded(tmp_path):
    """The call declares it anew, with the lengths that the source gives."""
    (tmp_path / "own.c").write_text(PRELUDE + IN_C["arrays_that_the_loop_declares"])
    kernel, command, dialect = kernel_of(tmp_path / "own.c", "kernel")
    job = Job(
        "kernel", kernel, command, dialect, this_machine(), Spec(), tmp_path, "exact", Effort()
    )
    space = loops_space(job, {"n": 40, "m": 40, "ld": 50})
    assert kernel.arrays["pair"].row_length
    assert not any(axis.name.startswith("PAD") for axis in space.axes)


@pytest.mark.parametrize("name", IN_CPLUSPLUS)
@pytest.mark.long_except("a_matrix*")
def test_a_nest_with_classes_agrees_with_the_original(name, tmp_path):
    check(IN_CPLUSPLUS[name], tmp_path, "c++17")
