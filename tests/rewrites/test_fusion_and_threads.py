"""Nests that share tiles, and loops that threads share, give the original's answers."""

from dataclasses import replace

import pytest
from differential import Setup, compare, listed_kernels, simd_flags

from compiler_rig import plain_options
from itercomp.compiler import driver
from itercomp.compiler.analysis.fusion import joined
from itercomp.compiler.analysis.nests import find_nests
from itercomp.core.errors import CannotTune
from itercomp.core.spec import Spec
from support import kernel_of

KERNELS = listed_kernels()
FUSED = listed_kernels("fused_kernels.c")
PARALLEL = "#pragma omp parallel for"


@pytest.mark.parametrize("name", ["there_and_back", "separable_blur", "temporaries"])
@pytest.mark.long_except("there_and_back")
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
    assert driver.structures(both, plain_options()) == {}


def test_a_counter_that_outlives_its_nest_does_not_stop_the_rewrite(tmp_path):
    assert compare(FUSED["last_counter"], tmp_path, Setup(size=1000)).ran


@pytest.mark.long
def test_a_sweep_may_be_named_like_a_dimension(tmp_path):
    text = """void kernel(int n, int m, int ld, float *a, float *b, float *c)
    { for (int column = 0; column < n; column++) for (int r = 1; r < m; r++)
        c[r] = MIN(c[r], c[r - 1]) + a[r * ld + column]; }"""
    assert compare(text, tmp_path, Setup(having="time_blocks")).ran


def threaded(threads=2, **setup):
    spec = Spec(threads=threads)
    return Setup(flags=("-fopenmp",), size=200, spec=spec, having="THREAD_LOOP': [12]", **setup)


@pytest.mark.parametrize("name", ["product", "saturation", "lower_triangle", "int16_product"])
@pytest.mark.long_except("product")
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


def test_a_call_that_cannot_fail_is_shared(tmp_path):
    text = """void kernel(int n, int m, int ld, float *a, float *b, float *c)
    { for (int i = 0; i < n; i++) for (int j = 0; j < m; j++) c[i * ld + j] = fabsf(a[j]); }"""
    assert PARALLEL in compare(text, tmp_path, threaded()).sources[0]


@pytest.mark.parametrize(
    ("clause", "first", "after"),
    [("", "", "c[t] = sqrtf(c[t]);"), ("private(s)", "s = i;", "c[t] = s;")],
)
def test_what_follows_a_directive_in_a_loop_keeps_its_meaning(clause, first, after, tmp_path):
    (tmp_path / "kernel.c").write_text(f"""#include <math.h>
    void kernel(int n, float *a, float *c) {{
        for (int t = 0; t < n; t++) {{
            float s = c[t];
            {PARALLEL} {clause}
            for (int i = 0; i < n; i++) {{ {first} a[t * n + i] += s; }}
            {after}
        }} }}""")
    kernel, _, dialect = kernel_of(tmp_path / "kernel.c", "kernel", ("-O2", "-fopenmp"))
    found = find_nests(kernel, dialect, {"n": 200}, False)
    assert 0 not in [nest.loop for nest in found.nests]
    assert ("private variable" if clause else "errno") in found.refusals[0].text


def test_a_directive_is_never_traded_for_a_serial_rewrite(tmp_path):
    text = f"""void kernel(int n, int m, int ld, float *a, float *b, float *c)
    {{
        {PARALLEL}
        for (int i = 0; i < n; i++) for (int j = 0; j < m; j++) c[i * m + j] = logf(a[j]);
    }}"""
    with pytest.raises(CannotTune, match="stay parallel"):
        compare(text, tmp_path, threaded())


@pytest.mark.parametrize(
    ("text", "setup"),
    [
        (FUSED["there_and_back"], Setup(size=1000, points=2, having="fused", against="split")),
        (KERNELS["product"], replace(threaded(points=2), against="THREAD")),
    ],
    ids=["fused", "threaded"],
)
@pytest.mark.long_except("fused")
def test_a_dispatch_between_unlike_rewrites_agrees(text, setup, tmp_path):
    result = compare(text, tmp_path, setup)
    assert result.ran
    assert all("_case2(" in source for source in result.sources[-1:])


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


def test_tile_unroll_does_not_make_a_parallel_loop_serial(tmp_path):
    text = f"""void kernel(int n, int m, int ld, float *a, float *b, float *c) {{
        {PARALLEL}
        for (int i = 0; i < n; i++) for (int j = 0; j < m; j++) c[i * ld + j] = a[j]; }}"""
    with pytest.raises(CannotTune, match="serial"):
        compare(text, tmp_path, Setup(flags=("-fopenmp",), space="tile-unroll"))
