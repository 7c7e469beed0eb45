"""Explanations and refusals name things as the source does."""

import re

import pytest

from compiler_rig import plain_options
from itercomp.cli.explain import render
from itercomp.compiler import driver
from itercomp.compiler.explain import explain
from projects import run_itercomp
from support import kernel_of

SIGNATURE = "struct m { int rows; float *at; };\nvoid f(int n, float *x, float *y, struct m *m)"


def explained(folder, body, fp="exact"):
    (folder / "f.c").write_text(f"{SIGNATURE}\n{{\n{body}\n}}\n")
    kernel, _, _ = kernel_of(folder / "f.c", "f")
    text = render(explain(kernel, plain_options(fp), {}, None))
    assert not re.search(
        r"[@#`]|\b(m_rows|m_at|[a-z]_2|S\d+_\w+)\b", text.replace(str(folder), "")
    ), text
    return re.sub(" +", " ", text)


@pytest.mark.parametrize(
    ("body", "shown"),
    [
        ("for (int i = 0; i < n / 4; i++) y[i] = x[i + n / 4];", "<= n / 4 - 1 y[i] x[i + n / 4]"),
        ("for (int i = n; i > 0; i--) y[i] = x[n - i];", "1 <= i <= n by -1 y[i] x[n - i]"),
        ("for (int i = 1; i < n; i += 3) y[i] = x[2 * i];", "1 <= i <= n - 1 by 3 y[i] x[2 * i]"),
        ("for (int i = 0; i < n; i += 2) y[i + 4] = y[i];", "S0 y[i + 4] S0 y[i] i +4"),
        ("for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) y[i*n + j] = 0;", "y[i * n + j]"),
        ("for (int i = 0; i < m->rows; i++) m->at[i] = x[i];", "i <= m->rows - 1 m->at[i]"),
        ("while (n-- > 0) *y++ = *x++;", "pass_4 counts the passes of the loop at line 4"),
        ("for (int i = 0; i < n; i++) { double s = 0;"
         " for (int k = 0; k < n; k++) s += x[k]; y[i] = s * s; }", " y[i] s\n"),
        ("{ int i = 1; y[0] = i; } for (int i = 0; i < n; i++) y[i] = 1;", "0 <= i <= n - 1 y[i]"),
        ("for (int i = 0; i < n; i++) if (x[i] > 0) {"
         " for (int k = 0; k < n; k++) y[k] += 1; x[i] = 0; }", "(the condition at line 4)"),
        ("for (int i = 0; i < n; i++) { float v = x[i > 0 ? i - 1 : 0]; y[i] = v * v; }", "S1b"),
    ],
)  # fmt: skip
def test_bounds_and_indices_are_the_source_s(tmp_path, body, shown):
    assert shown in explained(tmp_path, body)


@pytest.mark.parametrize(
    ("body", "shown"),
    [
        ("{ int k = 1; y[0] = k; } int k = 1; while (k < n) { y[k] = 0; k += k; }", "'k' does not"),
        ("for (int i = 0; i < n; i++) y[(int)m->at[i]] = 1;", "the index of 'y'"),
        ("{ int k = 1; y[0] = k; } int k = 0;"
         " for (int i = 0; i < n; i++) { k = k * 3 + 1; y[k] = 0; }", "depends on 'k'"),
    ],
)  # fmt: skip
def test_a_refusal_names_the_source_s_variable(tmp_path, body, shown):
    assert shown in explained(tmp_path, body)


ROWS = "for (int i = 1; i < n; i++) for (int j = 1; j < n; j++)"
SUMS = f"{ROWS} y[i] += m->at[i * n + j];"
SOLVE = (
    "for (int i = 0; i < n; i++) {"
    " for (int k = 0; k < i; k++) y[i] -= x[i * n + k] * y[k]; y[i] /= x[i * n + i]; }"
)


def structure(text, name):
    """The lines under its heading."""
    return text.partition(f"Structure {name}:")[2].partition("\n\n")[0].partition("\n")[2]


