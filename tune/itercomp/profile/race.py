"""Times two builds of a program in turn, so that a slow spell of the machine falls on both."""

import math
import statistics
import time
from collections.abc import Sequence
from dataclasses import dataclass

from itercomp.profile.building import Executable
from itercomp.profile.running import ProgramRun, ProgramRunner

LEAST_GAIN = 1.03
_LEAST_PROMISED = 1.02
PRECISION = 0.04  # of a gain, at which the race may stop
MOST_ROUNDS = 200
# By rounds, from 1: the gain that each must show, where they are too few to measure the noise.
_OBVIOUS_GAIN = (1.5, 1.3, 1.2, 1.15)
_CONFIRMING_GAIN = (1.25, 1.1, 1.04, 1.02)  # the same for a promised gain, when time is up
_LONG_RUN, _LONG_GAIN = 10.0, 1.12  # over so many seconds, noise averages out
_SURE, _LIKELY = 3.3, 1.7  # standard deviations. The first is high, as every round is a new test.
_SURE_IF_PROMISED, _LIKELY_IF_PROMISED = 2.6, 1.5  # the second is tested only once, at the end
_LUCK = 0.002

Runs = tuple[tuple[ProgramRun, ...], ...]  # by workload


@dataclass(frozen=True, slots=True)
class ProgramRace:
    gain: float  # 1 where a run failed
    is_won: bool
    rounds: tuple[tuple[float, float], ...]  # seconds for all workloads: untuned, and tuned
    runs: tuple[Runs, Runs]  # the new ones: untuned, and tuned. The race ends at one that fails.


