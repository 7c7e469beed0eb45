"""The time limit ends a search. It never costs a winner that the search has found."""

import time

import pytest

from itercomp.compiler.analysis.operation_count import count_operations
from itercomp.compiler.analysis.slices import LEAST_STEPS, slice_of
from itercomp.measure.baseline import original_seconds
from itercomp.measure.clock import Clock
from itercomp.measure.forecast import rounded
from itercomp.measure.verification import Verifier
from itercomp.measure.workloads import open_benches
from itercomp.search.trials import Trials
from itercomp.target.connection import connected
from projects import ROOT
from tuning_rig import SCALE_LOOP, SLOW_SCALE, Rig, outcomes, scale_variant

SIZES = {"m": 100, "n": 120}


@pytest.fixture
def rig(tmp_path):
    return Rig(tmp_path)


def sliced(rig, name, args, share):
    job = rig.job(ROOT / f"kernels/corpus/{name}.c", name, args=args)
    with connected(job.runner, job.machine) as runner:
        (bench,), _ = open_benches(job, rig.folder / "work", runner, Clock(60, job))
    operations = share * count_operations(job.kernel, args)
    part = slice_of(bench.shapes, args, operations)
    assert count_operations(job.kernel, part) <= operations
    return part


def test_a_slice_has_fewer_time_steps_and_the_same_grid(rig):
    assert sliced(rig, "jacobi_2d", {"steps": 1024, "n": 900}, 1 / 15) == {"steps": 64, "n": 900}


def test_the_grid_shrinks_once_few_steps_are_left(rig):
    part = sliced(rig, "jacobi_2d", {"steps": 1024, "n": 900}, 1 / 256)
    assert part["n"] < 900 and part["steps"] <= LEAST_STEPS


def test_an_outer_loop_over_the_data_is_no_time_step(rig):
    part = sliced(rig, "gemm", {"m": 800, "n": 800, "k": 800}, 1 / 8)
    assert max(part["m"], part["n"], part["k"]) < 800


def test_slices_of_about_one_size_are_the_same():
    assert rounded(1024, 70) == rounded(1024, 127) == 64
    assert rounded(1024, 5000) == 1024


@pytest.mark.parametrize(("limit", "seconds"), [(5, 1.5), (20, 3), (60, 6), (600, 60)])
def test_the_original_has_a_fixed_share_of_the_limit(limit, seconds):
    assert original_seconds(Clock(limit)) == pytest.approx(seconds)


def test_work_that_must_finish_costs_no_more_than_its_share(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(time, "monotonic", lambda: now[0])
    clock = Clock(60)
    with clock.costing_at_most(6):
        now[0] += 100
        assert clock.remaining() > 0
    assert clock.remaining() == 54


def test_a_leader_wins_although_the_deadline_has_passed(rig, monkeypatch):
    run = Trials.run

    def run_then_expire(trials, budget):
        run(trials, budget)
        trials.mix.bench.clock._start -= 1000

    monkeypatch.setattr(Trials, "run", run_then_expire)
    record = rig.search(rig.job(SLOW_SCALE, "scale", args=SIZES), {"right": scale_variant()})
    assert record.parameters == {"NAME": "right"}
    assert {"m": 0, "n": 0} in record.verified_sizes


def test_the_first_clear_leader_is_verified_before_the_search_goes_on(rig, monkeypatch):
    timed_before, verify = [], Verifier.verify

    def counting(verifier, variant):
        timed_before.append(len(rig.stored))
        return verify(verifier, variant)

    monkeypatch.setattr(Verifier, "verify", counting)
    monkeypatch.setattr("itercomp.search.trials.LARGEST_BATCH", 2)
    variants = {name: scale_variant(f"/* {name} */") for name in "abcd"}
    record = rig.search(rig.job(SLOW_SCALE, "scale", args=SIZES, limit=600), variants)
    assert len(outcomes(record)) == 4 > timed_before[0]


@pytest.mark.long
def test_a_search_that_no_variant_could_afford_moves_to_a_slice_and_says_so(rig):
    sizes = {"m": 6000, "n": 6000}
    source = SLOW_SCALE.replace("idle < 40", "idle < 400")
    loop = SCALE_LOOP.replace("out[i]", "for (volatile int k = 0; k < 40; k++) if (!k) out[i]")
    job = rig.job(source, "scale", args=sizes, limit=30)
    record = rig.search(job, {"right": scale_variant(loop=loop)})
    (part,) = record.workloads
    assert record.parameters == {"NAME": "right"} and part["m"] * part["n"] < 6000 * 6000
    assert f" at m={part['m']} n={part['n']})" in rig.lines[-1]
