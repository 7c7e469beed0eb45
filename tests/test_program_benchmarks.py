"""The race of whole programs builds each contender and checks its outputs."""

import json
import subprocess
import sys

import pytest

from projects import ROOT
from support import require

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the benchmarks read /proc")

PROJECT = """\
cmake_minimum_required(VERSION 3.25)
project(sample C)
add_executable(app main.c)
find_package(itercomp REQUIRED)
itercomp_tune_program(app RUN "'two words'" "one" OUTPUT_FILES out.txt)
"""
MAIN = """\
#include <stdio.h>
int main(int argc, char **argv) {
    fputs(argv[1], fopen("out.txt", "w"));
    return argc != 2;
}
"""


def benchmark(*words):
    command = [sys.executable, "-m", "benchmarks.programs", "--json", *words]
    return json.loads(subprocess.check_output(command, cwd=ROOT))


@pytest.mark.long
def test_any_project_is_built_tuned_and_raced_in_separate_calls(tmp_path):
    require("gcc")
    (source := tmp_path / "sample").mkdir()
    (source / "CMakeLists.txt").write_text(PROJECT)
    (source / "main.c").write_text(MAIN)
    common = [source, f"--work={tmp_path / 'work'}"]

    assert benchmark(*common, "--step=build") == {}
    assert list((tmp_path / "work/sample/profile-guided").rglob("*.gcda"))
    (tuning,) = benchmark(*common, "--step=tune", "-DITERCOMP_MODE=off")["Tuning"]
    assert tuning["peak MB"] > 0 and tuning["original kept"]
    tables = benchmark(*common, "--step=race", "--rounds=2")
    (speed,) = tables["Speedup over untuned"]
    assert (speed["wrong"], speed["printed"]) == ("", 1.0)
    assert tables["Geometric mean"][0].keys() >= {"native", "profile-guided", "itercomp"}


def test_another_status_line_or_file_is_wrong_and_another_time_is_not(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(ROOT)
    from benchmarks.programs.project import Call
    from benchmarks.programs.race import race

    right = "echo $$; echo sum 7; echo time: 1 s; echo a > out"
    scripts = {
        "untuned": right,
        "faster": right.replace("1 s", "0 s"),
        "line": right.replace("7", "8"),
        "longer": right + "; echo more",
        "file": right.replace("a >", "b >"),
        "status": right + "; exit 1",
    }
    for name, script in scripts.items():
        (tmp_path / name).mkdir()
        (tmp_path / name / "app").write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name / "app").chmod(0o755)
    call = Call("app", "app", [[]], None, ["out"])
    outcome = race(call, {name: tmp_path / name for name in scripts}, rounds=2)
    assert outcome.wrong == ["line", "longer", "file", "status"]


@pytest.mark.long
def test_the_programs_compile_without_warnings():
    require("g++")
    for lists in (ROOT / "benchmarks/programs").glob("*/CMakeLists.txt"):
        folder = lists.parent
        sources = [*folder.rglob("*.c"), *folder.rglob("*.cpp")]
        flags = ["-fsyntax-only", "-Wall", "-Wextra", "-Werror", f"-I{folder / 'include'}"]
        subprocess.run(["gcc", *flags, *sources], check=True)
