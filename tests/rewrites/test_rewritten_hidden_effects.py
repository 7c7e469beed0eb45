"""What a function reads or changes out of plain sight is kept, or its loop is left alone."""

import pytest
from differential import Setup, compare, listed_kernels

from itercomp.core.errors import CannotTune

KERNELS = listed_kernels("hidden_effects.c")
REFUSED = {
    "unset_in_the_first_clause": "'m' may be read before the loop has set it",
    "helpers_global_behind_a_constant": "it calls 'scaled'",
    "helpers_global_behind_a_pointer": "it calls 'at'",
    "pitches_that_share_a_variable": "a pitch that overlaps another",
    "member_without_an_address": "'p' is declared register",
}


@pytest.mark.parametrize("name", REFUSED)
def test_it_is_refused_with_its_reason(name, tmp_path):
    with pytest.raises(CannotTune, match=REFUSED[name]):
        compare(KERNELS[name], tmp_path, Setup(points=2))


@pytest.mark.parametrize("name", [name for name in KERNELS if name not in REFUSED])
def test_it_is_rewritten_and_agrees_with_the_original(name, tmp_path):
    assert compare(KERNELS[name], tmp_path, Setup(points=2)).ran


def test_a_loops_own_variable_may_go_to_a_helper_by_reference(tmp_path):
    text = """static double squared(const double &x) { return x * x; }
    void kernel(int n, int m, int ld, double *a, double *b, double *c) {
        for (int i = 0; i < n; i++) { double total = a[i] + 1; c[i] = squared(total); }
    }"""
    assert compare(text, tmp_path, Setup(standard="c++17")).ran


def test_a_store_through_a_reference_may_change_a_global(tmp_path):
    text = """static int &alias = rows;
    void kernel(int n, int m, int ld, double *a, double *b, double *c) {
        double *row = c + rows;
        alias = 0;
        for (int i = 0; i < n; i++) row[i] = a[i];
    }"""
    assert compare(text, tmp_path, Setup(standard="c++17")).ran


def with_size_t(body):
    return f"""enum {{ LEFT = -1 }};
    void kernel(int n, int m, int ld, double *a, double *b, double *c) {{ size_t N = n; {body} }}"""


@pytest.mark.parametrize(
    "body",
    [
        "for (size_t i = 1; i < N; i++) { b[i] = c[i + LEFT]; c[i] = a[i] + b[i]; }",
        "N++; for (size_t i = 0; i < N + LEFT; i++) c[i] = a[i];",
        "for (size_t i = 0, M = m; i < N; i++) for (size_t k = 0; k < M; k++)"
        " if ((ptrdiff_t)(i - k) >= 0) c[i] += b[k] * a[i - k];",
    ],
    ids=["index", "bound", "difference"],
)
def test_a_size_t_may_wrap_to_subtract(body, tmp_path):
    assert compare(with_size_t(body), tmp_path, Setup(points=2)).ran


def test_a_condition_that_relies_on_wrapping_runs_the_original_loop(tmp_path):
    body = "for (size_t i = 0; i < N; i++) { c[i] = a[i]; if (i + LEFT < N) c[i] += a[i - 1]; }"
    result = compare(with_size_t(body), tmp_path, Setup(points=2))
    assert result.sources and not result.ran


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_a_macro_does_not_act_twice_on_our_call(compiler, tmp_path):
    text = """static struct { double gain; } state = {2};
    #define gain state.gain
    void kernel(int n, int m, int ld, double *a, double *b, double *c) {
        double *row = c + m;
    #define m 3
        for (int i = 0; i < n; i++) row[i] = a[i] * gain + m;
    }
    #undef m"""
    assert compare(text, tmp_path, Setup(compiler)).ran
