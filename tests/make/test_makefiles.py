"""The same sample project, built by Make."""

import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from make_rig import CALL, MAKEFILE, answer, make, result
from projects import APP, MATMUL, TUNED, UNTUNED, cmake_project
from support import require


@pytest.mark.long
def test_only_what_changed_is_done_again(project):
    assert "itercomp:" not in make(project, "clean")
    assert answer(project) == TUNED
    make(project, "--question")
    assert "'app' is up to date" in make(project)
    assert "itercomp:" not in make(project, "clean")
    assert "from the cache" in make(project)

    project.write("src/real.h", (project.source / "src/real.h").read_text() + "/* more */\n")
    assert "matmul.args" in make(project)
    (project.source / "src/matmul.yaml").write_text("# nothing yet\n")
    printed = make(project)
    assert "from the cache" in printed
    assert "matmul.args" not in printed
    make(project, "--question")
    assert answer(project, "ITERCOMP_MODE=off") == UNTUNED
    assert answer(project, "CFLAGS=-O0") == UNTUNED
    assert result(project)["reason_code"] == "not-optimised"


def test_an_edited_spec_is_seen_however_the_build_folder_is_spelt(project):
    words = "ITERCOMP_BUILD_DIR=./build/", "ITERCOMP_MODE=cached"
    make(project, *words)
    project.write("src/matmul.yaml", "sise: 3\n")
    assert "unknown key" in make(project, *words)


@pytest.mark.long
def test_the_flags_of_a_target_that_waits_for_the_tuning_do_not_reach_it(project):
    waiting = "main.o: CFLAGS += -O0\nmain.o: | $(ITERCOMP_STAMP)\n"
    project.write("Makefile", MAKEFILE % f"MAKEFLAGS += --no-print-directory\n{CALL}" + waiting)
    assert answer(project, "CPPFLAGS=-DMINE") == TUNED
    assert "matmul.args" in project.run("make", "-C", project.source, "CPPFLAGS=-DOTHER")


def test_a_makefile_may_have_its_own_recipe_prefix(project):
    project.write("Makefile", ".RECIPEPREFIX = >\n" + (MAKEFILE % CALL).replace("\t", ">"))
    assert answer(project) == TUNED


# Both note when they begin and end: each compile, and each program that the tuner links.
LOGGING_CC = """\
#!/bin/sh
case "$*" in *--gc-sections*) set -- "$@" {marks};; esac
echo "+compile {name}" >>{log}
gcc "$@"
status=$?
echo "-compile {name}" >>{log}
exit $status
"""
MARKS = """\
#include <stdio.h>
static void note(int sign)
{{
    FILE *log = fopen("{log}", "a");
    fprintf(log, "%crun {name}\\n", sign);
    fclose(log);
}}
__attribute__((constructor)) static void begin(void) {{ note('+'); }}
__attribute__((destructor)) static void end(void) {{ note('-'); }}
"""


@pytest.mark.long
def test_nothing_of_ours_runs_beside_a_measurement_under_two_parallel_makes(tmp_path):
    log = tmp_path / "log"

    def build(name):
        project, marks = cmake_project(tmp_path / name), tmp_path / f"{name}.o"
        project.environment["ITERCOMP_CACHE_DIR"] = str(tmp_path / "cache")
        project.write("marks.c", MARKS.format(log=log, name=name))
        project.run("gcc", "-c", project.source / "marks.c", "-o", marks)
        project.write("cc", LOGGING_CC.format(log=log, name=name, marks=marks))
        (project.source / "cc").chmod(0o755)
        project.write("src/other.c", MATMUL.replace("matmul", "other"))
        calls = CALL + "\n" + CALL.replace("matmul", "other")
        project.write("Makefile", MAKEFILE % calls.replace("n=96", f"n={name}"))
        make(project, "CC=./cc")

    with ThreadPoolExecutor() as pool:
        list(pool.map(build, ("64", "72")))
    active, runs = [], set()
    for line in log.read_text().splitlines():
        (active.append if line[0] == "+" else active.remove)(line[1:])
        for run in (each for each in active if each.startswith("run")):
            runs.add(run)
            assert run.replace("run", "compile") not in active
            assert sum(each.startswith("run") for each in active) == 1
    assert runs == {"run 64", "run 72"}


@pytest.mark.long
def test_the_mode_cached_tunes_on_demand(project, tmp_path):
    cached = "ITERCOMP_MODE=cached", f"ITERCOMP_CACHE_DIR={tmp_path / 'own'}"
    assert answer(project, *cached) == UNTUNED
    make(project, "itercomp-tune", *cached)
    assert answer(project, *cached) == TUNED


def test_an_edited_fortran_include_rebuilds(project):
    require("gfortran")
    code = "subroutine f(x)\ninclude 'gain.inc'\nreal x\nx = gain * x\nend\n"
    project.write("src/f.f90", code)
    project.write("src/gain.inc", "real, parameter :: gain = 2\n")
    project.write("Makefile", MAKEFILE % "$(eval $(call itercomp_tune,f,src/f.f90))")
    words = "build/itercomp/obj/src/f.o", "FC=gfortran", "FFLAGS=-O2", "ITERCOMP_MODE=cached"
    make(project, *words)
    project.write("src/gain.inc", "real, parameter :: gain = 3\n")
    assert "f.args" in make(project, *words)


def test_its_lock_serves_make_and_cmake_alike(project):
    make(project, "itercomp-lock")
    shutil.rmtree(project.source / "build")
    assert answer(project, "ITERCOMP_MODE=locked") == TUNED
    assert result(project)["origin"] == "lock"
    project.lists(APP + "itercomp_tune(matmul ARGS n=96)\n")
    project.configure("-DITERCOMP_MODE=locked")
    assert project.answer() == TUNED

    project.write("src/real.h", "typedef float real;\n")
    assert "make itercomp-lock" in make(project, "ITERCOMP_MODE=locked", fails=True)


def test_two_kernels_share_an_object_and_options_may_hold_commas(project):
    scale = "void scale(int n, float *x) { for (int i = 0; i < n; i++) x[i] *= GAIN; }\n"
    project.write("src/matmul.c", (project.source / "src/matmul.c").read_text() + scale)
    second = "$(eval $(call itercomp_tune,scale,src/matmul.c,--param GAIN=3,5,7 --arg n=9))"
    project.write("Makefile", MAKEFILE % f"{CALL}\n{second}")
    assert answer(project, "ITERCOMP_MODE=cached") in (TUNED, UNTUNED)
    header = (project.source / "build/itercomp/include/itercomp/scale.h").read_text()
    assert "#define ITERCOMP_SCALE_GAIN 3\n" in header


@pytest.mark.parametrize(
    ("options", "said"),
    [("--budgte 2", "--budget"), ("--cc clang", "use CC"), ("--arg q=1", "'q'")],
)
def test_a_mistake_in_the_options_stops_make(project, options, said):
    project.write("Makefile", MAKEFILE % CALL.replace("--arg n=96 --budget 1", options))
    assert said in make(project, fails=True)
