"""What is said of a speedup is what was seen, and a range where that was not one figure."""

import math
from dataclasses import replace

import pytest

from itercomp.core.variant import Variant
from itercomp.job.inputs import MadeUp
from itercomp.measure.race import Race, rematch
from itercomp.search.finals import confirmation
from itercomp.search.progress import verdict
from tuning_rig import SLOW_SCALE, Rig, outcomes, scale_variant

SIZES = {"m": 100, "n": 120}


@pytest.fixture
def rig(tmp_path):
    return Rig(tmp_path)


def test_the_range_leaves_out_the_best_and_the_worst_of_many_rounds():
    rounds = (40, 1), (8, 2), (9, 2), (10, 2), (2, 2), (9, math.inf)
    assert Race(9, 2, True, rounds).gain_range == (4, 5)
    assert Race(9, 2, True, rounds, other_gains=(2.5,)).gain_range == (2.5, 5)


def test_a_slow_spell_of_the_machine_does_not_change_the_speedup(monkeypatch):
    times = [[100, 110, 110, 110, 110], [15, 15, 10, 15, 15]]
    monkeypatch.setattr("itercomp.measure.race.interleave", lambda *_: times)
    assert rematch(None, ("original", "winner"), None, 100, 5).gain == 10


def test_a_wide_range_is_printed_and_a_narrow_one_is_not(rig):
    record = rig.search(rig.job(SLOW_SCALE, "scale", args=SIZES), {"right": scale_variant()})
    low, high = record.speedup_range
    assert low <= record.speedup * 1.000001 and record.speedup <= high * 1.000001

    def line(span):
        return next(verdict(replace(record, speedup=4, speedup_range=span), False, MadeUp(), False))

    assert "(4.0x, from 2.5x to 5.0x)" in line((2.5, 5))
    assert "(4.0x)" in line((3.9, 4.2))


def test_a_winner_that_loses_where_its_arrays_lie_elsewhere_is_not_built(rig, monkeypatch):
    lost = Race(1, 2, False, ((1, 2),) * 3)
    monkeypatch.setattr(confirmation, "_on_huge_pages", lambda *_: lost)
    record = rig.search(rig.job(SLOW_SCALE, "scale", args=SIZES), {"right": scale_variant()})
    assert (record.reason.code, record.parameters) == ("no-gain", {})
    assert "huge pages" in record.reason.text


def test_a_kernel_that_needs_aligned_arrays_gets_them(rig):
    check = "if ((unsigned long)out % 64 && m * n % 16 == 0 && m > 50) __builtin_trap();\n    for"
    job = rig.job(SLOW_SCALE.replace("for", check, 1), "scale", args=SIZES)
    assert outcomes(rig.search(job, {"same": Variant()})) == {"same": "timed"}
