"""What a function reads or changes out of plain sight is kept, or its loop is left alone."""

from contextlib import suppress

import pytest
from differential import Setup, compare, listed_kernels

from itercomp.core.errors import CannotTune

KERNELS = listed_kernels("hidden_effects.c")


@pytest.mark.parametrize("name", KERNELS)
def test_it_is_refused_or_agrees_with_the_original(name, tmp_path):
    with suppress(CannotTune):
        compare(KERNELS[name], tmp_path, Setup(points=2))


def test_a_loops_own_variable_may_go_to_a_helper_by_reference(tmp_path):
    text = """static double squared(const double &x) { return x * x; }
    void kernel(int n, int m, int ld, double *a, double *b, double *c) {
        for (int i = 0; i < n; i++) { double total = a[i] + 1; c[i] = squared(total); }
    }"""
    assert compare(text, tmp_path, Setup(standard="c++17")).ran
