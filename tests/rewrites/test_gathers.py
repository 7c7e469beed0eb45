"""Loops whose indices or bounds come from data are rewritten, with the same results."""

import re

import pytest
from differential import PRELUDE, Setup, compare, listed_kernels, only_nest, simd_flags

from itercomp.compiler.analysis.nests import find_nests
from itercomp.compiler.ir.nest import IndexScan
from support import kernel_of

KERNELS = listed_kernels("gather_kernels.c")
ON_VECTORS = r"VECTOR': '(?!none)"
HEAD = "void kernel(int n, int m, int ld, const float *a, const int *b, float *c)\n"


def findings(text, folder, flags=()):
    (folder / "kernel.c").write_text(PRELUDE + text)
    kernel, _, dialect = kernel_of(folder / "kernel.c", "kernel", ("-O2", *flags))
    return find_nests(kernel, dialect, {"n": 40, "m": 40, "ld": 40}, False)


@pytest.mark.long_except("neighbour_list", "two_lookups")
@pytest.mark.parametrize("name", KERNELS)
def test_vectors_give_the_results_of_the_source(tmp_path, name):
    compiler = "clang" if len(name) % 3 == 0 else "gcc"
    setup = Setup(compiler, simd_flags()[-1], having=ON_VECTORS)
    assert compare(KERNELS[name], tmp_path, setup).ran


@pytest.mark.long
@pytest.mark.parametrize("fp", ["exact", "reassociate"])
def test_the_last_vector_of_a_sum_leaves_out_the_lanes_that_are_done(tmp_path, fp):
    setup = Setup("gcc", simd_flags()[-1], having=ON_VECTORS, fp=fp, optimised=True)
    result = compare(KERNELS["conditional_sum"], tmp_path, setup)
    assert result.ran
    assert "first_lane" in result.sources[0]


def test_a_sum_stays_off_vectors_where_the_rounding_mode_may_change(tmp_path):
    setup = Setup("gcc", ("-frounding-math",))
    (code,) = compare(KERNELS["conditional_sum"], tmp_path, setup).sources
    assert "vector_size" not in code


def test_a_nest_that_stores_only_to_its_own_scalars_needs_no_guard(tmp_path):
    guard = only_nest(KERNELS["neighbour_list"], tmp_path).guard
    assert (guard.apart, guard.gathered) == ((), ())


@pytest.mark.parametrize(
    ("name", "scanned"),
    [("table_in_place", []), ("resize", [("y",), ("x",)]), ("two_lookups", [("i",), ("i",)])],
)
def test_the_guard_scans_only_wide_indices_and_only_along_their_own_loops(tmp_path, name, scanned):
    extents = only_nest(KERNELS[name], tmp_path).guard.gathered
    scans = dict.fromkeys(v for e in extents for v, _ in e.terms if isinstance(v, IndexScan))
    assert extents
    assert [scan.counters for scan in scans] == scanned


def test_a_store_that_reaches_the_gathered_array_runs_the_original(tmp_path):
    """Only the overlapping calls of the comparison can tell that the guard is gone."""
    text = HEAD + "{ for (int i = 0; i < n; i++) c[i] = 1 + a[b[i] / 8]; }"
    result = compare(text, tmp_path, Setup(having=ON_VECTORS))
    assert result.ran
    assert re.search(r"itercomp_apart\(a, a_gathered", result.sources[0])


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("c[b[i]] = a[i];", "the index of 'c' depends on the data in 'b'"),
        ("c[i] = c[b[i]];", "the index of 'c' depends on the data in 'b'"),
        ("c[i] = a[(int)c[i + 1]];", "depends on data that the loop changes"),
        ("{ ld = b[ld]; c[i] = a[ld]; }", "depends on data that the loop changes"),
    ],
    ids=["scatter", "from the written array", "by a written index", "a chase"],
)
def test_what_no_guard_could_check_is_refused(tmp_path, body, reason):
    found = findings(HEAD + f"{{ for (int i = 0; i < n; i++) {body} }}", tmp_path)
    assert not found.nests
    assert reason in found.refusals[0].text


def test_an_index_that_may_trap_is_refused(tmp_path):
    text = HEAD + "{ for (int i = 0; i < n; i++) c[i] = a[b[i] + 1]; }"
    assert "-ftrapv" in findings(text, tmp_path, ["-ftrapv"]).refusals[0].text


def test_a_long_affine_loop_within_is_rewritten_alone(tmp_path):
    loops = "for (int i = 0; i < n; i++) { int r = b[i]; for (int j = 0; j < m; j++) STEP; }"
    nest = only_nest(HEAD + "{" + loops.replace("STEP", "c[j] += a[r * ld + j]") + "}", tmp_path)
    assert (nest.loop, nest.gathered) == (1, frozenset())


def test_a_bound_in_a_table_is_read_only_where_the_source_reads_it(tmp_path):
    inner = "if (a[i] > 0) for (int k = 0; k < b[0]; k++) c[k] += 1;"
    found = findings(HEAD + f"{{ for (int i = 0; i < n; i++) {inner} }}", tmp_path)
    assert [nest.loop for nest in found.nests] == [1]


def test_a_store_that_reaches_a_bound_runs_the_original(tmp_path):
    text = HEAD.replace("float *c", "int *c") + "{ for (int i = 0; i < b[1]; i++) c[i] = 2; }"
    assert ("b_at0_", "c") in only_nest(text, tmp_path).guard.apart
