"""Both arms of an `if` run on vectors where that touches no element that the source does not."""

import pytest
from differential import Setup, compare, only_nest, simd_flags

from compiler_rig import plain_options
from itercomp.compiler import driver
from itercomp.compiler.codegen.lanes import can_vectorise

LEFT, RIGHT = "(i > 0 ? i - 1 : 1)", "(i < n - 1 ? i + 1 : n - 2)"
ON_VECTORS = {
    "three arms": "if (a[i] > 200) c[i] = 255; else if (a[i] > m) c[i] = 128; else c[i] = 0;",
    "read in both arms": "c[i] = a[i] > 100 ? b[i] : b[i] / 8;",
    "two stores in each arm": (
        "if (a[i] & 1) { c[2 * i] = a[i]; c[2 * i + 1] = b[i]; }"
        "else { c[2 * i + 1] = 3; c[2 * i] = b[i] + i; }"
    ),
    "neighbours within the edges": (
        f"{{ int v = a[i], w = b[{LEFT}]; if ((i ^ m) & 1) {{ v += a[{RIGHT}]; c[i] = v / 2; }}"
        "else c[i] = w; }"
    ),
}
SCALAR = {
    "stored in one arm": "if (a[i] > 200) { c[i] = 255; b[i] = 1; } else c[i] = 0;",
    "read in one arm": "c[i] = a[i] > 100 ? b[i] : 0;",
    "neighbour past the edge": "c[i] = a[i] > 100 ? a[i + 1] : 0;",
    "between those that are read": "c[i] = a[2 * i] > 100 ? a[i] : 0;",
    "read between the stores": (
        "{ int f = a[i] > 9; if (f) c[i] = 1; b[i] = c[i + m]; if (!f) c[i] = 2; }"
    ),
}


def kernel(body):
    header = "void kernel(int n, int m, int ld, uint8_t *a, uint8_t *b, uint8_t *c)"
    return f"{header} {{ for (int i = 0; i < n; i++) {body} }}"


@pytest.mark.parametrize("name", [*ON_VECTORS, *SCALAR])
def test_only_what_is_touched_anyway_is_touched_under_no_condition(name, tmp_path):
    nest = driver.simplify(
        only_nest(kernel((ON_VECTORS | SCALAR)[name]), tmp_path), plain_options()
    )
    assert all(map(can_vectorise, nest.operations)) == (name in ON_VECTORS)


@pytest.mark.parametrize("name", ON_VECTORS)
@pytest.mark.long_except("three arms")
def test_joined_arms_give_the_sources_answers(name, tmp_path):
    setup = Setup(flags=simd_flags()[-1], having=r"VECTOR': 'i'")
    assert compare(kernel(ON_VECTORS[name]), tmp_path, setup).ran


def test_temporaries_need_no_buffer_where_an_edge_cuts_the_body(tmp_path):
    body = f"{{ int v = a[{LEFT}] + a[{RIGHT}]; c[i] = v * v >> 10; }}"
    nest = driver.simplify(only_nest(kernel(body), tmp_path), plain_options())
    assert {each.array for op in nest.operations for each in op.references} == {"a", "c"}
