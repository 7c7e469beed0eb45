import pytest

from lock_rig import bare_checkout, write_lock
from projects import REAL, TUNED, UNTUNED, cmake_project

GENERATOR = """\
#include <stdio.h>
int main(int count, char **paths)
{
    FILE *from = fopen(paths[1], "r"), *to = fopen(paths[count - 1], "w");
    for (int c; (c = getc(from)) != EOF;)
        putc(c, to);
    return fclose(to);
}
"""
TARGETS = """\
add_executable(generator generator.c)
add_custom_command(OUTPUT made.h DEPENDS real.txt VERBATIM
  COMMAND generator "${PROJECT_SOURCE_DIR}/real.txt" made.h)
add_custom_target(headers DEPENDS made.h)
add_executable(app main.c src/matmul.c)
target_include_directories(app PRIVATE "${PROJECT_BINARY_DIR}")
"""


@pytest.fixture
def project(locked, tmp_path):
    project = cmake_project(tmp_path / "generated")
    project.environment = locked.environment
    project.write("generator.c", GENERATOR)
    project.write("real.txt", REAL)
    project.write("src/real.h", '#include "made.h"\n')
    project.lists(TARGETS + "itercomp_tune(matmul ARGS n=96 BUDGET 1 DEPENDS headers)\n")
    return project


@pytest.mark.long
def test_a_generated_header_is_built_first_tuned_with_and_locked(project, tmp_path):
    project.configure()
    assert project.answer() == TUNED
    write_lock(project)
    for generator in ("Ninja", "Unix Makefiles"):
        bare = bare_checkout(project, tmp_path / generator.split()[0])
        bare.generator = generator
        bare.configure()
        assert bare.answer() == TUNED
        bare.write("real.txt", "typedef float real;\n")
        assert "made.h changed" in bare.build(fails=True)


@pytest.mark.long
def test_an_edit_to_the_generator_s_input_is_followed(project):
    project.lists(TARGETS + "itercomp_tune(matmul ARGS n=96 BUDGET 1)\n")
    project.write("src/matmul.yaml", "depends: [headers]\n")
    project.configure("-DITERCOMP_MODE=cached")
    assert project.answer() == TUNED
    project.write("real.txt", "typedef long real;\n")
    assert project.answer() == UNTUNED


@pytest.mark.long
def test_the_order_holds_in_the_mode_off(project):
    project.configure("--fresh", "-DITERCOMP_MODE=off")
    assert not (project.binary / "CMakeFiles/itercomp/probe/CMakeCache.txt").exists()
    assert project.answer() == UNTUNED


def test_without_depends_the_header_is_named(project):
    project.lists(TARGETS + "itercomp_tune(matmul)\n")
    output = project.configure()
    assert "the header 'made.h' is missing" in output and "with DEPENDS" in output


def test_a_mistyped_target_is_an_error(project):
    project.lists(TARGETS + "itercomp_tune(matmul DEPENDS header)\n")
    assert "did you mean 'headers'?" in project.configure(fails=True)
