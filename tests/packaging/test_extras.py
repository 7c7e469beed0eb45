"""Tuning needs no extra, and what does need one names it in one line."""

import json
import re
import tomllib

import pytest

from projects import MATMUL, REAL, ROOT, run_itercomp

OPTIONAL = ("distributed", "lightgbm", "matplotlib", "scipy")
TUNE = "tune", "matmul.c", "--arg=n=64", "--budget=2"


def run_lean(folder, *words, status=0):
    (folder / "matmul.c").write_text(MATMUL)
    (folder / "real.h").write_text(REAL)
    done = run_itercomp(folder, *words, status=status, without=OPTIONAL)
    return done.stdout + done.stderr


def result(folder):
    return json.loads((folder / "build/itercomp/matmul/result.json").read_text())


def test_a_plain_install_asks_for_none_of_the_large_packages():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    names = {re.match(r"[\w-]+", each)[0] for each in project["dependencies"]}
    assert "numpy" in names and names.isdisjoint(OPTIONAL)


@pytest.mark.long
def test_tuning_and_exports_need_no_extra_but_the_page_does(tmp_path):
    assert "itercomp[" not in run_lean(tmp_path, *TUNE)
    assert result(tmp_path)["origin"] == "tuned"
    assert "timed" in run_lean(tmp_path, "report", "build", "--format=csv", "--out=-")
    (line,) = run_lean(tmp_path, "report", "build", status=2).splitlines()
    assert "pip install 'itercomp[report]'" in line


@pytest.mark.parametrize("words", ["train matmul.c", "study predictors"])
def test_learning_stops_before_it_times_anything(tmp_path, words):
    (line,) = run_lean(tmp_path, *words.split(), status=2).splitlines()
    assert "pip install 'itercomp[learn]'" in line


@pytest.mark.long
def test_a_learned_strategy_builds_the_original_and_is_tried_again(tmp_path):
    for _ in range(2):
        assert "itercomp[learn]" in run_lean(tmp_path, *TUNE, "--strategy=sequence")
        found = result(tmp_path)
        assert (found["origin"], found["reason_code"]) == ("untuned", "missing-extra")


@pytest.mark.long
def test_auto_ranks_sequences_by_the_cost_model(tmp_path):
    assert "cost model alone" in run_lean(tmp_path, *TUNE, "--space=sequences")
    first, second = (trial["predicted"] for trial in result(tmp_path)["trials"])
    assert 0 < first <= second * 1.001  # costs are ranked to four digits
