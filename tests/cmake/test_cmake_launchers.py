"""The project's own launchers run, and do not keep a winner from being compiled."""

import pytest

from projects import APP, TUNE, TUNED, cmake_project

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
def test_a_winner_is_compiled_through_it(project, name):
    project.binary = project.root / name
    project.lists(f"{LAUNCHERS[name]}\n{APP}{TUNE}")
    project.configure()
    assert project.answer() == TUNED and project.rewritten()