def test_what_a_skew_makes_legal_is_shown_under_its_structure(tmp_path):
    text = explained(tmp_path, f"{ROWS} y[i * n + j] = y[i * n + j - n] + y[i * n + j - 1];")
    assert "vectorise i: no: flow dependence" in structure(text, "split")
    skewed = structure(text, "split_skewed")
    assert "S0: for i, i + j" in skewed
    assert "vectorise i: yes" in skewed
    assert "i + j: no: flow dependence from S0 y[i * n + j] to S0 y[i * n + j - 1]" in skewed


def test_the_pieces_of_a_blocked_solve_are_told_apart(tmp_path):
    text = explained(tmp_path, SOLVE)
    assert "for i, which its statements must share" in structure(text, "split")
    assert "S0 where k < start(i): for i, k" in structure(text, "blocks")
    assert "S0 where k >= start(i): for k" in structure(text, "blocks")
    assert "for i in S1, k in S0," in structure(text, "blocks_pivoted")
    assert "start(x) is the first value" in text


def test_a_stencil_s_blocks_lean_over_time(tmp_path):
    sweep = "for (int i = 1; i < n; i++) {0}[i] = {1}[i - 1] + {1}[i + 1];"
    body = f"for (int t = 0; t < n; t++) {{ {sweep.format(*'xy')} {sweep.format(*'yx')} }}"
    outline = structure(explained(tmp_path, body), "time_blocks")
    assert "for each block of 2 * t + i in S0, 2 * t + i + 1 in S1" in outline


def test_a_scratch_array_keeps_its_name_and_its_index(tmp_path):
    body = (
        "for (int i = 0; i < n; i++) { for (int j = 0; j < n; j++) { x[j] = 0;"
        " for (int k = 0; k < n; k++) x[j] += y[i * n + k]; }"
        " for (int j = 0; j < n; j++) y[i * n + j] = x[j]; }"
    )
    outline = structure(explained(tmp_path, body), "scratch")
    assert "vectorise k: no: flow dependence from S1 x[j] to S1 x[j]" in outline


def test_nests_that_can_be_fused_are_explained_together(tmp_path):
    columns = "for (int c = 1; c < n; c++) for (int r = 1; r < n; r++)"
    text = explained(tmp_path, f"{SUMS}\n{columns} x[c] += m->at[r * n + c] * y[r];")
    assert "the nests at lines 4 and 5, fused" in text
    assert "for each block of i in S0, r in S1" in structure(text, "fused")
    text = explained(tmp_path, f"{SUMS}\n{columns} x[c] += m->at[r * n + c] * y[c];")
    assert "the nests at lines 4 and 5 cannot be fused" in text


def test_reassociation_is_named_only_where_it_would_help(tmp_path):
    assert "(i 0, j >= 1), unless FP is reassociate" in explained(tmp_path, SUMS)
    assert "vectorise j: yes" in explained(tmp_path, SUMS, fp="reassociate")
    assert "unless" not in explained(tmp_path, f"{ROWS} y[i] = y[i] * x[j] + 1;")


def test_a_bound_that_inner_loops_imply_is_shown(tmp_path):
    assert "1 <= i <= n - 1, 0 <= k <= i - 1" in explained(tmp_path, SOLVE)


def test_a_scalar_that_moved_into_an_element_is_accounted_for(tmp_path):
    body = "while (n--) { float s = 0; for (int k = 0; k < 9; k++) s += x[k]; *y++ = s; }"
    assert "s is kept in y[pass_4]" in explained(tmp_path, body)


def test_the_command_dumps_the_ir_after_a_pass(tmp_path):
    (tmp_path / "f.c").write_text(f"{SIGNATURE} {{ {SOLVE} }}")
    text = run_itercomp(tmp_path, "explain", "f.c", "--dump=structures", "--", "-O2").stdout
    assert "for column@block step block_column@size over i" in text


def test_an_unknown_pass_gets_the_list_of_them(tmp_path):
    (tmp_path / "f.c").write_text(f"{SIGNATURE} {{ {SOLVE} }}")
    error = run_itercomp(tmp_path, "explain", "f.c", "--dump=band", status=2).stderr
    assert "unknown pass 'band'" in error
    assert "did you mean 'bands'?" in error
    assert ", ".join(each.name for each in driver.PASSES) in error
