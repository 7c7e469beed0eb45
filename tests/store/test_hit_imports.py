"""Every configure step starts the tuner, so a cache hit must not load the slow libraries."""

import json

import pytest

from cached_tuning import COLUMNS, DRIVEN, DRIVER, REWRITTEN, STEP, tune, write
from projects import run_itercomp

FILES = {"columns.c": COLUMNS, "step.c": STEP, "driver.c": DRIVER % ("", "input = 1;")}


@pytest.mark.parametrize("arguments", [REWRITTEN, DRIVEN], ids=["loops", "driver"])
def test_a_cache_hit_imports_no_slow_library(tmp_path, arguments):
    write(tmp_path, FILES)
    assert tune(tmp_path, *arguments).origin == "tuned"
    words = "tune", *arguments, "--json", "--", "-O2"
    done = run_itercomp(tmp_path, *words, python=("-X", "importtime"))
    assert json.loads(done.stdout)["origin"] == "cache"
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "click" in imported
    assert not imported & {"islpy", "networkx", "numpy", "distributed"}
