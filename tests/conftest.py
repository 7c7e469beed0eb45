"""Makes `support` importable from every test."""

import fnmatch
import gc
import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

sys.path.insert(0, str(Path(__file__).parent))
os.environ["ITERCOMP_CHECK_IR"] = "1"
gc.set_threshold(50_000)  # as the command does


@pytest.fixture(scope="session", autouse=True)
def own_timing_lock(tmp_path_factory):
    """It is in the temporary folder. No test asserts a time, so none need wait for another's."""
    tmp_path_factory.getbasetemp()  # chosen first, so that it outlasts the run
    with TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        patch.setenv("TMPDIR", folder)
        patch.setattr("tempfile.tempdir", folder)
        yield


def pytest_addoption(parser):
    parser.addoption("--update-golden", action="store_true", help="Write tests/golden/ again.")


@pytest.hookimpl(wrapper=True)
def pytest_pycollect_makeitem():
    """`long_except("a", "b-*")` marks each case of a test as long, but for those with these ids."""
    made = yield
    cases = made if isinstance(made, list) else []
    if cases and (mark := cases[0].get_closest_marker("long_except")):
        ids = [case.callspec.id for case in cases]
        quick = [fnmatch.filter(ids, pattern) for pattern in mark.args]
        assert all(quick), f"{cases[0].originalname} has no case for one of {mark.args}"
        for case in cases:
            if not any(case.callspec.id in each for each in quick):
                case.add_marker(pytest.mark.long)
    return made
