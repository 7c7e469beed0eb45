"""The passes that simplify a nest, each alone."""

from dataclasses import replace

import pytest
from ir_text import assert_operations, assert_text, nest_of

from compiler_rig import plain_options
from itercomp.compiler.ir.printing import show_nest
from itercomp.compiler.transform.in_place import accumulate_in_place
from itercomp.compiler.transform.merging import keep_temporaries, merge_neighbours
from itercomp.compiler.transform.reductions import free_reductions

SUMS = "for i: { v[0] += v[i + 1]; x[0] += y[i]; }"


def test_a_nest_is_printed_with_its_arrays_and_its_guard():
    nest = nest_of("for i: for (int j = 0; j < i; j++) if (x[j] > 0) a[i][j] = x[j] * n;")
    expected = """
        nest at line 2
          array float a, strides n, 1
          array float x, strides 1
          guard a apart from x
          guard rows of a apart
          guard n - 2 >= 0
          S0: i <= n - 1, 0 <= j <= i - 1
            if (x[j] > 0.0) a[i][j] = x[j] * (float)n
    """
    assert_text(show_nest(nest), expected)


def test_a_scalar_of_one_pass_becomes_a_variable():
    nest = nest_of("for i: { float d = x[i] - 1; y[i] = d * d; }")
    expected = """
        S0: 0 <= i <= n - 1
          d@1 = x[i] - 1.0
          y[i] = d@1 * d@1
    """
    assert_operations(keep_temporaries(nest, plain_options()), expected)


def test_a_scalar_that_an_inner_loop_uses_stays_expanded():
    nest = nest_of("for i: { float d = x[i]; for j: a[i][j] = d; }")
    assert keep_temporaries(nest, plain_options()) == nest


def test_statements_of_one_body_are_merged_and_no_others():
    nest = nest_of("for i: { x[i] = 1; y[i] = 2; for j: a[i][j] = 3; }")
    expected = """
        S0: 0 <= i <= n - 1
          x[i] = 1.0
          y[i] = 2.0
        S2: 0 <= i <= n - 1, 0 <= j <= n - 1
          a[i][j] = 3.0
    """
    assert_operations(replace(nest, operations=merge_neighbours(nest.operations)), expected)


def test_a_sum_accumulates_in_the_element_that_it_ends_in():
    nest = nest_of("for i: { float s = 0; for k: s += a[i][k]; y[i] = s * 2; }")
    expected = """
        S0: 0 <= i <= n - 1
          y[i] = 0.0
        S1: 0 <= i <= n - 1, 0 <= k <= n - 1
          y[i] = y[i] + a[i][k]
        S2: 0 <= i <= n - 1
          y[i] = y[i] * 2.0
    """
    assert_operations(accumulate_in_place(nest, plain_options()), expected)


@pytest.mark.parametrize(
    "body",
    [
        pytest.param("float s = 0; for k: s += y[k]; y[i] = s;", id="the element is read"),
        pytest.param("double s = 0; for k: s += x[k]; y[i] = s;", id="it is narrower"),
    ],
)
def test_a_sum_stays_in_its_scalar_where_the_element_would_not_do(body):
    nest = nest_of(f"for i: {{ {body} }}")
    assert accumulate_in_place(nest, plain_options()) == nest


def test_only_a_sum_of_integers_may_be_reordered():
    expected = """
        S0: 0 <= i <= n - 1
          v[0] = v[0] + v[i + 1]  # sum in any order
        S1: 0 <= i <= n - 1
          x[0] = x[0] + y[i]
    """
    assert_operations(free_reductions(nest_of(SUMS), plain_options()), expected)


def test_reassociation_frees_a_sum_of_floats_too():
    expected = """
        S0: 0 <= i <= n - 1
          v[0] = v[0] + v[i + 1]  # sum in any order
        S1: 0 <= i <= n - 1
          x[0] = x[0] + y[i]  # sum in any order
    """
    assert_operations(free_reductions(nest_of(SUMS), plain_options("reassociate")), expected)
