"""Compiler flags: which are offered, and how they combine with the other spaces."""

import re
import subprocess
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from itercomp.core.spec import Effort, Spec
from itercomp.core.variant import Variant
from itercomp.job.job import Job
from itercomp.search.spaces.flags import FlagsSpace, usable_flags
from itercomp.search.spaces.shares import kept_for_flags, left_for_flags
from itercomp.target.machine import this_machine
from itercomp.toolchain.accepted import accepted
from itercomp.toolchain.macro_probe import compiles
from knob_rig import Tuning
from support import CASES, kernel_of, require

# It has no loop of its own to rewrite. At -O1 gcc does not vectorise its helper.
ADD = """
__attribute__((noinline)) static void
each(int n, const unsigned char *restrict in, unsigned char *restrict out)
{
    for (int i = 0; i < n; i++)
        out[i] += in[i];
}
void add(int n, const unsigned char *restrict in, unsigned char *restrict out)
{
    each(n, in, out);
}
"""
PRODUCT = """
void product(int n, const double *a, const double *b, double *c)
{
    for (volatile int idle = 0; idle < IDLE; idle++) {}
    for (int j = 0; j < n; j++)
        for (int k = 0; k < n; k++)
            c[j] += a[k] * b[k * n + j];
}
"""


def job_of(flags=("-O2",), compiler="gcc", effort=None, **spec):
    kernel, command, dialect = kernel_of(CASES / "traps.c", "total", flags, compiler)
    settings = Spec(**spec), Path("k.yaml"), "contract", effort or Effort()
    return Job("total", kernel, command, dialect, this_machine(), *settings, alone=True)


def offered(job):
    return {w for flag in usable_flags(job) for words in flag.settings.values() for w in words}


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_a_compiler_has_45_options_that_combine_and_keep_the_meaning(compiler):
    job = job_of(compiler=compiler)
    space = FlagsSpace(job, Variant(), {})
    assert len(space.axes) >= 45
    risky = r"math|contract|alias(?!-checks)|wrapv|overflow|march|-mabi|avx|frame|builtin|Ofast"
    assert not [word for word in offered(job) if re.search(risky, word)]
    for seed in range(3):
        flags = space.variant(space.sample(Random(seed))).flags
        assert compiles(replace(job.command, flags=("-O2", "-Werror", *flags)), {}), flags


def test_a_forced_vector_width_keeps_the_order_of_a_sum(tmp_path):
    source = tmp_path / "sum.c"
    source.write_text(
        "float sum(int n, float *x) { float s = 0; while (n--) s += *x++; return s; }"
    )
    flags = {flag.name: flag for flag in usable_flags(job_of(compiler="clang"))}
    command = [require("clang"), "-O2", *flags["FORCE_VECTOR_WIDTH"].settings[8]]
    code = subprocess.check_output([*command, "-S", "-emit-llvm", source, "-o", "-"], text=True)
    assert "fadd float" in code and "fadd <" not in code


def test_options_that_the_compiler_refuses_are_found_among_the_rest():
    good = ("-funroll-loops",), ("--param=max-unroll-times=2",), ("-ftracer",)
    bad = ("-fno-such-thing",), ("--param=nothing=1",)
    assert accepted((require("gcc"), "-O2"), (good[0], *bad, *good[1:])) == set(good)


def test_what_the_project_has_settled_stays():
    assert not {"-funroll-loops", "-O3"} & offered(job_of(("-Ofast", "-fno-unroll-loops")))


def test_firmware_at_os_keeps_its_level_unless_flags_are_asked_for(monkeypatch):
    unasked, asked = job_of(("-Os",)), job_of(("-Os",), space=("flags",))
    monkeypatch.setattr(type(asked.machine), "bare_metal", True)
    assert not {"-O1", "-O2", "-O3"} & offered(unasked)
    assert "-O3" in offered(asked)


def test_sums_are_reordered_only_where_fp_allows_it_for_the_whole_file(tmp_path):
    job = job_of(fp="reassociate")
    assert "-fassociative-math" not in offered(replace(job, alone=False))
    (tmp_path / "add.c").write_text(ADD)
    kernel, command, _ = kernel_of(tmp_path / "add.c", "add")
    assert "-fassociative-math" in offered(replace(job, kernel=kernel, command=command))


def test_unasked_flags_take_nothing_from_a_small_effort():
    assert kept_for_flags(job_of(), 20) == (0, 0)
    short = job_of(effort=Effort(None, 10))
    assert kept_for_flags(short, None) == (0, 0)
    assert left_for_flags(short, None, elapsed=2) is None
    assert 0 < kept_for_flags(job_of(), 100)[0] <= 20
    assert left_for_flags(job_of(), None, elapsed=20).seconds <= 10


@pytest.mark.long
def test_a_function_that_cannot_be_rewritten_gets_flags_only_while_it_is_alone(tmp_path):
    tuning = Tuning(tmp_path, "add")
    tuning.write(ADD)
    # Whether vectorised code loses a call of two elements depends on the CPU.
    tuning.write("arrays: {in: {size: n}, out: {size: n}}\nassume: [n >= 1024]", "add.yaml")
    tuning.run("--arg n=4096 --budget 3", "-O1")
    assert tuning.result["parameters"]["FLAG_LEVEL"] == "O3"
    assert "-O3" in tuning.added_flags

    with (tmp_path / "kernel.c").open("a") as file:
        file.write("int other(void) { return 1; }\n")
    tuning.run("--arg n=4096 --budget 3", "-O1")
    assert "-O3" not in tuning.added_flags
    assert "ask with --space flags" in tuning.run("--arg n=4096 --mode retune", "-O1")


def test_the_winner_keeps_only_the_flags_that_matter(tmp_path):
    tuning = Tuning(tmp_path, "add")
    tuning.write(ADD)
    tuning.write("arrays: {in: {size: n}, out: {size: n}}", "add.yaml")
    tuning.run("--arg n=4096 --space flags --strategy random --budget 6 --objective size", "-O3")
    result = tuning.result
    assert result["code_size"] < result["original_code_size"]
    best = min(result["trials"], key=lambda trial: trial["code_size"])
    assert result["parameters"].items() < best["parameters"].items()


def test_the_key_covers_the_whole_file_that_flags_reach(tmp_path):
    tuning = Tuning(tmp_path, "add")
    tuning.write(ADD + "int other(void) { return 1; }\n")
    tuning.write("arrays: {in: {size: n}, out: {size: n}}", "add.yaml")
    tuning.run("--arg n=4096 --space flags --budget 1")
    tuning.write(ADD + "int other(void) { return 2; }\n")
    output = tuning.run("--arg n=4096 --space flags --mode cached")
    assert "the file or its headers changed" in output


@pytest.mark.long
def test_macros_loops_and_flags_share_one_budget(tmp_path):
    tuning = Tuning(tmp_path, "product")
    tuning.write(PRODUCT)
    spaces = "--space params --space loops --space flags"
    tuning.run(f"--arg n=64 --param IDLE=3000000,0 {spaces} --budget 6 --time-limit 600")
    trials = [set(trial["parameters"]) for trial in tuning.result["trials"]]
    assert len(trials) == 6
    assert trials[:2] == [{"IDLE"}] * 2
    assert all("STRUCTURE" in names for names in trials[2:5])
    assert [any(n.startswith("FLAG_") for n in names) for names in trials] == [False] * 5 + [True]
    assert tuning.result["parameters"]["IDLE"] == 0
    assert "-DIDLE=0" in tuning.added_flags
