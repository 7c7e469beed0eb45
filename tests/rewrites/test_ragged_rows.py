"""Loops over rows whose bounds come from a table are rewritten whole, with the same results."""

from random import Random

import pytest
from differential import PRELUDE, Setup, compare, listed_kernels

from compiler_rig import plain_options
from itercomp.cli.explain import render
from itercomp.compiler.analysis.ragged_nests import find_ragged_nests
from itercomp.compiler.dump import dump
from itercomp.compiler.explain import explain
from itercomp.compiler.spaces.ragged import every_loop_space
from itercomp.core.errors import CannotTune
from itercomp.measure.inputs.branches import conditions
from support import kernel_of

KERNELS = listed_kernels("ragged_kernels.c")
HEAD = (
    "void kernel(int n, const int *s, const int *j, const float *a, float *c, float *d, int *w)\n"
)
ROW = "for (int k = s[i]; k < s[i + 1]; k++)"
SWEEP = f"float t = 0; {ROW} t += a[k] * c[j[k]]; c[i] = t;"


def read(text, folder, flags=()):
    (folder / "kernel.c").write_text(PRELUDE + text)
    kernel, _, dialect = kernel_of(folder / "kernel.c", "kernel", ("-O2", *flags))
    return kernel, dialect


def nests_of(body, folder, flags=()):
    text = HEAD + f"{{ for (int i = 0; i < n; i++) {{ {body} }} }}"
    return find_ragged_nests(*read(text, folder, flags))


@pytest.mark.long_except("sweep")
@pytest.mark.parametrize("name", KERNELS)
def test_unrolled_rows_give_the_results_of_the_source(tmp_path, name):
    compiler = "clang" if name == "scatter" else "gcc"
    result = compare(
        KERNELS[name], tmp_path, Setup(compiler, having="ROWS_UNROLL': [48]", points=2)
    )
    assert len(result.ran) == len(result.sources)
    assert result.is_whole


@pytest.mark.long
@pytest.mark.parametrize("which", ["first", "last"])
def test_a_sweep_takes_the_last_store_from_a_register(tmp_path, which):
    near = {"ROWS_UNROLL": 8, "ROWS_TAIL": "halves", "ROWS_FORWARD": which}
    result = compare(KERNELS["sweep"], tmp_path, Setup(near=near, optimised=True))
    assert result.ran
    assert "== last_at" in result.sources[0]


def test_the_first_point_unrolls_and_prefetches_in_the_direction_of_the_rows(tmp_path):
    space = every_loop_space(read(KERNELS["sweep"], tmp_path)[0], plain_options(), {"n": 100})
    rewrite = space.variant(space.starts()[0]).rewrite
    assert [each.first for each in rewrite.replacements] == [0]
    assert "(unsigned long)column + (unsigned long)(k0 - 513)" in rewrite.helpers


def test_the_other_nests_of_a_function_are_rewritten_beside_its_rows(tmp_path):
    loops = f"for (int i = 0; i < n; i++) {{ {SWEEP} }} for (int i = 0; i < n; i++) d[i] *= 2;"
    space = every_loop_space(read(f"{HEAD}{{ {loops} }}", tmp_path)[0], plain_options(), {"n": 999})
    rewrites = [space.variant(point).rewrite for point in space.starts()[:2]]
    assert [sorted(r.first for r in each.replacements) for each in rewrites] == [[1, 2], [0, 2]]


@pytest.mark.parametrize(
    ("store", "flags", "is_kept"),
    [
        ("", (), True),
        ("w[i] = 1;", (), True),
        ("d[i] = 1;", (), False),
        ("w[i] = 1;", ("-fno-strict-aliasing",), False),
    ],
)
def test_a_store_is_kept_in_a_register_only_if_no_other_may_replace_it(
    tmp_path, store, flags, is_kept
):
    (nest,) = nests_of(SWEEP + store, tmp_path, flags)
    assert bool(nest.recurrence) == is_kept


