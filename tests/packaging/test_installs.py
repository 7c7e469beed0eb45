"""itercomp, installed outside the checkout, tunes a project somewhere else.

Each environment borrows the dependencies of the one that runs the tests, so nothing is downloaded.
"""

import os
import shutil
import subprocess
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path

import pytest

from projects import APP, ROOT, TUNE, TUNED, Project, clean_environment
from support import require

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
