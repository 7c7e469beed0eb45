"""The benchmarks run and check their outputs. How fast anything is goes unasserted."""

import json
import os
import subprocess
import sys

import pytest

from projects import ROOT
from support import require

if not os.environ.get("CI"):
    pytest.importorskip("numpy", reason="needs the benchmark extra")
    pytest.importorskip("scipy_openblas32", reason="needs the benchmark extra")
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the benchmarks read /proc")


@pytest.mark.long
def test_the_headline_command_reports_checked_speed_and_tuning_cost():
    require("gcc")
    options = ["--part=matmul", "--size=96", "--time-limit=3", "--race-seconds=0", "--json"]
    command = [sys.executable, "-m", "benchmarks.headline", *options]
    tables = json.loads(subprocess.check_output(command, cwd=ROOT))
    (speed,), (tuning,) = tables["Speed"], tables["Tuning"]
    assert speed["wrong"] == ""
    assert speed["% of OpenBLAS"] is not None
    assert tuning["peak MB"] > 0


def test_a_contender_that_skips_a_row_is_reported(tmp_path, monkeypatch):
    require("gcc")
    monkeypatch.syspath_prepend(ROOT)
    from benchmarks.contenders import compiled
    from benchmarks.kernels import load
    from benchmarks.race import race

    kernel, faulty = load("matmul", n=16), tmp_path / "faulty.c"
    faulty.write_text(kernel.source.read_text().replace("i = 0", "i = 1"))
    sources = {"original": kernel.source, "same": kernel.source, "faulty": faulty}
    built = {name: compiled(path, "gcc", tmp_path / f"{name}.so") for name, path in sources.items()}
    assert race(kernel, built, 0).wrong == ["faulty"]
