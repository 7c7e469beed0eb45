"""A search compiles helpers alone. Finalists are built, verified and raced in the user's file."""

import subprocess
from dataclasses import replace
from pathlib import Path

import pytest

from itercomp.core.outcome import BuildFailed
from itercomp.core.variant import Replacement, Rewrite, Variant
from itercomp.job.inputs import Driver
from itercomp.measure.builder import Build
from itercomp.measure.clock import Clock
from itercomp.measure.programs import Programs
from itercomp.measure.report import Report
from itercomp.measure.symbol_tables import symbol_table
from itercomp.measure.unused_functions import LONG_FILE
from itercomp.search.preparation import prepared
from itercomp.search.spaces.choice import choose_space
from itercomp.toolchain.symbols import kernel_bytes
from support import require
from tuning_rig import SCALE_LOOP, SLOW_SCALE, Rig, outcomes

SIZES = {"m": 100, "n": 120}
NEIGHBOUR = "int neighbour(int k) { return 3 * k; }\n"


def helper(before="", after="", above=""):
    """Named as the code generator names them."""
    text = (
        f"{above}\nstatic __attribute__((noinline)) int\n"
        "itercomp_scale_0(int m, int n, const float *in, float *out)\n"
        f"{{ {before} {SCALE_LOOP} {after} return 1; }}\n"
    )
    return Variant(Rewrite(text, (Replacement(0, 0, "itercomp_scale_0(m, n, in, out)"),)))


def idling(times):
    return helper(f"for (volatile int idle = 0; idle < {times}; idle++) {{}}")


def logged(job, folder):
    """`job` on one core, whose compiler notes what it compiles: the user's file, or helpers."""
    wrapper, log = folder / "cc", folder / "compiled"
    wrapper.write_text(
        '#!/bin/sh\nfor word; do case $word in *.c) source=$word;; esac; done\n[ -z "$source" ] || '
        '{ grep -q neighbour "$source" && kind=file\n'
        "case $source in */helpers-*) kind=helpers; esac\n"
        f'echo "$kind $*" >>{log}; }}\nexec gcc "$@"\n'
    )
    wrapper.chmod(0o755)

    def compiled(kind):
        return [line for line in log.read_text().splitlines() if line.startswith(f"{kind} ")]

    command, machine = replace(job.command, compiler=(str(wrapper),)), replace(job.machine, cores=1)
    return replace(job, command=command, machine=machine), compiled


def test_the_users_file_is_compiled_a_few_times_however_many_variants_there_are(tmp_path):
    rig = Rig(tmp_path)
    job, compiled = logged(rig.job(NEIGHBOUR + SLOW_SCALE, "scale", args=SIZES), tmp_path)
    # One is far ahead, so that no other is verified.
    variants = {"best": helper()} | {f"idle{k}": idling(f"{k} * m * n") for k in range(8, 23)}
    record = rig.search(job, variants)
    assert (record.executions, record.parameters) == (16, {"NAME": "best"})
    assert len(compiled("helpers")) <= 4
    # The original twice, the stub, the winner twice and with its size test, and a syntax check.
    assert len(compiled("file")) <= 7
    assert all("-fwhole-program" in line or "-fsyntax-only" in line for line in compiled("file"))
    assert record.code_size > record.original_code_size > 0


def test_variants_in_one_file_fail_alone(tmp_path):
    rig = Rig(tmp_path)
    job, compiled = logged(rig.job(SLOW_SCALE, "scale", args=SIZES), tmp_path)
    spill = 'char spilled[3000]; __asm__ volatile("" : : "r"(spilled));'
    variants = {
        "crashes": helper("__builtin_trap();"),
        "hangs": helper("for (volatile int spin = 1; spin;) {}"),
        "spills": helper(spill),
        "slower": idling("9 * m * n"),
        "broken": helper("not C;"),
        "unlinked": helper("extern void nowhere(void); nowhere();"),
        "wrong": helper(after="if (m && n) out[0] += 0.5f;"),
        "right": helper(),
    }
    record = rig.search(job, variants)
    assert outcomes(record) == {
        "crashes": "crashed",
        "hangs": "timed-out",
        "spills": "build-failed",
        "slower": "timed",
        "broken": "build-failed",
        "unlinked": "build-failed",
        "wrong": "wrong-answer",
        "right": "timed",
    }
    assert record.parameters == {"NAME": "right"}
    assert len(compiled("helpers")) == 1 + 1 + 4  # the second file fails, and is taken apart


