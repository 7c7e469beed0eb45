"""Races on a pretended machine, whose noise is known."""

import random
import statistics
from contextlib import nullcontext
from pathlib import Path

import pytest

from itercomp.profile import race
from itercomp.profile.running import ProgramRun


class NoisyMachine:
    """An executable is its seconds for each workload. One run in ten is disturbed badly."""

    def __init__(self, noise, seed=0):
        self.now, self.order, self._noise, self._random = 0.0, [], noise, random.Random(seed)

    def monotonic(self):
        return self.now

    def alone(self):
        return nullcontext()

    def run(self, executable, workload, timeout):
        seconds = abs(executable[workload]) * self._random.lognormvariate(0, self._noise)
        seconds *= 1 + 5 * self._noise * (self._random.random() < 0.1)
        self.now += seconds
        self.order.append(executable)
        status = -11 * (executable[workload] < 0)
        return ProgramRun(status, seconds, seconds, 0, Path(), "", {}, Path())


@pytest.fixture
def raced(monkeypatch):
    def raced(machine, untuned, tuned, seconds=40, **terms):
        monkeypatch.setattr(race, "time", machine)
        earlier = [[machine.run(untuned, index, 0)] for index in range(len(untuned))]
        return race.race_programs(machine, untuned, tuned, seconds, earlier, **terms)

    return raced


@pytest.mark.parametrize("noise", [0.01, 0.05, 0.15])
def test_a_program_hardly_ever_beats_itself(raced, noise):
    wins = sum(raced(NoisyMachine(noise, seed), [1], [1]).is_won for seed in range(300))
    assert wins <= 1


@pytest.mark.parametrize(("noise", "gain"), [(0.01, 1.06), (0.05, 1.2), (0.1, 2)])
def test_a_clear_gain_is_won_early_and_told_well(raced, noise, gain):
    races = [raced(NoisyMachine(noise, seed), [gain], [1], 60) for seed in range(50)]
    assert sum(each.is_won for each in races) >= 48
    assert all(each.gain == pytest.approx(gain, rel=0.15) for each in races)
    assert statistics.median(len(each.rounds) for each in races) <= 20


def share_won(raced, gain, noise, **terms):
    machines = [NoisyMachine(noise, seed) for seed in range(100)]
    return statistics.fmean(raced(each, [gain], [1], 20, **terms).is_won for each in machines)


def test_a_small_gain_that_replays_promised_survives_heavy_noise(raced):
    assert share_won(raced, 1.1, 0.1) < 0.3
    assert share_won(raced, 1.1, 0.1, longest=80, is_promised=True) > 0.85


def test_a_promised_gain_is_kept_where_there_is_time_for_few_rounds(raced):
    def share(gain, **terms):
        machines = [NoisyMachine(0.02, seed) for seed in range(100)]
        return statistics.fmean(raced(m, [gain], [1], 7.5, **terms).is_won for m in machines)

    assert share(1.12) < 0.1 and share(1.12, is_promised=True) > 0.6
    assert share(1, is_promised=True) <= 0.01


@pytest.mark.parametrize("noise", [0.02, 0.1, 0.2])
def test_a_loss_does_not_get_through_on_a_promise(raced, noise):
    assert share_won(raced, 0.94, noise, longest=80, is_promised=True) <= 0.02


@pytest.mark.parametrize("gain", [0.8, 3])
def test_a_race_that_is_decided_takes_no_extra_time(raced, gain):
    raced(machine := NoisyMachine(0.05), [gain], [1], 30, longest=200, is_promised=True)
    assert machine.now < 45


def test_a_steady_gain_of_two_percent_is_not_worth_it(raced):
    assert not raced(NoisyMachine(0.001), [1.02], [1]).is_won


def test_workloads_count_by_their_time_and_sides_take_turns(raced):
    machine = NoisyMachine(0)
    result = raced(machine, [0.9, 0.1], [0.9, 0.01])
    assert result.gain == pytest.approx(1 / 0.91)
    assert [each[1] for each in machine.order[2:14:2]] == [0.01, 0.1, 0.1, 0.01, 0.01, 0.1]


def test_a_long_program_runs_once_against_its_earlier_run(raced):
    result = raced(NoisyMachine(0), [60], [30], 50)
    assert (result.gain, result.is_won) == (pytest.approx(2), True)
    assert [len(side[0]) for side in result.runs] == [0, 1]


def test_a_crash_ends_the_race(raced):
    result = raced(NoisyMachine(0), [1], [-0.1])
    assert not result.is_won
    assert [run.status for run in result.runs[1][0]] == [-11]
