import os
import shlex
import shutil
import sys

import pytest

from projects import ROOT, TOOLS, Project, warm_environment


@pytest.fixture(scope="session")
def environment(tmp_path_factory):
    """A prefix with the checkout's own CMake files, of which an install holds only a copy."""
    prefix = tmp_path_factory.mktemp("a prefix")
    shutil.copytree(ROOT / "cmake_modules", prefix / "share/cmake/itercomp")
    program = prefix / "bin/itercomp"
    program.parent.mkdir()
    program.write_text(f'#!/bin/sh\nexec {shlex.quote(sys.executable)} -m itercomp "$@"\n')
    program.chmod(0o755)
    path = os.pathsep.join([str(program.parent), TOOLS])
    return warm_environment(PATH=path, ITERCOMP_CACHE_DIR=prefix / "cache")


@pytest.fixture(scope="session")
def first_tuning(tmp_path_factory, environment):
    """The sample project and its output. Most other tests then hit the cache, and so are quick."""
    project = Project(tmp_path_factory.mktemp("first"), environment)
    project.binary.mkdir()  # so that this one is configured from nothing, as a user's is
    return project, project.configure()


@pytest.fixture
def project(tmp_path, environment, first_tuning):
    return Project(tmp_path, environment)
