"""The passes from C to SSA form, each by the text that it prints."""

from dataclasses import replace
from textwrap import dedent

import pytest
from snippets import loops, read

from itercomp.compiler.ir.checking import InvalidIr
from itercomp.compiler.ir.ssa_checking import check_ssa
from itercomp.compiler.passes import dumping

PRELUDE = """
int other(void);
static float clip(float v) { if (v > 1) v = 1; return v; }
static void add(float *to, float v) { if (v < 0) return; *to += v; }
"""


def function(folder, body):
    return read(folder, f"{PRELUDE}void f(int n, int m, float *a, float *b) {{ {body} }}")


@pytest.fixture
def after(tmp_path):
    def printed(name, body):
        with dumping(name) as texts:
            function(tmp_path, body)
        return "\n" + dedent(texts[0].partition("\n")[2]) + "\n"

    return printed


def test_a_function_that_computes_a_value_becomes_an_expression(after):
    text = "*a = n ? clip(*b) : 0;"
    expected = """
a[0] = n ? ((b[0] > 1.0) ? 1.0 : b[0]) : 0.0
"""
    assert after("parse", text) == expected


def test_a_function_that_stores_becomes_statements(after):
    text = "add(a + n, clip(*b));"
    expected = """
add_to_1 = undefined
add_v_1 = undefined
add_to_1 = &a[n]
add_v_1 = (b[0] > 1.0) ? 1.0 : b[0]
if add_v_1 < 0.0
else
  add_to_1[0] = add_to_1[0] + add_v_1
"""
    assert after("parse", text) == expected


def test_a_branch_ends_in_phis_for_what_is_read_later(after):
    text = "int k = 1; if (n) { k = 2; m = 3; } a[k] = 0;"
    expected = """
k.1 = undefined
k.2 = 1
if n
  k.3 = 2
  m.1 = 3
k.4 = phi(k.3, k.2)
a[k.4] = 0.0
"""
    assert after("ssa", text) == expected


def test_a_loop_has_phis_at_its_head_and_for_its_results(after):
    text = "float s = 0; while (n--) s += a[n]; *b = s;"
    expected = """
s.1 = undefined
s.2 = 0.0
loop 0
  n.1 = phi(n, n.2)
  s.3 = phi(s.2, s.4)
  n.2 = n.1 - 1
  leave unless n.1
  s.4 = s.3 + a[n.2]
results
  s.5 = phi(s.3)
b[0] = s.5
"""
    assert after("ssa", text) == expected


def test_a_break_is_a_way_to_the_results(after):
    text = "while (n) { m = 1; if (*a > 0) break; m = 2; n--; } *b = m;"
    expected = """
loop 0
  m.1 = phi(m, m.3)
  n.1 = phi(n, n.2)
  leave unless n.1
  m.2 = 1
  if a[0] > 0.0
    opaque break: it has a 'break'
  m.3 = 2
  n.2 = n.1 - 1
results
  m.4 = phi(m.1, m.2)
b[0] = (float)m.4
"""
    assert after("ssa", text) == expected


def test_a_label_merges_only_what_its_gotos_bring(after):
    text = "int k = n; again: a[m] = k; if (++m < k) goto again;"
    expected = """
k.1 = undefined
k.2 = n
opaque label: it has a label
  m.1 = phi(m, m.2)
a[m.1] = (float)k.2
m.2 = m.1 + 1
if m.2 < k.2
  opaque goto: it has a 'goto'
"""
    assert after("ssa", text) == expected


def test_an_opaque_statement_may_change_what_it_assigns(after):
    text = "m = other(); switch (n) { case 1: m = 2; } *a = m;"
    expected = """
opaque other: it calls 'other'; reads m.1; assigns m
  m.1 = phi(m)
opaque other: it has a 'switch'; reads n
  m.2 = phi(m.1, m.3)
  m.3 = 2
a[0] = (float)m.2
"""
    assert after("ssa", text) == expected


def test_a_plain_counter_stays(after):
    text = "for (int i = n; i > 0; i -= 2) a[i] = 0;"
    expected = """
i.1 = undefined
i.2 = n
loop 0: for i.3 = i.2; i.3 > 0; by -2
  a[i.3] = 0.0
  i.4 = i.3 - 2
"""
    assert after("evolve", text) == expected


def test_walks_become_indices(after):
    text = "while (n--) *a++ = *b; *a = 0;"
    expected = """
loop 0: for n@trip.1 = 0; n@trip.1 < (((long)n > 0) ? (long)n : 0); by 1; requires (long)n >= 0
  a.1 = &a[n@trip.1]
  n.1 = (int)((long)n - n@trip.1)
  n.2 = n.1 - 1
  a.1[0] = b[0]
  a.2 = &a.1[1]
results
  a.3 = &a[((long)n > 0) ? (long)n : 0]
a.3[0] = 0.0
"""
    assert after("evolve", text) == expected


def test_an_inner_loops_result_is_a_step_of_the_outer(after):
    text = "for (int i = 0; i < 9; i++) for (int j = 0; j < 4; j++) *a++ = 0;"
    expected = """
i.1 = undefined
i.2 = 0
loop 0: for i@trip.1 = 0; i@trip.1 < (((9 - (long)i.2) > 0) ? (9 - (long)i.2) : 0); by 1
  a.1 = &a[i@trip.1 * 4]
  i.3 = (int)((long)i.2 + i@trip.1)
  j.2 = undefined
  j.3 = 0
  loop 1: for j@trip.2 = 0; j@trip.2 < (((4 - (long)j.3) > 0) ? (4 - (long)j.3) : 0); by 1
    a.2 = &a.1[j@trip.2]
    j.4 = (int)((long)j.3 + j@trip.2)
    a.2[0] = 0.0
    a.3 = &a.2[1]
    j.5 = j.4 + 1
  results
    a.4 = &a.1[((4 - (long)j.3) > 0) ? (4 - (long)j.3) : 0]
  i.4 = i.3 + 1
"""
    assert after("evolve", text) == expected


def test_a_step_under_a_condition_has_no_closed_form(after):
    text = "while (n) if (*a > 0) n--;"
    expected = """
loop 0: 'n' does not step by a fixed amount
  n.1 = phi(n, n.3)
  leave unless n.1
  if a[0] > 0.0
    n.2 = n.1 - 1
  n.3 = phi(n.2, n.1)
"""
    assert after("evolve", text) == expected


def test_the_checker_finds_a_use_before_its_definition(tmp_path):
    kernel = function(tmp_path, "n++; *a = n;")
    with pytest.raises(InvalidIr, match=r"n\.1 is read where it may not be defined"):
        check_ssa(replace(kernel, body=kernel.body[::-1]))


def test_the_checker_finds_a_value_that_leaves_its_loop(tmp_path):
    kernel = function(tmp_path, "while (n--) { m = n; *a = m; }")
    with pytest.raises(InvalidIr, match="may not be defined"):
        check_ssa(replace(kernel, body=(*kernel.body, loops(kernel)[0].body[-1])))


def test_the_checker_finds_a_second_definition(tmp_path):
    kernel = function(tmp_path, "n++;")
    with pytest.raises(InvalidIr, match="exactly one definition"):
        check_ssa(replace(kernel, body=kernel.body * 2))
