"""Sizes and extents of loops that walk pointers, and why some of those are left alone."""

from pathlib import Path

import pytest
import yaml

from itercomp.compiler.analysis.extents import UnknownExtent, infer_extents
from itercomp.compiler.analysis.nests import find_nests
from itercomp.compiler.analysis.shapes import Shapes
from itercomp.core.spec import Effort, Spec
from itercomp.job.job import Job
from itercomp.search.spaces.loops import loops_space
from itercomp.target.machine import this_machine
from support import CASES, kernel_of

DSP = Path(__file__).parents[2] / "kernels" / "dsp"
PRELUDE = "struct s { int n, step; float *data; }; int other(void);"
PRELUDE += "static struct s unset, set = {4, 1, 0}; static float counted(void) { return set.n++; }"
PRELUDE += "static void clear(float *to, int n) { while (n--) *to++ = 0; }"


def read(folder, text):
    signature = "void f(int n, int m, float *a, float *b, struct s *s)"
    (folder / "kernel.c").write_text(f"{PRELUDE}\n{signature} {{ {text} }}")
    return kernel_of(folder / "kernel.c", "f")


def reach(kernel, **args):
    extents = infer_extents(kernel, Spec(), args)
    return {name: (extent.least, extent.greatest) for name, extent in extents.items()}


def test_a_pointer_style_filter_needs_no_spec():
    kernel = kernel_of(CASES / "embedded.c", "fir_q15")[0]
    expected = {"history": (0, 108), "coefficients": (0, 9), "out": (0, 99)}
    assert reach(kernel, count=100, taps=10) == expected
    shapes = Shapes(kernel, Spec())
    assert shapes.roles.sizes == ("count", "taps")
    assert shapes.is_valid({"count": 0, "taps": 1})
    assert not shapes.is_valid({"count": 1, "taps": 0})


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("for (int i = 0; i < n - 20; i++) *a++ = 0; while (m--) *a++ = 1;", (0, 3)),
        ("float *p = b; *p = 0; p = a + n; while (n--) *--p = 0;", (0, 9)),
        ("for (float *end = a + n * m; a < end; a += 3) *a = 0;", (0, 39)),
        ("for (int i = 0; i < n; i += m) *a++ = b[i];", (0, 2)),
        ("if (m < 5) a += 2; clear(a + 1, n); clear(a, m);", (2, 12)),
        ("int k = 0; while (n--) for (int j = 0; j < m; j++) a[k++] = 0;", (0, 39)),
        ("while (n--) { float *p = a; a += m; if (*p > 0) break; }", (0, 36)),
    ],
)
def test_extents_follow_a_pointer(tmp_path, text, expected):
    assert reach(read(tmp_path, text)[0], n=10, m=4)["a"] == expected


@pytest.mark.parametrize(
    "text",
    [
        "while (n--) if (b[n] > 0) *a++ = 0;",
        "float *p = a; while (*p) p++;",
        "float *p = a; if (*b > 0) p = b; p[n] = 0;",
        "float *p = a; while (n--) *p++ = other();",
        "while (a < b) *a++ = 0;",
    ],
)
def test_a_pointer_that_cannot_be_followed_gives_no_extent(tmp_path, text):
    with pytest.raises(UnknownExtent):
        reach(read(tmp_path, text)[0], n=10, m=4)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("for (int i = 0; i < n; i++) if (b[i] > *a) *a++ = 0;", "'a' does not move by a fixed"),
        ("float *p = b; while (n--) { p = a + n; *p = 0; } *p = 1;", "may be used after"),
        ("while (n < m) a[n++] = b[m--]; *a = n + m;", "both count this loop"),
        ("while (n--) { if (*a > 0) *a = s->n; a++; }", "may be null"),
        ("while (n--) if (b[n] > 0) s->n = n;", "may be null"),
        ("while (n--) *a++ = counted();", "it calls 'counted'"),
        ("if (s) m = s->n; else while (n--) if (b[n] > 0) a[n] = s->n;", "may be null"),
        ("for (int i = 0, first = a[0]; i < n; i++) a[i] = first;", "value that may change"),
        ("for (int i = 0, end = m; i < end; i++) m += a[i];", "value that may change"),
        ("for (float s = 0; n--; s += *a++) *b++ = s;", "first clause also sets 's'"),
        ("clear(a, n);", "in the function 'clear'"),
        ("while (*a) *a++ = 0;", "depends on data"),
        ("for (float *p = a + m; n--; p++) { *p = m; m = *b; }", "value that may change"),
    ],
)
def test_a_refusal_says_why(tmp_path, text, reason):
    kernel, _, dialect = read(tmp_path, text)
    findings = find_nests(kernel, dialect, {"n": 100, "m": 200}, False)
    assert not findings.nests
    assert reason in findings.refusals[0].text


def test_sizes_in_a_struct_are_taken_to_be_like_those_given(tmp_path):
    kernel, _, dialect = read(tmp_path, "for (int i = 0; i < s->n; i++) s->data[i] = 0;")
    for args, size in ({}, 256), ({"n": 3, "m": 77}, 77), ({"s_n": 5, "m": 77}, 5):
        [nest] = find_nests(kernel, dialect, args, False).nests
        assert nest.values == {"s_n": size}


def test_members_of_static_structs_need_an_initialiser_or_a_driver(tmp_path):
    text = "*a = unset.step; while (n--) set.data[n] = set.n + unset.n + s->n;"
    assert set(read(tmp_path, text)[0].unset_members) == {"set.data", "unset.n"}


@pytest.mark.parametrize("source", sorted(DSP.glob("*.c")), ids=lambda source: source.stem)
def test_each_dsp_kernel_is_one_whole_nest(source):
    kernel, _, dialect = kernel_of(source, source.stem)
    args = yaml.safe_load(source.with_suffix(".yaml").read_text())["args"]
    findings = find_nests(kernel, dialect, args, False)
    assert (len(findings.nests), findings.refusals) == (1, ())


@pytest.mark.long
def test_a_product_has_one_space_however_it_is_written():
    def axes(source, function, args):
        kernel, command, dialect = kernel_of(source, function)
        job = Job("k", kernel, command, dialect, this_machine(), Spec(), source, "exact", Effort())
        return [(axis.role, len(axis.values)) for axis in loops_space(job, args).axes]

    args = {"rows": 200, "inner": 200, "columns": 200}
    indexed = axes(DSP / "matmul_indexed.c", "matmul_indexed", args)
    assert axes(DSP / "matmul_walk.c", "matmul_walk", args) == indexed
    assert axes(CASES / "embedded.c", "matrix_multiply", {"n": 200}) == indexed


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("for (int l = 0; l < m; l++) clear(a, n >> l);", "a loop in 'clear' may miss"),
        ("for (int l = 0; l < m; l++)\nfor (int i = 0; i < 1 << l; i++) a[i]++;", "loop at line 3"),
        ("float *u = a + 1; for (int i = 0; i < n; i++) u[(int)b[i]] = 0;", "the index of 'u'"),
    ],
)
def test_a_refusal_is_of_the_loop_that_stays_and_in_the_sources_names(tmp_path, text, reason):
    kernel, _, dialect = read(tmp_path, text)
    [refusal] = find_nests(kernel, dialect, {"n": 100, "m": 5}, False).refusals
    assert reason in refusal.text
    assert refusal.location.line == 2
