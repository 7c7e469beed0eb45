"""Each project in examples/ is configured, built and run, tuned and untuned."""

import shutil

import pytest

from projects import ROOT, cmake_project
from support import require

pytestmark = pytest.mark.long


@pytest.fixture
def example(tmp_path):
    def copied(name: str, budget: int):
        project = cmake_project(tmp_path)
        shutil.rmtree(project.source)
        shutil.copytree(ROOT / "examples" / name, project.source)
        # A short search keeps the test quick.
        lists = project.source / "CMakeLists.txt"
        lines = lists.read_text().splitlines()
        calls = (
            f"{x[:-1]} BUDGET {budget})" if x.startswith("itercomp_tune") else x for x in lines
        )
        lists.write_text("\n".join(calls) + "\n")
        return project

    return copied


def assert_all_timed(project, kernel):
    """Whether one is rejected as slower on other calls depends on the machine."""
    trials = project.result(kernel)["trials"]
    assert trials
    assert all(t["outcome"] == "timed" or "times as long as" in t["detail"] for t in trials)


def tried(project, kernel):
    """The parameters of any trial: who wins depends on the machine."""
    return {name for trial in project.result(kernel)["trials"] for name in trial["parameters"]}


def assert_answers_as_untuned(project, program):
    tuned = project.answer(program)
    project.configure("-DITERCOMP_MODE=off")
    assert float(tuned) == float(project.answer(program)) > 0


def test_macros(example):
    project = example("macros", budget=6)
    project.configure()
    assert_all_timed(project, "crc32")
    method = project.result("crc32")["parameters"].get("METHOD", "bitwise")
    assert project.answer("checksum") == f"cbf43926, by {method}"

    project.configure("-DITERCOMP_MODE=off")
    assert project.answer("checksum") == "cbf43926, by bitwise"


def test_driver(example):
    project = example("driver", budget=2)
    project.configure()
    assert len(project.result("apply")["workloads"]) == 2
    assert_all_timed(project, "apply")
    assert "STRUCTURE" in tried(project, "apply")
    assert_answers_as_untuned(project, "network")


def test_cpp(example):
    require("g++")
    project = example("cpp", budget=2)
    project.configure()
    assert_all_timed(project, "rotated")
    assert_all_timed(project, "blur_columns")
    assert "STRUCTURE" in tried(project, "blur_columns")
    assert_answers_as_untuned(project, "pictures")


def test_fortran(example):
    require("gfortran")
    project = example("fortran", budget=4)
    project.configure()
    assert_all_timed(project, "mxm")
    names = tried(project, "mxm")
    assert {"TILE", "UNROLL"} <= names and any(name.startswith("FLAG_") for name in names)
    assert_answers_as_untuned(project, "multiply")
    assert not list(project.source.glob("*.mod"))
