"""Explanations and refusals name things as the source does."""

import re

import pytest

from compiler_rig import plain_options
from itercomp.cli.explain import render
from itercomp.compiler.explain import explain
from support import kernel_of

SIGNATURE = "struct m { int rows; float *at; };\nvoid f(int n, float *x, float *y, struct m *m)"


def explained(folder, body):
    (folder / "f.c").write_text(f"{SIGNATURE}\n{{\n{body}\n}}\n")
    kernel, _, _ = kernel_of(folder / "f.c", "f")
    text = render(explain(kernel, plain_options(), {}, None))
    assert not re.search(r"[@#`]|\b(m_rows|m_at|[a-z]_2)\b", text.replace(str(folder), "")), text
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
