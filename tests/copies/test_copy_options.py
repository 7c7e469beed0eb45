"""A copy really gets its instructions, options and constants, and keeps the project's semantics."""

import platform
from dataclasses import replace

import pytest

from copy_rig import built, command_for, definition, output_of, written
from itercomp.compiler.options import CompilerOptions
from itercomp.compiler.rewrites import Hook, splice, splice_hooks, static_buffers
from itercomp.compiler.spaces.copies import copy_candidates
from itercomp.compiler.spaces.loops import LoopsSpace
from itercomp.core.spec import Spec
from itercomp.core.variant import FunctionCopy, Rewrite
from itercomp.search.kernel_search import search
from itercomp.target.machine import this_machine
from itercomp.toolchain.compiler import probe
from tuning_rig import Rig

on_x86 = pytest.mark.skipif(platform.machine() != "x86_64", reason="it is about x86-64")
DOT = """static float product(const float *a, float b, int unused) { return *a * b; }
float f(const float *a, const float *b, int n) {
    float sum = 0;
    for (int i = 0; i < n; i++) sum += product(a + i, b[i], n) + a[i] * a[i];
    return sum;
}
"""
SEMANTICS = """#include <stdio.h>
int f(int big, int *a, float *b, double x) {
    *a = 1;
    *b = 0;
    return (big + 1 > big) + 2 * *a + 4 * (x * x - 0.010000000000000002 != 0);
}
int main(int count, char **words) {
    volatile double x = 0.1;
    int cell, (*volatile call)(int, int *, float *, double) = f;
    printf("%d", call(0x7ffffffe + count, &cell, (float *)&cell, x) + !words);
}
"""
KNOWN = """#include <stdio.h>
int group = 32;
struct sizes { int rows; };
__attribute__((noinline)) int f(int n, struct sizes *s) {
    int known = __builtin_constant_p(s->rows), rows = s->rows, shared[2];
    known += 2 * __builtin_constant_p(n) + 4 * __builtin_constant_p(group);
#pragma omp parallel for
    for (int i = 0; i < 2; i++) { shared[i] = __builtin_constant_p(group); }
    return known + 8 * shared[1] + 0 * (n + rows + group);
}
int main(int count, char **words) {
    struct sizes s = {count + 2};
    printf("%d ", f(-count, &s) + !words);
    group++;
    printf("%d", f(-count, &s));
}
"""
POWERS = """#include <math.h>
#include <stdio.h>
double power(double x, double p) { return pow(x, p); }
double f(double x, int n) { return CALL; }
int main(void) {
    double (*volatile call)(double, int) = f;
    for (int i = 1; i < 20000; i++) printf("%a ", call(i / 7.0, 2));
}
"""


def options_for(command, vectors="AVX2", fp="contract", isa="auto"):
    machine = replace(this_machine(), vector_name=vectors)
    return CompilerOptions.of(Spec(isa=isa), fp, probe(command), command.words, machine)


def with_copy(command, copy):
    return splice(command.source, [(definition(command, "f"), Rewrite("", (), copies=(copy,)))])


def assembly(command, copy, folder):
    return built(command, with_copy(command, copy), folder, "-S").read_text()


@on_x86
@pytest.mark.parametrize("compiler", ["gcc", "clang", "g++", "clang++"])
def test_a_reassociating_copy_has_wide_sums_and_no_other_has(tmp_path, compiler):
    source = written(tmp_path, DOT, "f.cpp" if "++" in compiler else "f.c")
    command = command_for(source, compiler)
    kernel = definition(command, "f")
    exact = copy_candidates(kernel, options_for(command, "AVX-512"), command.flags)
    assert not any(copy.reassociate or "avx512f" in copy.extensions for copy in exact)
    code = assembly(command, exact[0], tmp_path)
    assert "vaddss" in code and "vfmadd" not in code and "product" not in code
    first, *_ = copy_candidates(kernel, options_for(command, fp="reassociate"), command.flags)
    lines = assembly(command, first, tmp_path).splitlines()
    sums = [line for line in lines if "vaddps" in line and "ymm" in line]
    assert len(sums) > sum("vaddps" in line and "ymm" in line for line in code.splitlines())


@on_x86
def test_only_isa_host_lets_a_copy_fuse(tmp_path):
    command = command_for(written(tmp_path, DOT))
    kernel = definition(command, "f")
    first, *_ = copy_candidates(kernel, options_for(command, isa="host"), command.flags)
    assert "vfmadd" in assembly(command, first, tmp_path)
    own = copy_candidates(kernel, options_for(command, isa="project"), command.flags)
    assert own and not any(copy.extensions for copy in own)


@pytest.mark.parametrize(
    "flags", ["-O2 -fwrapv -fno-strict-aliasing -ffp-contract=off", "-O1 -fwrapv", "-O0 -fwrapv"]
)
def test_a_copy_keeps_what_the_projects_flags_promise(tmp_path, flags):
    command = command_for(written(tmp_path, SEMANTICS), flags=flags.split())
    options = options_for(command, this_machine().vector_name, isa="host")
    for copy in copy_candidates(definition(command, "f"), options, command.flags)[:2]:
        assert output_of(built(command, with_copy(command, copy), tmp_path)) == "0"