@pytest.mark.parametrize(
    ("body", "flags"),
    [
        (f"{ROW} w[j[k]] = 1;", ()),
        (f"{ROW} c[j[k]] = 1;", ("-fno-strict-aliasing",)),
        (f"{ROW} {{ c[k] = 1; if (a[k] > 0) k++; }}", ()),
        (f"{ROW} {{ c[k] = 1; if (a[k] > 0) break; }}", ()),
        (f"static float t; {ROW} t += a[k]; c[i] = t;", ()),
        (SWEEP, ("-ftrapv",)),
        (f"{SWEEP} memset(w, 0, (unsigned)n * sizeof *w);", ("-include", "string.h")),
    ],
    ids=["a store to the bound", "another type", "a skip", "a break", "a static", "a trap", "fill"],
)
def test_rows_that_cannot_be_counted_or_moved_are_left(tmp_path, body, flags):
    assert not nests_of(body, tmp_path, flags)


def test_a_struct_whose_pointers_a_store_could_change_is_left(tmp_path):
    assert not find_ragged_nests(*read(KERNELS["product"], tmp_path, ["-fno-strict-aliasing"]))


def test_explain_names_the_rows_and_no_longer_the_loop_as_refused(tmp_path):
    text = render(explain(read(KERNELS["sweep"], tmp_path)[0], plain_options(), {"n": 100}, None))
    assert "has rows whose bounds come from a table" in text
    assert "left as it is" not in text


@pytest.mark.parametrize(("kind", "count"), [("float", 1), ("int", 0)])
def test_a_struct_that_was_passed_by_value_must_not_see_later_stores(tmp_path, kind, count):
    text = f"""typedef struct {{ {kind} step; }} State;
    static int next(State copy, int *w) {{ *w = 1; return (int)copy.step; }}
    void kernel(int n, State state, const long *s, int *w)
    {{ for (int i = 0; i < n; i++) {ROW} {{ int t = next(state, w); w[k] = t; }} }}"""
    assert len(find_ragged_nests(*read(text, tmp_path))) == count


def test_a_ragged_nest_takes_the_place_of_a_filter_within_it(tmp_path):
    row = "int end = s[i + 1]; for (int k = s[i]; k < end; k++) if (a[k] > 0) c[m++] = a[k];"
    text = f"{HEAD}{{ int m = 0; for (int i = 0; i < n; i++) {{ {row} }} }}"
    space = every_loop_space(read(text, tmp_path)[0], plain_options(), {"n": 999})
    rewrites = [space.variant(point).rewrite for point in space.starts()[:2]]
    assert [[r.first for r in each.replacements] for each in rewrites] == [[0], [3]]


def test_the_models_and_dumps_take_a_function_that_has_only_ragged_rows(tmp_path):
    text = f"{HEAD}{{ for (int i = 0; i < n; i++) {ROW} c[j[k]] += a[k]; }}"
    (tmp_path / "kernel.c").write_text(text)
    kernel, command, _ = kernel_of(tmp_path / "kernel.c", "kernel", ("-O2",))
    options = plain_options()
    space = every_loop_space(kernel, options, {"n": 99})
    point = space.sample(Random(0))
    assert space.estimate(point)
    assert space.hit_rate(point) == space.original_hit_rate()
    for name in "rows", "barriers", "open-blocks", "print":
        assert "ROWS_UNROLL" in dump(name, command, "kernel", options, {"n": 99})
    with pytest.raises(CannotTune, match="none of its loops goes through the pass 'bands'"):
        dump("bands", command, "kernel", options, {"n": 99})


def test_only_a_row_that_is_rewritten_alone_may_lose_on_other_bounds_than_a_drivers(tmp_path):
    kernel, _ = read(f"{HEAD}{{ for (int i = 0; i < n; i++) {{ {SWEEP} }} }}", tmp_path)
    space = every_loop_space(kernel, plain_options(), {"n": 999})
    rewrites = [space.variant(point).rewrite for point in space.starts()[:2]]
    may_lose = [any(c.guards_work for c in conditions(kernel, each)) for each in rewrites]
    assert may_lose == [False, True]
