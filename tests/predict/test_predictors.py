import gzip
from dataclasses import replace
from functools import cache
from itertools import islice
from random import Random

import pytest
from made_up_records import SEQUENCES, records, speedup

from itercomp.core.errors import UserError
from itercomp.core.sequence import OPTIONS, PREDICTORS, Option, thermometer
from itercomp.search.predict.features.sets import Features
from itercomp.search.predict.model import Model, train
from itercomp.search.predict.stored import packed, read
from itercomp.studies.predictor_report import render, summarise_predictions
from itercomp.studies.predictors import FIXED, RANDOM, cross_validate
from tuning_rig import Rig


@cache
def model(learner):
    return train(records(), "simulated", learner)


def first(model, predictor, reuse, count=None, cost=lambda settings: 0):
    features = Features("simulated", {"reuse": reuse, "other": 1})
    return list(
        islice(model.suggest(predictor, features, cost, Random(0)), count or len(SEQUENCES))
    )


def test_the_encoding_is_the_papers_thermometer():
    prefetch = Option("PREFETCH", (0, 1, 2, 3), (1, 1, 1, 1))
    codes = [thermometer({"PREFETCH": value}, [prefetch]) for value in range(4)]
    assert codes == [[0, 0, 0], [1, 0, 0], [1, 1, 0], [1, 1, 1]]
    assert len({option.name for option in OPTIONS}) >= 45


@pytest.mark.parametrize("predictor", PREDICTORS)
@pytest.mark.parametrize("reuse", [0.1, 0.9])
def test_unlike_kernels_each_get_what_suits_them(predictor, reuse):
    (best,) = first(model("trees"), predictor, reuse, 1)
    assert speedup(reuse, best) >= 6


@pytest.mark.parametrize("predictor", ["speedup", "tournament"])
def test_a_ranking_has_each_sequence_once_and_a_linear_one_ignores_the_kernel(predictor):
    ranked = first(model("linear"), predictor, 0.1)
    assert sorted(map(str, ranked)) == sorted(map(str, SEQUENCES))
    assert ranked == first(model("linear"), predictor, 0.9)


@pytest.mark.parametrize("predictor", ["speedup", "tournament"])
@pytest.mark.long_except("tournament")
def test_trees_learn_to_trust_a_cost_model_that_has_been_right(predictor):
    def foretold(record, random):
        costs = [random.uniform(1, 10) for _ in SEQUENCES]
        return replace(record, costs=costs, times=[[cost / 10] for cost in costs])

    trusting = train([foretold(r, Random(r.kernel)) for r in records()], "simulated", "trees")

    def cost(settings):
        return 1 if settings["BLOCKING_SIZE"] == 32 else 8

    assert set(map(cost, first(trusting, predictor, 0.5, 5, cost))) == {1}


@pytest.mark.parametrize("predictor", ["speedup", "tournament"])
@pytest.mark.long_except("speedup")
def test_trees_do_not_learn_the_opposite_of_a_cost_model_that_has_been_wrong(predictor):
    def belied(record, random):
        costs = [random.uniform(1, 10) for _ in SEQUENCES]
        return replace(record, costs=costs, times=[[1 / cost] for cost in costs])

    doubting = train([belied(r, Random(r.kernel)) for r in records()], "simulated", "trees")
    last = first(doubting, predictor, 0.5, cost=lambda settings: 1)[-1]
    assert first(doubting, predictor, 0.5, 1, lambda s: 10 if s == last else 1) != [last]


def test_a_model_refuses_another_set_of_features():
    static = Features("static", {"reuse": 1, "other": 1})
    with pytest.raises(UserError, match=r"other features \(simulated\) than static"):
        model("linear").suggest("speedup", static, len, Random())


def test_a_stored_model_ranks_as_before(tmp_path):
    (path := tmp_path / "model").write_bytes(packed(model("trees")))
    assert first(read(path, Model), "tournament", 0.9) == first(model("trees"), "tournament", 0.9)


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"text", "is damaged"),
        (gzip.compress(b'{"format": 1}')[:-6], "is damaged"),
        (gzip.compress(b'{"format": 1}'), "is damaged"),
        (gzip.compress(b'{"format": 99}'), "has format 99"),
    ],
    ids=["plain", "cut", "empty", "newer"],
)
def test_a_bad_file_is_refused_with_its_cause(content, said, tmp_path):
    (path := tmp_path / "model").write_bytes(content)
    with pytest.raises(UserError, match=said):
        read(path, Model)


@pytest.mark.long
def test_the_study_finds_that_trees_beat_both_controls_where_kernels_differ(tmp_path):
    data = records()
    summary = summarise_predictions(data, cross_validate(data, "simulated", Rig(tmp_path)), None)
    at_once = {name: curve[0] for name, curve in summary.curves.items()}
    assert at_once["speedup, trees"] > max(at_once[FIXED], at_once[RANDOM]) + 0.1
    assert summary.unseen["tournament, trees"][0] > summary.unseen[RANDOM][0] + 0.1
    assert all(row.best == 7.5 and row.fast_math == 2 for row in summary.kernels)
    assert "| tournament, linear" in render(summary)


def test_a_kernel_learns_nothing_from_its_own_family(tmp_path):
    def twin(record, name, family):
        return replace(record, kernel=name, family=family)

    def first_of_the_fixed_order(*data):
        return cross_validate(data, "simulated", Rig(tmp_path))[0].orders[FIXED][0][0]

    plain, _ = records(2)
    odd = replace(plain, times=[[0.01 if at == 77 else 1.0] for at in range(len(SEQUENCES))])
    one, other = twin(odd, "one", "a"), twin(plain, "other", "b")
    assert first_of_the_fixed_order(one, twin(odd, "two", "b"), twin(odd, "three", "b")) == 77
    assert (
        first_of_the_fixed_order(one, twin(odd, "two", "a"), twin(odd, "three", "a"), other) != 77
    )
