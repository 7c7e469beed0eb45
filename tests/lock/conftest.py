import shutil

import pytest

from lock_rig import bare_checkout, checkout, write_lock
from projects import cmake_project


@pytest.fixture(scope="session")
def first_locking(tmp_path_factory):
    project = cmake_project(tmp_path_factory.mktemp("locked"))
    project.configure()
    project.build()
    write_lock(project)
    return project


@pytest.fixture
def locked(first_locking, tmp_path):
    """A fresh checkout with itercomp. Its cache has the winner too."""
    project = checkout(first_locking, tmp_path)
    # A copy, since a test that searches on would change the winner for the others.
    cache = shutil.copytree(project.environment["ITERCOMP_CACHE_DIR"], tmp_path / "copied cache")
    project.environment = {**project.environment, "ITERCOMP_CACHE_DIR": str(cache)}
    return project


@pytest.fixture
def bare(first_locking, tmp_path):
    return bare_checkout(first_locking, tmp_path)


@pytest.fixture(params=["locked", "bare"])
def either(request):
    """In the mode locked, with itercomp and without."""
    project = request.getfixturevalue(request.param)
    project.environment = {**project.environment, "ITERCOMP_MODE": "locked"}
    return project