def test_a_variant_that_is_right_only_outside_the_users_file_cannot_win(tmp_path):
    rig = Rig(tmp_path)
    job = rig.job("#define _IN_THE_FILE\n" + SLOW_SCALE, "scale", args=SIZES)
    faulty = helper(after="\n#ifdef _IN_THE_FILE\nif (m && n) out[0] += 0.5f;\n#endif\n")
    record = rig.search(job, {"faulty": faulty, "slower": idling("9 * m * n")})
    assert outcomes(record) == {"faulty": "wrong-answer", "slower": "timed"}
    assert record.parameters == {"NAME": "slower"}


def programs_of(folder, source, *options):
    job = Rig(folder).job(source, "scale", *options)
    job = replace(job, machine=replace(job.machine, cores=1))
    return Programs(job, folder / "work", Clock(600), 1 << 10)


def is_apart(programs, program):
    return programs.command(program)[0] != program


def test_what_needs_the_users_file_is_built_in_it(tmp_path):
    programs = programs_of(tmp_path, "static volatile int calls;\n" + SLOW_SCALE)
    plain = helper()
    needy = [helper("calls++;"), replace(plain, flags=("-O1",)), replace(plain, macros={"A": "1"})]
    built = programs.build([Build(variant, "trial") for variant in (plain, *needy)])
    assert all(isinstance(program, Path) for program in built)
    assert [is_apart(programs, program) for program in built] == [True, False, False, False]


def test_under_an_unknown_pragma_helpers_stay_in_the_file(tmp_path):
    programs = programs_of(tmp_path, "#pragma scalar_storage_order default\n" + SLOW_SCALE)
    assert not is_apart(programs, *programs.build([Build(helper(), "trial")]))


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_equal_code_is_known_in_another_file_and_a_constant_tells_it_apart(tmp_path, compiler):
    def scaled(factor, comment):
        return Build(helper(f"/* {comment} */ if (m > n) *out *= {factor};"), "trial")

    programs = programs_of(tmp_path, SLOW_SCALE, ("-O2",), compiler)
    built = programs.build([scaled("1.7f", "a"), scaled("1.9f", "b")])
    built += programs.build([scaled("1.9f", "c")])
    assert all(is_apart(programs, program) for program in built)
    first, second, third = map(programs.code_digest, built)
    assert first != second == third


@pytest.mark.parametrize(
    ("compiler", "name", "flags"),
    [
        ("gcc", "f.c", "-O2 -march=native -fopenmp -fPIC -Dtail=("),
        ("clang", "f.c", "-O3 -march=native -std=c99"),
        ("g++", "f.cpp", "-O2 -ffp-contract=off -include cstddef"),
    ],
)
@pytest.mark.long_except("gcc-*")
def test_generated_helpers_answer_alike_apart_and_in_their_file(tmp_path, compiler, name, flags):
    (tmp_path / name).write_text("""
    typedef float __attribute__((may_alias)) real;
    static void f(int n, const real *a, const real *b, real *c)
    {
        for (int i = 0; i < n; i++)
            for (int j = 0; j < n; j++)
                c[i * n + j] += a[i * n + j] * b[j * n + i];
    }""")
    rig = Rig(tmp_path)
    job = rig.job(tmp_path / name, "f", flags.split(), compiler, args={"n": 70}, space=("loops",))
    with prepared(job, tmp_path / "work", rig, choose_space) as (mix, space):
        bench, case = mix.bench, mix.largest.baseline.case
        variant = space.variant(space.starts()[0])
        apart, in_file = bench.build(Build(variant, "trial"), Build(variant))
        assert is_apart(bench.programs, apart)
        reports = [bench.check(program, case, 10) for program in (apart, in_file)]
        assert all(isinstance(report, Report) for report in reports)
        assert reports[0].outputs == reports[1].outputs


