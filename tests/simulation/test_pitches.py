import json
import subprocess
import sys

import pytest
from simulated import MATMUL, as_written, job_of, write

from itercomp.compiler.model.simulation.pitches import Pitch, find_conflict
from itercomp.core.machine import Cache
from projects import warm_environment
from support import require

L1 = Cache(32768, 8, 64)


def conflict(folder, body, n):
    ((nest, _),) = as_written(job_of(folder, body, n))
    return find_conflict(nest, L1)


def test_only_the_array_that_is_read_down_its_columns_is_blamed(tmp_path):
    found = conflict(tmp_path, MATMUL, 256)
    assert found.pitches == (Pitch("b", 256, 264),)
    assert found.miss_rate == pytest.approx(0.25, abs=0.02)
    assert found.cured_miss_rate < 0.05


@pytest.mark.parametrize("n", [300, 2048], ids=["rows spread well", "a column is too long anyway"])
def test_nothing_is_said_where_padding_would_not_help(tmp_path, n):
    assert conflict(tmp_path, MATMUL, n) is None


def test_explain_names_the_cure_for_the_cache_in_the_spec(tmp_path):
    spec = tmp_path / "kernel.yaml"
    spec.write_text("args: {n: 128}\ncache: {size: 16384, ways: 4, line: 32}\n")
    command = [sys.executable, "-m", "itercomp", "explain", write(tmp_path, MATMUL)]
    command += ["--function=kernel", f"--spec={spec}", f"--cc={require('gcc')}"]

    def explain(*options):
        return subprocess.check_output([*command, *options], env=warm_environment(), text=True)

    assert "the rows of b are 128 elements apart; a pitch of 132 would cure that" in explain()
    found = json.loads(explain("--json"))["nests"][0]["conflict"]
    assert found["pitches"] == [{"array": "b", "pitch": 128, "cure": 132}]
    assert found["sizes"] == {"n": 128}
