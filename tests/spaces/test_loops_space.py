from dataclasses import replace
from random import Random

import pytest
from spaces_under_test import job_for

from itercomp.core.errors import CannotTune
from itercomp.search.spaces.loops import loops_space
from support import CASES


def space_of(source, function, args):
    return loops_space(job_for(source, function, args), args)


def changed(space, point, **values):
    named = {axis.name.removeprefix("SPLIT_"): v for axis, v in zip(space.axes, point, strict=True)}
    assert values.keys() <= named.keys()
    return space.canonical(tuple((named | values).values()))


@pytest.fixture(scope="module")
def product():
    return space_of(CASES / "nests.c", "matmul", {"n": 256})


def test_the_first_start_is_a_vector_register_block_on_packed_data(product):
    best = product.parameters(product.starts()[0])
    assert best["VECTOR"] == "j"
    assert best["JAM_I"] * best["JAM_J"] >= 8
    assert best["PACK_B"] == 1


def test_the_working_set_is_what_one_tile_touches(product):
    plain = {"ORDER": "i_j_k", "VECTOR": "none", "JAM_I": 1, "JAM_J": 1, "JAM_K": 1}
    tiles = {"TILE_I": 8, "TILE_J": 16, "TILE_K": 32, "PACK_A": 0, "PACK_B": 0}
    point = changed(product, product.starts()[0], **plain, **tiles)
    assert product.estimate(point).working_set == 8 * (8 * 16 + 8 * 32 + 32 * 16)


def test_a_sum_of_floats_is_never_spread_over_lanes(product):
    assert changed(product, product.starts()[0], ORDER="i_j_k", VECTOR="k") is None


def test_samples_are_canonical_varied_and_repeatable(product):
    first, again = (
        [product.sample(random) for _ in range(50)] for random in (Random(1), Random(1))
    )
    assert first == again
    assert len(set(first)) > 45
    assert all(product.canonical(point) == point for point in first)


def test_an_illegal_interchange_is_not_in_the_space():
    space = space_of(CASES / "traps.c", "diagonal", {"n": 100})
    assert {axis.values for axis in space.axes if axis.name.endswith("ORDER")} == {("j_i",)}


def test_each_nest_has_parameters_of_its_own():
    space = space_of(CASES / "nests.c", "transform", {})
    assert {"NEST1_TILE_K", "NEST2_TILE_K"} <= space.parameters(space.starts()[0]).keys()


def test_code_that_cannot_be_analysed_is_refused_with_its_line():
    with pytest.raises(CannotTune) as refusal:
        space_of(CASES / "traps.c", "first_above", {"n": 100})
    lines = (CASES / "traps.c").read_text().splitlines()
    assert "return" in lines[refusal.value.reason.location.line - 1]


def test_an_earlier_winner_becomes_a_start_at_another_size():
    source, small, large = CASES / "nests.c", {"n": 200}, {"n": 300}
    first = loops_space(job_for(source, "matmul", small), small)
    winner = first.parameters(first.starts()[0]) | {"UNROLL": 4, "PREFETCH": 1}
    unlike = winner | {"ORDER": "p_q"}

    def is_warm(earlier):
        space = loops_space(replace(job_for(source, "matmul", large), earlier=earlier), large)
        second = space.parameters(space.starts()[1])
        return all(second[name] == winner[name] for name in ("ORDER", "UNROLL", "PREFETCH"))

    assert is_warm((unlike, winner))
    assert not is_warm((unlike,))