@pytest.mark.parametrize(
    ("above", "flags"),
    [
        ("", ("-Wall", "-Werror")),
        ('#pragma GCC diagnostic error "-Warray-bounds"\n', ()),
        ("", ("-Werror=array-bounds",)),
    ],
)
def test_a_warning_of_the_optimiser_still_fails_a_finalist(tmp_path, above, flags):
    source = above + SLOW_SCALE
    programs = programs_of(tmp_path, source, ("-O2", *flags))
    call = "({ static volatile int few[2]; int at = 5; few[at]; })"
    (built,) = programs.build([Build(Variant(Rewrite("", (Replacement(0, 0, call),))), "object")])
    assert isinstance(built, BuildFailed) and "array bounds" in built.detail


def test_an_error_that_the_project_asks_of_the_parser_fails_a_finalist(tmp_path):
    programs = programs_of(tmp_path, SLOW_SCALE, ("-O2", "-Werror=vla"))
    builds = [Build(helper(text), "object") for text in ("", "volatile char row[n + 1]; *row = 0;")]
    plain, with_array = programs.build(builds)
    assert isinstance(plain, Path) and "variable length" in with_array.detail


def test_clang_leaves_out_the_functions_of_a_long_file_that_are_never_called(tmp_path):
    table = "int (*const table[])(int) = {neighbour};\n"
    source = f"/*{' ' * LONG_FILE}*/\n{NEIGHBOUR}{table}{SLOW_SCALE}"
    programs = programs_of(tmp_path, source, ("-O2",), "clang")
    (program,) = programs.build([Build(helper())])
    assert isinstance(program, Path)
    own = programs.object_file(Build(helper()))
    assert kernel_bytes(own, "scale") and kernel_bytes(own, "neighbour") is None


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
@pytest.mark.parametrize("in_assembly", [False, True])
def test_under_a_driver_a_long_file_keeps_what_its_program_needs(tmp_path, compiler, in_assembly):
    (tmp_path / "driver.c").write_text("""
    #include <string.h>
    static float in[4], out[4];
    void itercomp_setup(void) { in[0] = *strdup("a") + hidden(); }
    void itercomp_run(void) { scale(2, 2, in, out); }
    void itercomp_check(void) { itercomp_output_f32(out, 4); }
    """)
    # Only the C library calls this malloc.
    own = "char heap[1 << 16], *top = heap;\n"
    own += "void *malloc(unsigned long n) { return (top += n + 15 & -16) - (n + 15 & -16); }\n"
    label = '__asm__("elsewhere")' * in_assembly
    own += f"int hidden(void) {label};\n"
    own += "__attribute__((noinline)) int hidden(void) { return *top; }\n"
    source = f"/*{' ' * LONG_FILE}*/\n{NEIGHBOUR}{own}{SLOW_SCALE}"
    job = Rig(tmp_path).job(source, "scale", ("-O2",), compiler)
    job = replace(job, inputs=Driver(tmp_path / "driver.c"))
    programs = Programs(job, tmp_path / "work", Clock(600), 0)
    built = [programs.build([Build(variant)])[0] for variant in (Variant(), helper())]
    assert all(isinstance(program, Path) for program in built)
    defined = symbol_table(programs.object_file(Build(helper()))).strong
    assert {"malloc", "itercomp_run", "scale"} <= defined
    # gcc cannot be told to keep a function by its name in assembly, and so compiles them all.
    assert ("neighbour" in defined) == (in_assembly and compiler == "gcc")


def test_the_harness_is_compiled_once_for_many_tunings(tmp_path):
    job, compiled = logged(Rig(tmp_path).job(SLOW_SCALE, "scale"), tmp_path)
    for name in ("first", "second"):
        programs = Programs(job, tmp_path / name, Clock(600), 1 << 10)
        (program,) = programs.build([Build(Variant())])
        linked = subprocess.check_output([require("nm"), program], text=True)
        assert "itercomp_measure" in linked
    assert sum("core.c" in line for line in compiled("")) == 1
