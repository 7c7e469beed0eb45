"""A local variable that changes under a condition does not keep its loop off vectors."""

import pytest
from differential import Setup, compare, listed_kernels, only_nest, simd_flags

from compiler_rig import plain_options
from itercomp.compiler import driver
from itercomp.compiler.codegen.lanes import can_vectorise

KERNELS = listed_kernels("conditional_kernels.c")
LOCAL = [name for name in KERNELS if not name.startswith("callers")]


@pytest.mark.parametrize("name", KERNELS)
def test_only_a_local_target_is_loaded_whatever_the_condition(name, tmp_path):
    nest = only_nest(KERNELS[name], tmp_path)
    assert all(map(can_vectorise, driver.simplify(nest, plain_options()).operations)) == (
        name in LOCAL
    )


@pytest.mark.parametrize("name", LOCAL)
@pytest.mark.long_except("counted_in_two_arms")
def test_vectors_give_the_sources_answers(name, tmp_path):
    setup = Setup(flags=simd_flags()[-1], points=3, having=r"VECTOR\w*': '[ik]'")
    result = compare(KERNELS[name], tmp_path, setup)
    assert len(result.ran) == len(result.sources)


def single_loop(element, body):
    arrays = ", ".join(f"{element} *{name}" for name in "abc")
    return f"void kernel(int n, int m, int ld, {arrays}) {{ for (int i = 0; i < n; i++) {body} }}"


@pytest.mark.parametrize(
    ("element", "body"),
    [
        (
            "int",
            "{ int d = b[i] & 3, x = a[i]; c[i] = d ? x / d : 0; if (!d) d = 1; a[i] = x / d; }",
        ),
        ("double", "{ c[i] = b[i] > 0 ? sqrt(b[i]) : 0; b[i] = fabs(b[i]); a[i] = sqrt(b[i]); }"),
    ],
)
def test_a_later_unguarded_twin_does_not_lift_a_guard(element, body, tmp_path):
    assert compare(single_loop(element, body), tmp_path, Setup(points=3)).ran


@pytest.mark.parametrize(
    ("element", "body"),
    [
        ("double", "c[i] = b[i] < 0 ? -0.0 : 0.0;"),
        ("int", "{ int x = (int)((unsigned)b[i] << 31); c[i] = x == INT32_MIN ? INT32_MAX : -x; }"),
    ],
    ids=["signed zeros", "saturating negation"],
)
def test_both_arms_of_a_choice_keep_their_meaning(element, body, tmp_path):
    assert compare(single_loop(element, body), tmp_path, Setup(having="VECTOR': 'i")).ran
