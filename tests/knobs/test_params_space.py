"""The values of macros, and the points that their constraints allow."""

from random import Random

import pytest

from itercomp.compiler.ir.formula import evaluate_formula
from itercomp.core.errors import UserError
from itercomp.core.outcome import Timed
from itercomp.core.params import expand
from itercomp.core.spec import ArraySpec, Spec
from itercomp.job.formulas import for_all_values
from itercomp.search.spaces.params import ParamsSpace
from itercomp.search.strategies.exploration import Exploration, explore
from itercomp.search.strategies.registry import STRATEGIES


def space_of(*constraints, working_set=None, **params):
    words = {name: tuple(text.split(",")) for name, text in params.items()}
    spec = Spec(params=words, constraints=constraints, working_set=working_set)
    return ParamsSpace("k", spec, [{"n": 96}])


def tried(space, strategy, budget):
    state = Exploration(space, Random(1), cache_size=1000)
    timed = Timed(((1.0,),), 1.0)
    explore(STRATEGIES[strategy], state, lambda points: [(p, timed) for p in points], budget)
    return list(state.outcomes)


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("8..30:8", [8, 16, 24]),
        ("1..256:*4", [1, 4, 16, 64, 256]),
        ("-1..1,1,5", [-1, 0, 1, 5]),
        ("undefined,ON,08,0x10,1.5f", ["undefined", "ON", "08", "0x10", "1.5f"]),
    ],
)
def test_ranges_expand_and_the_rest_stays_as_typed(text, values):
    assert list(expand(text.split(","))) == values


@pytest.mark.parametrize("word", ["8..1", "0..8:*2", "1..8:*1", "1..8:0", "1..", "", "a;b", "a//"])
def test_a_bad_value_is_refused(word):
    with pytest.raises(UserError, match=r"range|value"):
        expand([word])


def test_only_a_lone_range_may_have_over_100_000_values():
    assert len(expand(["1..100001"])) == 100_001
    with pytest.raises(UserError, match="over 100,000 values"):
        expand(["0", "1..100000"])


def test_constraints_see_arguments_names_and_undefined():
    space = space_of(
        "n % B == 0", "IMPL == fast || !B2", B="0,32,40", IMPL="slow,fast", B2="undefined,1"
    )
    assert set(space.starts()) == {
        (32, "slow", "undefined"),
        (32, "fast", "undefined"),
        (32, "fast", 1),
    }


@pytest.mark.parametrize("strategy", ["auto", "random", "genetic", "annealing", "window"])
def test_a_vast_space_is_sampled_within_its_constraints(strategy):
    space = space_of("A * B <= 4096", A="1..1000000", B="1..1000000")
    points = tried(space, strategy, 12)
    assert space.size == 10**12
    assert len(points) == 12
    assert all(a * b <= 4096 for a, b in points)


def test_one_vast_range_is_never_listed():
    assert len(tried(space_of(A="1..1000000000000"), "auto", 20)) >= 12


def test_a_working_set_brings_the_cache_filter():
    space = space_of(working_set="4 * B * B", B="1..100")
    assert set(tried(space, "pre-mod", 100)) == {(10,), (11,)}


def test_sizes_and_assumptions_cover_every_value():
    spec = for_all_values(
        Spec(
            args={"n": 48},
            params={"B": ("0", "8", "12", "32")},
            arrays={"x": ArraySpec(size="(n + B - 1) / B * B")},
            assume=("n % B == 0",),
        )
    )
    assert evaluate_formula(spec.arrays["x"].size, {"n": 25}) == 36
    allowed = [n for n in range(1, 50) if all(evaluate_formula(a, {"n": n}) for a in spec.assume)]
    assert allowed == [24, 48]
    assert spec.constraints == ("n % B == 0",)