@pytest.mark.parametrize(
    ("compiler", "flags"), [("gcc", ""), ("gcc", "-fopenmp"), ("clang", ""), ("g++", "-fopenmp")]
)
def test_constants_are_known_in_a_copy_and_other_values_go_to_the_original(
    tmp_path, compiler, flags
):
    source = written(tmp_path, KNOWN, "f.cpp" if "++" in compiler else "f.c")
    command = command_for(source, compiler, ("-O2", *flags.split()))
    copy = FunctionCopy(constants={"n": -1, "group": 32, "s->rows": 3})
    assert output_of(built(command, with_copy(command, copy), tmp_path)) == "15 0"


@pytest.mark.parametrize("compiler", ["g++", "clang++"])
def test_files_that_copy_one_inline_function_differently_can_be_linked(tmp_path, compiler):
    shared = """template <class F> __attribute__((noinline)) int call(F g) { return g(); }
inline __attribute__((always_inline)) int f(int n) {
    return call([=] { return n; }) * 100 + call([=] { return -n; }) + n * n;
}
"""
    first = command_for(
        written(tmp_path, shared + "int a(int n) { return f(n); }", "a.cpp"), compiler
    )
    main = "int a(int), c(int); int main(int n, char **) { return a(n) + f(n + 1) + c(n) != 402; }"
    second = command_for(written(tmp_path, shared + main, "b.cpp"), compiler)
    untuned = written(tmp_path, shared + "int c(int n) { return f(n); }", "c.cpp")
    other = tmp_path / "other.cpp"
    other.write_bytes(with_copy(first, FunctionCopy(constants={"n": 1})))
    text = with_copy(second, FunctionCopy(constants={"n": 2}))
    assert output_of(built(second, text, tmp_path, other, untuned)) == ""


@pytest.mark.parametrize("name", ["f.c", "f.cpp"])
def test_rewritten_loops_run_within_copies_and_hooks(tmp_path, name):
    text = """#include <stdio.h>
float f(int n, float *c, const float *a, const float *b) {
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            for (int k = 0; k < n; k++) c[i * n + j] += a[i * n + k] * b[k * n + j];
    return c[77];
}
static float a[1600], c[1600];
int main(int count, char **words) {
    for (int i = 0; i < 1600; i++) a[i] = (float)(i % 7);
    printf("%g", f(39 + count, c, a, a) + !words);
}
"""
    command = command_for(written(tmp_path, text, name), flags=("-O1",))
    kernel = definition(command, "f")
    space = LoopsSpace.of(kernel, options_for(command, isa="project"), {"n": 400}, ())
    one, other = (space.variant(point).rewrite for point in space.starts()[:2])
    copied = replace(one, copies=(FunctionCopy(constants={"n": 40}),))
    expected = output_of(built(command, text.encode(), tmp_path))
    tuned = splice(command.source, [(kernel, copied)])
    assert tuned.count(one.replacements[0].call.encode()) == 2
    assert output_of(built(command, tuned, tmp_path)) == expected

    shown = 'static void keep(void *at, unsigned long n) { printf("%g ", *(float *)at + n - 4); }'
    hook = Hook(shown, "n > 0", "int itercomp_choice = 2;", "keep")
    hooked = splice_hooks(command.source, [(kernel, hook, [one, copied, other])], text.encode())
    assert output_of(built(command, hooked, tmp_path)) == f"{expected} {expected}"


def test_a_rewrites_pools_are_listed_with_their_bytes():
    helpers = 'extern char itercomp_pool1_4x65536[] __asm__("itercomp_pool1_4x65536");'
    assert static_buffers(Rewrite(helpers, ())) == {"itercomp_pool1_4x65536": 4 * 65536}


def test_a_function_in_the_style_of_k_and_r_is_copied(tmp_path):
    text = "double f(a, x) short a; float x; { return a * x; }\n"
    text += "int main(void) { return f(3, 1.5) != 4.5; }\n"
    command = command_for(written(tmp_path, text))
    assert output_of(built(command, with_copy(command, FunctionCopy()), tmp_path)) == ""


@pytest.mark.long
@pytest.mark.skipif(this_machine().vector_bytes < 32, reason="this CPU has no more instructions")
def test_a_kernel_whose_loops_are_refused_is_tried_with_the_hosts_instructions(tmp_path):
    text = """int other(void) { return 1; }
int f(int n, const unsigned *a) {
    int bits = 0;
    for (int i = 0; i < n; i++) bits += __builtin_popcount(a[i]);
    return bits;
}
"""
    rig = Rig(tmp_path)
    record = search(rig.job(text, "f", args={"n": 4096}, budget=2), tmp_path / "work", rig, rig)
    assert [trial.parameters for trial in record.trials] == [{"COPY": 1}, {"COPY": 2}]
    assert record.reason or "popcnt" in record.variant.rewrite.copies[0].extensions


@pytest.mark.parametrize("call", ["pow(x, n)", "power(x, 2) * n"])
def test_a_copy_does_not_turn_a_power_into_a_product(tmp_path, call):
    source = written(tmp_path, POWERS.replace("CALL", call))
    command = command_for(source, flags=("-O2", "-fno-inline-functions", "-fno-early-inlining"))
    copy = FunctionCopy(constants={"n": 2}, flatten=True)
    tuned, untuned = (
        output_of(built(command, text, tmp_path, "-lm"))
        for text in (with_copy(command, copy), source.read_bytes())
    )
    assert tuned.split() == untuned.split()
