"""A local variable that changes under a condition does not keep its loop off vectors."""

import subprocess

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


# Two threads may each own some bytes of one vector, so a store is seen only by tracing it.
WATCHED_BYTES = """
#include <stdlib.h>
int rows, rewritten; double total;
static uint8_t a[500], before[500], c[500];
#define HOOK(name, fails) \\
    __attribute__((no_sanitize_thread)) void __tsan_##name(uint8_t *p) { if (fails) abort(); }
#define IS_IN_C(p) ((uintptr_t)(p) - (uintptr_t)c < 500)
HOOK(write1, IS_IN_C(p) && before[p - c] <= a[p - c]) HOOK(write_range, IS_IN_C(p))
HOOK(write8, IS_IN_C(p)) HOOK(write16, IS_IN_C(p)) HOOK(write4, IS_IN_C(p))
__attribute__((no_sanitize_thread)) int main(void)
{
    for (int i = 0; i < 500; i++) a[i] = rand() % (i + 1), before[i] = c[i] = rand() % (500 - i);
    kernel(500, 0, 0, a, a, c);
    return !rewritten;
}
"""


def test_bytes_that_pass_a_test_are_stored_without_branches_and_no_others_are(tmp_path):
    text = single_loop("uint8_t", "if (c[i] > a[i]) c[i] = (c[i] + a[i]) / 3;")
    (code,) = compare(text, tmp_path, Setup(having="VECTOR': 'i")).sources
    assert "&spare" in code
    (tmp_path / "watched.c").write_text(code + WATCHED_BYTES)
    traced = ["gcc", "-fsanitize=thread", "-c", "watched.c"]
    others = ("init", "func_entry", "func_exit", "read_range", *(f"read{2**n}" for n in range(5)))
    (tmp_path / "idle.c").write_text("".join(f"void __tsan_{n}(void) {{}}\n" for n in others))
    for command in (traced, ["gcc", "watched.o", "idle.c"], ["./a.out"]):
        subprocess.run(command, cwd=tmp_path, check=True)
