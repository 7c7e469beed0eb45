"""A tuned library, as its users meet it: as a subproject, or without itercomp."""

import shutil

import pytest

from projects import APP, ROOT, TUNE, TUNED, UNTUNED
from support import require

LIBRARY = "project(my-dsp C)\nadd_library(dsp %s src/matmul.c)\n" + TUNE
USER = "add_executable(app main.c)\ntarget_link_libraries(app dsp)\n"
FETCH = """include(FetchContent)
FetchContent_Declare(dsp SOURCE_DIR "${CMAKE_CURRENT_SOURCE_DIR}/dsp")
FetchContent_MakeAvailable(dsp)
"""
OPTIONAL = (
    "cmake_minimum_required(VERSION 3.16)\nproject(sample C)\ninclude(cmake/itercomp.cmake)\n"
)


@pytest.mark.parametrize(
    ("kind", "inclusion"),
    [("STATIC", "add_subdirectory(dsp)\n"), ("SHARED", FETCH), ("OBJECT", FETCH)],
    ids=["static", "shared", "object"],
)
@pytest.mark.long_except("static")
def test_a_subproject_is_tuned_and_has_a_mode_of_its_own(project, kind, inclusion):
    project.write("dsp/CMakeLists.txt", LIBRARY % kind)
    shutil.copytree(project.source / "src", project.source / "dsp/src")
    project.lists(inclusion + USER)
    project.configure()
    assert project.answer() == TUNED
    project.configure("-DITERCOMP_MY_DSP_MODE=off", "-DITERCOMP_MODE=locked")
    assert project.answer() == UNTUNED


@pytest.fixture
def optional(project):
    project.run("itercomp", "init", project.source)
    project.write("CMakeLists.txt", OPTIONAL + TUNE + APP)
    return project


@pytest.mark.long
def test_init_uses_the_package_else_the_lock_else_the_original(optional):
    optional.configure()
    assert optional.answer() == TUNED
    optional.build("--target", "itercomp-lock")

    without = "--fresh", "-DCMAKE_DISABLE_FIND_PACKAGE_itercomp=ON"
    optional.write("first/CMakeLists.txt", "project(first C)\ninclude(../cmake/itercomp.cmake)\n")
    after_another = OPTIONAL.replace("include(", "add_subdirectory(first)\ninclude(")
    optional.write("CMakeLists.txt", after_another + TUNE + APP)
    optional.configure(*without)
    assert (optional.answer(), optional.result()["origin"]) == (TUNED, "lock")
    shutil.rmtree(optional.source / "itercomp.lock")
    assert "the original is built" in optional.configure(*without)
    assert optional.answer() == UNTUNED
    assert "must be tuned" in optional.configure("-DITERCOMP_MODE=locked", fails=True)


def test_init_builds_the_original_under_the_oldest_cmake(optional):
    optional.cmake = require("cmake-3.16")
    call = "itercomp_tune(matmul REQUIRED PARAMS SIDE=8..64:8 GAIN=0.5f,2 MASK=1<<4,3)\n"
    optional.write("CMakeLists.txt", OPTIONAL + APP + call)
    optional.configure("-DITERCOMP_SAMPLE_MODE=off")
    assert optional.answer() == UNTUNED
    header = (optional.binary / "itercomp/include/itercomp/matmul.h").read_text()
    assert [line.split()[-1] for line in header.splitlines()[2:]] == ["8", "0.5f", "1<<4"]


def test_init_keeps_an_edited_file_and_the_example_has_the_current_one(optional):
    written = optional.source / "cmake/itercomp.cmake"
    assert written.read_text() == (ROOT / "examples/library/cmake/itercomp.cmake").read_text()
    written.write_text("# mine\n")
    assert "--force" in optional.run("itercomp", "init", optional.source, fails=True)
    assert written.read_text() == "# mine\n"


def test_ctest_holds_the_compiled_copy_to_the_original(project):
    project.lists("enable_testing()\n" + APP + TUNE)
    project.configure("-DITERCOMP_TESTS=ON")
    ctest = "ctest", "--test-dir", project.binary, "--verbose"
    assert "it answers as the original does" in project.run(*ctest)
    (copy,) = (project.binary / "itercomp/src").rglob("matmul.c")
    copy.write_text(copy.read_text().replace("    return 1;", "    c[0] += 1;\n    return 1;"))
    assert "it differs from the original" in project.run(*ctest, fails=True)
    project.configure("-DITERCOMP_MODE=portable")
    assert "Skipped" in project.run(*ctest)
