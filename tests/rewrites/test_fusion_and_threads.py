"""Nests that share tiles, and loops that threads share, give the original's answers."""

import pytest
from differential import Setup, compare, listed_kernels, simd_flags

from itercomp.analysis.fusion import joined
from itercomp.analysis.nests import find_nests
from itercomp.core.spec import Spec
from itercomp.transform.structures import structures
from support import kernel_of

KERNELS = listed_kernels()
FUSED = listed_kernels("fused_kernels.c")
PARALLEL = "#pragma omp parallel for"


@pytest.mark.parametrize("name", ["there_and_back", "separable_blur"])
def test_fused_nests_agree_with_the_original(name, tmp_path):
    result = compare(FUSED[name], tmp_path, Setup(flags=simd_flags()[-1], points=2, having="fused"))
    assert len(result.ran) == len(result.sources)
    assert all("row_fused" in source for source in result.sources)


@pytest.mark.parametrize("name", ["upside_down", "normalise"])
def test_a_nest_that_needs_all_of_the_one_before_is_not_fused(name, tmp_path):
    (tmp_path / "kernel.c").write_text(FUSED[name])
    args = {"n": 200, "m": 200, "ld": 200}
    kernel, _, dialect = kernel_of(tmp_path / "kernel.c", "kernel")
    both = joined(kernel, find_nests(kernel, dialect, args, False).nests, dialect, args, False)
    assert both.loops == range(0, 3)
    assert structures(both, reassociate=False) == {}


def threaded(threads=2, **setup):
    spec = Spec(threads=threads)
    return Setup(flags=("-fopenmp",), size=200, spec=spec, having="THREAD_LOOP': [12]", **setup)


@pytest.mark.parametrize("name", ["product", "saturation", "lower_triangle", "int16_product"])
def test_threads_agree_with_the_original(name, tmp_path):
    result = compare(KERNELS[name], tmp_path, threaded(points=2))
    assert len(result.ran) == len(result.sources)
    assert all(PARALLEL in source for source in result.sources)


@pytest.mark.parametrize(
    "statement",
    [
        "c[0] += a[i * ld + j];",
        "c[(i + 1) * ld + j + 1] = c[i * ld + j + 1] ^ c[(i + 1) * ld + j];",
        "c[i * ld + j] = sqrt(a[i * ld + j] & 255);",  # it may set errno
    ],
)
def test_loops_that_depend_on_each_other_stay_on_one_thread(statement, tmp_path):
    text = f"""void kernel(int n, int m, int ld, unsigned *a, unsigned *b, unsigned *c)
    {{ for (int i = 0; i < n; i++) for (int j = 0; j < m - 1; j++) {statement} }}"""
    assert PARALLEL not in compare(text, tmp_path, threaded()).sources[0]


def test_threads_are_never_on_by_default(tmp_path):
    result = compare(KERNELS["saturation"], tmp_path, Setup(flags=("-fopenmp",), size=200))
    assert "omp_" not in result.sources[0].replace("itercomp_", "")


def test_a_loop_with_a_directive_is_rewritten_and_stays_parallel(tmp_path):
    text = f"""void kernel(int n, int m, int ld, float *a, float *b, float *c)
    {{
        int j;
        {PARALLEL} schedule(static) private(j)
        for (int i = 0; i < n; i++) for (j = 0; j < m; j++) c[i * m + j] += i - j;
    }}"""
    result = compare(text, tmp_path, threaded())
    assert result.ran
    assert result.sources[0].count(PARALLEL) > 1
