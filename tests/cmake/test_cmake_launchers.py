"""Whatever stands in a compile command, the launcher passes it on and compiles the winner."""

import subprocess

import pytest

from projects import APP, ROOT, TUNE, TUNED, cmake_project
from support import require

LAUNCHERS = {
    "cmake-env": 'set(CMAKE_C_COMPILER_LAUNCHER "${CMAKE_COMMAND}" -E env NAME=value)',
    "assignment": 'set_property(GLOBAL PROPERTY RULE_LAUNCH_COMPILE "NAME=value")',
    "export": 'set_property(GLOBAL PROPERTY RULE_LAUNCH_COMPILE "export NAME=value && env")',
    "ctest": "set(CTEST_USE_LAUNCHERS ON)\ninclude(CTestUseLaunchers)",
    "linter": "set_property(GLOBAL PROPERTY RULE_LAUNCH_COMPILE env)\nset(CMAKE_C_CPPLINT true)",
}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """One for all, so that the kernel is tuned once."""
    return cmake_project(tmp_path_factory.mktemp("launchers"))


@pytest.mark.parametrize("name", LAUNCHERS)
@pytest.mark.long_except("cmake-env")
def test_a_winner_is_compiled_through_it(project, name):
    project.binary = project.root / name
    project.lists(f"{LAUNCHERS[name]}\n{APP}{TUNE}")
    project.configure()
    assert project.answer() == TUNED and project.rewritten()


def test_the_oldest_cmake_takes_no_word_of_the_command_for_itself(tmp_path):
    folder, words = (
        ROOT / "cmake_modules" / "launcher",
        ["-L", "lib", "-N", "-i", "-P", "-c", "a.c"],
    )
    (tmp_path / "a.c.d").mkdir()
    launcher = folder / "launch.sh", require("/usr/bin/cmake"), folder / "Compile.cmake", tmp_path
    printed = subprocess.check_output(["sh", *launcher, "printf", "%s,", *words], text=True)
    assert printed.split(",")[:-1] == words
