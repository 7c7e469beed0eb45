"""A header that changes during the build takes a winner's macros back from every file."""

import shutil

import pytest

from lock_rig import bare_checkout, write_lock
from projects import cmake_project

LISTS = """\
add_custom_command(OUTPUT made.h DEPENDS made.txt VERBATIM
  COMMAND "${CMAKE_COMMAND}" -E copy "${PROJECT_SOURCE_DIR}/made.txt" made.h)
add_library(level level.c made.h)
target_include_directories(level PRIVATE "${PROJECT_BINARY_DIR}")
add_executable(app main.c)
target_link_libraries(app level)
itercomp_tune(level PARAMS WIDE=1,0 BUDGET 2)
"""
# Without WIDE it is much faster, and right only up to 255.
KERNEL = """\
#include "made.h"
#ifndef WIDE
#define WIDE 1
#endif
int level(void)
{
    for (volatile int spin = 0; spin < 9000 * WIDE; spin++) {}
    return WIDE ? LEVEL : LEVEL & 255;
}
"""
MAIN = """\
#include <itercomp/level.h>
#include <stdio.h>
int level(void);
int main(void) { printf("%d %d\\n", level(), ITERCOMP_LEVEL_WIDE); }
"""


def tuned_project(root, generator, *options):
    project = cmake_project(root)
    project.generator = generator
    project.lists(LISTS)
    project.write("level.c", KERNEL)
    project.write("main.c", MAIN)
    project.write("made.txt", "#define LEVEL 200\n")
    project.configure(*options)
    project.build()
    project.configure()
    assert project.answer() == "200 0"
    return project


@pytest.mark.parametrize(
    ("generator", "unity"),
    [("Unix Makefiles", "OFF"), pytest.param("Ninja", "ON", marks=pytest.mark.long)],
)
def test_the_kernel_and_its_readers_fall_back_together(tmp_path, generator, unity):
    project = tuned_project(tmp_path, generator, f"-DCMAKE_UNITY_BUILD={unity}")
    project.configure("-DITERCOMP_MODE=cached")
    project.write("made.txt", "#define LEVEL 300\n")
    assert project.answer() == "300 1"
    project.write("made.txt", "#define LEVEL 200\n")
    project.build()
    assert project.answer() == "200 0"


@pytest.mark.long
def test_a_locked_value_is_not_built_for_another_header(tmp_path):
    project = tuned_project(tmp_path, "Unix Makefiles")
    write_lock(project)
    bare = bare_checkout(project, tmp_path / "ci")
    shutil.copytree(project.binary, bare.binary, ignore=lambda _, names: set(names) - {"made.h"})
    bare.configure("-DITERCOMP_MODE=portable", "-DITERCOMP_PROBE=OFF")
    assert bare.answer() == "200 0"
    bare.write("made.txt", "#define LEVEL 300\n")
    assert "build again" in bare.build(fails=True)
    assert bare.answer() == "300 1"
