"""Each release-<n> has what users stored with that release. Every later one must open it whole."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from itercomp.core.outcome import Timed
from itercomp.search.predict.features.sets import Features
from itercomp.search.predict.model import Model, train
from itercomp.search.predict.records import read_records
from itercomp.search.predict.stored import read
from itercomp.store.cache import TuningCache
from projects import run_itercomp


@pytest.fixture(params=sorted(Path(__file__).parent.glob("release-*")), ids=lambda p: p.name)
def stored(request, tmp_path):
    return Path(shutil.copytree(request.param, tmp_path / "stored"))


def test_a_cache_keeps_its_winner_measurements_and_result(stored):
    with closing(sqlite3.connect(stored / "cache.sqlite")) as connection:
        connection.executescript((stored / "cache.sql").read_text())
    with closing(TuningCache(stored, pytest.fail)) as cache:
        (entry,) = cache.entries()
        assert cache.winner(entry.key).variant.rewrite.helpers
        measured = cache.measurements(entry.kernel, entry.key).everything().values()
        assert [isinstance(outcome, Timed) for outcome in measured] == [True, True]
        assert json.loads(cache.results()["columns"])["speedup"] == entry.record.speedup > 1


def test_exported_winners_are_imported(stored):
    assert "imported 1 winner" in run_itercomp(stored, "cache", "import", "winners.json").stdout


def test_a_result_is_reported_and_a_newer_one_refused(stored):
    (result := stored / "itercomp/columns/result.json").parent.mkdir(parents=True)
    shutil.copy(stored / "result.json", result)
    table = run_itercomp(stored, "report", ".", "--format=csv", "--out=-").stdout
    assert table.count("timed") == 2
    result.write_text(json.dumps({"schema_version": 99}))
    assert "upgrade itercomp" in run_itercomp(stored, "report", ".", status=2).stderr


def test_a_model_ranks_and_its_training_data_fits_another(stored):
    records = read_records(stored)
    features = Features("simulated", records[0].features["simulated"])
    for model in (
        read(stored / "simulated.model.json.gz", Model),
        train(records, "simulated", "linear"),
    ):
        for predictor in ("speedup", "tournament"):
            first = next(model.suggest(predictor, features, len, Random(0)))
            assert list(first.values()) in records[0].sequences
        assert next(model.suggest("sequence", features, len, Random(0))).keys() == first.keys()
