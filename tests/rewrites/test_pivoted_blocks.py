"""Within a block, a finished element goes into all its sums at once."""

import pytest
from differential import PRELUDE, Setup, compare, listed_kernels, simd_flags

from compiler_rig import plain_options
from itercomp.compiler import driver
from itercomp.compiler.analysis.dependences import dependences
from itercomp.compiler.analysis.nests import find_nests
from support import kernel_of

KERNELS = listed_kernels() | listed_kernels("recurrence_kernels.c")


@pytest.mark.parametrize("name", ["lu", "cholesky", "lu_by_rows", "best_of_intervals"])
@pytest.mark.long
def test_pivoted_blocks_agree_with_the_original(name, tmp_path):
    setup = Setup(flags=simd_flags()[-1], points=2, having="blocks_pivoted")
    result = compare(KERNELS[name], tmp_path, setup)
    assert len(result.ran) == len(result.sources)


@pytest.mark.parametrize(
    ("name", "ordered"), [("best_of_intervals", False), ("clamped_intervals", True)]
)
def test_maxima_commute_with_each_other_but_not_with_a_minimum(name, ordered, tmp_path):
    source = tmp_path / "kernel.c"
    source.write_text(PRELUDE + KERNELS[name])
    kernel, _, dialect = kernel_of(source, "kernel", ("-O2",))
    (nest,) = find_nests(kernel, dialect, {"n": 40, "m": 40, "ld": 40}, False).nests
    found = dependences(
        driver.simplify(nest, plain_options()).operations, frozenset(), nest.guard.context
    )
    assert any(dependence.kind == "output" for dependence in found) == ordered
