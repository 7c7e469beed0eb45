"""The models in the package, and the timings that they were fitted to."""

import json
import re
from itertools import islice
from random import Random

import pytest

from itercomp.search.predict.features.sets import Features
from itercomp.search.predict.model import SHIPPED, Model, model_path
from itercomp.search.predict.records import named, read_records
from itercomp.search.predict.stored import read
from projects import REAL, ROOT, SQUARE_MATMUL, run_itercomp
from support import require


@pytest.fixture(scope="module")
def recorded():
    return {each.kernel: each for each in read_records(ROOT / "kernels/corpus/recorded")}


@pytest.mark.parametrize("kind", ["simulated", "cachegrind", "static"])
def test_each_model_is_of_all_the_recorded_kernels(kind, recorded):
    model = read(model_path(SHIPPED, kind), Model)
    assert model.kernels == list(recorded) and len(recorded) >= 30
    assert len(model.sequences) == 500


@pytest.mark.parametrize("predictor", ["speedup", "tournament"])
def test_a_product_and_a_stencil_are_ranked_unlike_by_their_features_alone(predictor, recorded):
    model = read(model_path(SHIPPED, "simulated"), Model)

    def first_ten(kernel):
        features = Features("simulated", recorded[kernel].features["simulated"])
        ranked = model.suggest(predictor, features, lambda settings: 0, Random(0))
        return {named(model.options, model.sequences).index(e) for e in islice(ranked, 10)}

    assert len(first_ten("matmul") & first_ten("jacobi_2d")) <= 5


@pytest.mark.long
def test_auto_starts_a_search_of_sequences_with_the_models_picks(tmp_path):
    (tmp_path / "matmul.c").write_text(SQUARE_MATMUL)
    (tmp_path / "real.h").write_text(REAL)

    def tried(strategy):
        options = ["--space=sequences", f"--strategy={strategy}", "--budget=2", "--arg=n=64"]
        done = run_itercomp(tmp_path, "tune", "matmul.c", *options, "--json", "--", "-O2")
        assert "ranking with the shipped model" in done.stderr
        return [trial["parameters"] for trial in json.loads(done.stdout)["trials"]]

    assert tried("auto") == tried("tournament")


@pytest.mark.long
def test_the_shipped_model_says_when_it_is_used_with_another_compiler(tmp_path):
    (tmp_path / "matmul.c").write_text(SQUARE_MATMUL)
    (tmp_path / "real.h").write_text(REAL)
    options = ["--strategy=sequence", "--budget=1", "--arg=n=16", f"--cc={require('clang')}"]
    done = run_itercomp(tmp_path, "tune", "matmul.c", *options, "--json", "--", "-O2")
    assert re.search(r"it was trained for gcc .*, not for clang", done.stderr)
