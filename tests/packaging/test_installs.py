"""itercomp, installed outside the checkout, tunes a project somewhere else.

Each environment borrows the dependencies of the one that runs the tests, so nothing is downloaded.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path

import pytest

from projects import (
    APP,
    ROOT,
    SQUARE_CHECKSUM,
    SQUARE_MATMUL,
    TUNE,
    TUNED,
    Project,
    clean_environment,
)
from support import require

pytestmark = pytest.mark.long

PIP_OPTIONS = ("--quiet", "--no-deps", "--no-index", "--no-build-isolation")
TOOLS = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"


def call(*command, cwd=None):
    subprocess.run(command, cwd=cwd, env=clean_environment(PATH=TOOLS), check=True)


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    copy = tmp_path_factory.mktemp("checkout")
    built = shutil.ignore_patterns("__pycache__", "*.so")
    for name in ("tune", "cmake_modules", "kernels"):
        shutil.copytree(ROOT / name, copy / name, ignore=built)
    for file in ROOT.iterdir():
        if file.is_file() and not file.name.startswith("."):
            shutil.copy(file, copy)
    return copy


@pytest.fixture(scope="module")
def wheel(checkout, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    call(sys.executable, "-m", "pip", "wheel", *PIP_OPTIONS, "--wheel-dir", folder, checkout)
    (built,) = folder.glob("*.whl")
    return built


@pytest.fixture(scope="module")
def cache(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


@pytest.fixture
def install(tmp_path, cache):
    """Gives the new environment's bin folder, and a project whose PATH has no itercomp."""

    def install(*what):
        prefix = tmp_path / "new environment"
        venv.create(prefix, symlinks=True)
        site = Path(sysconfig.get_path("purelib", vars={"base": prefix}))
        (site / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
        call(prefix / "bin/python", "-m", "pip", "install", *PIP_OPTIONS, "-I", *what)

        import ninja

        import cmake

        tools = tmp_path / "tools"
        tools.mkdir()
        (tools / "cmake").symlink_to(Path(cmake.CMAKE_BIN_DIR, "cmake"))
        (tools / "ninja").symlink_to(Path(ninja.BIN_DIR, "ninja"))
        path = f"{tools}{os.pathsep}{os.defpath}"
        environment = clean_environment(PATH=path, ITERCOMP_CACHE_DIR=cache)
        return prefix / "bin", Project(tmp_path, environment)

    return install


def configure_by_cmake_dir(programs, project):
    folder = project.run(programs / "itercomp", "--cmake-dir").strip()
    assert Path(folder).is_relative_to(programs.parent)
    project.configure(f"-Ditercomp_DIR={folder}")


def test_the_wheel_holds_every_file_of_the_package(checkout, wheel):
    files = (path for path in (checkout / "tune").rglob("*") if path.is_file())
    expected = {str(path.relative_to(checkout / "tune")) for path in files}
    shipped = set(zipfile.ZipFile(wheel).namelist())
    assert {name for name in expected - shipped if not name.endswith(".pyc")} == set()


def test_a_wheel_is_found_through_path_and_has_a_version(install, wheel):
    programs, project = install(wheel)
    project.environment["PATH"] += f"{os.pathsep}{programs}"
    project.lists("find_package(itercomp 0.1 REQUIRED)\n" + APP + TUNE)
    project.configure()
    assert project.answer() == TUNED
    project.lists("find_package(itercomp 99 REQUIRED)\n")
    project.configure(fails=True)


def test_a_fresh_install_ranks_with_the_model_that_it_brings(install, wheel):
    programs, project = install(wheel)
    project.environment["PATH"] += f"{os.pathsep}{programs}"
    project.write("src/matmul.c", SQUARE_MATMUL)
    project.lists(APP + "itercomp_tune(matmul ARGS n=96 STRATEGY tournament BUDGET 10)\n")
    assert "ranking with the shipped model" in project.configure()
    assert (project.result()["strategy"], len(project.result()["trials"])) == ("tournament", 10)
    assert project.answer() == f"1 {SQUARE_CHECKSUM}"


def test_a_git_url_is_found_through_cmake_dir(install, checkout):
    git = require("git"), "-c", "user.name=test", "-c", "user.email=test@example.com"
    call(*git, "init", "--quiet", cwd=checkout)
    call(*git, "add", ".", cwd=checkout)
    call(*git, "commit", "--quiet", "--no-gpg-sign", "--message", "All", cwd=checkout)
    programs, project = install(f"git+{checkout.as_uri()}")
    configure_by_cmake_dir(programs, project)
    assert project.answer() == TUNED


def test_an_editable_install_is_found_through_cmake_dir(install, checkout):
    programs, project = install("--editable", checkout)
    configure_by_cmake_dir(programs, project)
    assert project.answer() == TUNED


def test_a_scikit_build_core_build_finds_it_without_path(install, wheel):
    programs, project = install(wheel)
    project.lists(APP + TUNE + "install(TARGETS app DESTINATION ${SKBUILD_SCRIPTS_DIR})\n")
    project.write(
        "pyproject.toml",
        """
        build-system = {requires = [], build-backend = "scikit_build_core.build"}
        project = {name = "sample", version = "1"}
        """,
    )
    project.run(programs / "python", "-m", "pip", "install", *PIP_OPTIONS, project.source)
    assert project.run(programs / "app").strip() == TUNED


def copy_example(name, project):
    shutil.rmtree(project.source)
    shutil.copytree(ROOT / "examples" / name, project.source)
    lists = project.source / "CMakeLists.txt"
    lists.write_text(lists.read_text().replace("ISA host)", "ISA host BUDGET 2)"))


def test_pip_tunes_the_python_example_once(install, wheel):
    programs, project = install(wheel)
    copy_example("python", project)
    settings = project.source / "pyproject.toml"
    settings.write_text(
        settings.read_text().replace('"itercomp"', f'"itercomp @ {wheel.as_uri()}"')
    )
    # An isolated build downloads our dependencies, which only CI is sure to be able to.
    options = ("--quiet",) if os.environ.get("CI") else PIP_OPTIONS
    for origin, own in (("tuned", options), ("cache", PIP_OPTIONS)):
        project.run(programs / "python", "-m", "pip", "install", *own, "-I", project.source)
        shown = project.run(programs / "itercomp", "cache", "show", "slide", "--json")
        assert json.loads(shown)["origin"] == origin
    use = (
        "from array import array; from correlate import *;"
        "out = array('f', correlate(array('f', range(300)), array('f', [1] * 40)));"
        "print(TUNED, list(out) == [780 + 40 * i for i in range(261)])"
    )
    assert project.run(programs / "python", "-c", use).strip() == "1 True"


def test_the_installed_library_example_needs_neither_itercomp_nor_its_build(install, wheel):
    programs, project = install(wheel)
    copy_example("library", project)
    prefix = project.root / "prefix"
    configure_by_cmake_dir(programs, project)
    assert project.result("squared_distances")["speedup"] > 1
    shutil.rmtree(project.binary)
    configure_by_cmake_dir(programs, project)
    assert project.result("squared_distances")["executions"] == 0
    project.build()
    project.run("cmake", "--install", project.binary, "--prefix", prefix)
    for path in prefix.rglob("*.cmake"):
        assert not re.search("itercomp|my build|my project", path.read_text())
    for folder in (project.source, project.binary, programs.parent):
        shutil.rmtree(folder)

    project.write(
        "CMakeLists.txt",
        "cmake_minimum_required(VERSION 3.16)\nproject(user C)\nfind_package(pairwise REQUIRED)\n"
        "add_executable(app main.c)\ntarget_link_libraries(app pairwise::pairwise)\n",
    )
    project.write(
        "main.c",
        "#include <pairwise.h>\n#include <stdio.h>\nfloat points[99][50], out[99][99];\n"
        "int main(void) { points[7][3] = 3, points[98][49] = 4;\n"
        'squared_distances(99, 50, *points, *out); printf("%g", out[7][98]); }\n',
    )
    project.configure(f"-DCMAKE_PREFIX_PATH={prefix}")
    assert project.answer() == "25"
