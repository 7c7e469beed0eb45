import pytest

from make_rig import CALL, MAKEFILE
from projects import cmake_project


@pytest.fixture(scope="session")
def make_cache(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


@pytest.fixture
def project(tmp_path, make_cache):
    project = cmake_project(tmp_path)
    project.environment["ITERCOMP_CACHE_DIR"] = str(make_cache)
    project.write("Makefile", MAKEFILE % CALL)
    return project