def race_programs(
    runner: ProgramRunner,
    untuned: Executable,
    tuned: Executable,
    seconds: float,
    earlier: Sequence[Sequence[ProgramRun]],
    longest: float = 0,
    is_promised: bool = False,
) -> ProgramRace:
    """Ends once the answer is clear, or after `seconds`. The tuned program runs at least once.

    `earlier` are untuned runs of each workload. They stand in where there is time for no more.
    While a gain is likely and not yet clear, the race goes on for up to `longest` seconds in all.
    A gain `is_promised` if other measurements have shown it, and then needs less evidence here.
    """
    usual = [sorted(runs, key=lambda run: run.seconds)[(len(runs) - 1) // 2] for runs in earlier]
    olds: list[list[ProgramRun]] = [[] for _ in usual]
    news: list[list[ProgramRun]] = [[] for _ in usual]
    rounds: list[tuple[float, float]] = []

    def run_all(executable: Executable, kept: list[list[ProgramRun]]) -> bool:
        for workload, run in enumerate(usual):
            timeout = min(5 * run.seconds + 5, max(seconds, 1.5 * run.seconds + 2))
            kept[workload].append(runner.run(executable, workload, timeout))
            if kept[workload][-1].status != run.status:
                return False
        return True

    def result(gain: float, is_won: bool) -> ProgramRace:
        runs = tuple(map(tuple, olds)), tuple(map(tuple, news))
        return ProgramRace(gain, is_won, tuple(rounds), runs)

    with runner.alone():
        start = time.monotonic()
        if not run_all(tuned, news):
            return result(1, False)
        if time.monotonic() - start + sum(run.seconds for run in usual) > seconds:
            rounds.append(_times(usual, [runs[0] for runs in news]))
            return result(*verdict(rounds))
        sides = [(untuned, olds)]
        while all(run_all(*side) for side in sides):
            rounds.append(_times([runs[-1] for runs in olds], [runs[-1] for runs in news]))
            allowed = max(seconds, longest) if _is_open(rounds, is_promised) else seconds
            is_late = (time.monotonic() - start) * (1 + 1 / len(rounds)) > allowed
            if is_late or _is_settled(rounds, is_promised):
                return result(*verdict(rounds, is_promised, is_last=True))
            sides = [(untuned, olds), (tuned, news)][:: 1 if len(rounds) % 2 else -1]
    return result(1, False)


def verdict(
    rounds: Sequence[tuple[float, float]], is_promised: bool = False, is_last: bool = False
) -> tuple[float, bool]:
    """The gain, and whether it is clear."""
    gain, error = _estimate(rounds)
    if len(rounds) > len(_OBVIOUS_GAIN):
        if is_promised and gain >= math.log(_LEAST_PROMISED):
            deviations = _LIKELY_IF_PROMISED if is_last else _SURE_IF_PROMISED
            if gain > _margin(deviations, error, len(rounds)):
                return math.exp(gain), True
        low = gain - _margin(_SURE, error, len(rounds))
        is_clear = low > math.log(1.005) or _wins_too_often_for_luck(rounds)
        return math.exp(gain), gain >= math.log(LEAST_GAIN) and is_clear
    least = (_CONFIRMING_GAIN if is_promised and is_last else _OBVIOUS_GAIN)[len(rounds) - 1]
    if sum(old for old, _ in rounds) >= _LONG_RUN:
        least = min(least, _LONG_GAIN ** (1 / math.sqrt(len(rounds))))
    return math.exp(gain), min(old for old, _ in rounds) >= least * max(new for _, new in rounds)


def _wins_too_often_for_luck(rounds: Sequence[tuple[float, float]]) -> bool:
    """The sign test. It finds a large gain whose size varies much from round to round."""
    count, wins = len(rounds), sum(old > LEAST_GAIN * new for old, new in rounds)
    chance = sum(math.comb(count, each) for each in range(wins, count + 1)) / 2**count
    return bool(chance < _LUCK) or all(old > _OBVIOUS_GAIN[-2] * new for old, new in rounds)


def _is_open(rounds: Sequence[tuple[float, float]], is_promised: bool) -> bool:
    """Whether more rounds may yet show a gain, or tell a clear one much better."""
    gain, error = _estimate(rounds)
    if len(rounds) <= len(_OBVIOUS_GAIN):
        return not verdict(rounds)[1]
    if verdict(rounds, is_promised)[1]:
        return _margin(_LIKELY, error, len(rounds)) > 2 * PRECISION
    return gain + (_LIKELY if is_promised else 1) * error > math.log(LEAST_GAIN)


def _is_settled(rounds: Sequence[tuple[float, float]], is_promised: bool) -> bool:
    # Runs of milliseconds cost nothing, and the first of them are cold.
    if len(rounds) < (5 if sum(map(sum, rounds)) > 1 else 15):
        return False
    gain, error = _estimate(rounds)
    margin = _margin(_LIKELY, error, len(rounds))
    # A few unlucky rounds must not end a race that other measurements expect to be won.
    doubt = _margin(_SURE_IF_PROMISED, error, len(rounds)) if is_promised else margin
    is_lost = gain + doubt < math.log(_LEAST_PROMISED if is_promised else LEAST_GAIN)
    is_won = verdict(rounds, is_promised)[1] and margin < PRECISION
    return is_lost or is_won or len(rounds) >= MOST_ROUNDS


def _times(olds: Sequence[ProgramRun], news: Sequence[ProgramRun]) -> tuple[float, float]:
    """Less the waits for a CPU that other programs caused, where those of both sides are known."""
    is_known = all(run.queued is not None for run in (*olds, *news))
    old, new = (
        max(sum(run.seconds - is_known * (run.queued or 0) for run in runs), 1e-4)
        for runs in (olds, news)
    )
    return old, new


def _estimate(rounds: Sequence[tuple[float, float]]) -> tuple[float, float]:
    """The trimmed mean of the gains' logarithms, and its standard error (Tukey and McLaughlin)."""
    gains = sorted(math.log(old / new) for old, new in rounds)
    kept = gains[_trimmed(len(gains)) : len(gains) - _trimmed(len(gains))]
    if len(kept) < 2:
        return kept[0], math.inf
    spread = statistics.stdev(min(max(gain, kept[0]), kept[-1]) for gain in gains)
    return statistics.fmean(kept), spread * math.sqrt(len(gains)) / len(kept)


def _trimmed(rounds: int) -> int:
    return rounds // 5 if rounds > 6 else 0


def _margin(deviations: float, error: float, rounds: int) -> float:
    """Widened for few rounds, by Wallace's approximation of Student's distribution."""
    freedom = rounds - 2 * _trimmed(rounds) - 1
    normal = deviations * (8 * freedom + 3) / (8 * freedom + 1)
    return error * math.sqrt(freedom * math.expm1(normal**2 / freedom))
