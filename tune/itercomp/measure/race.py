"""Times programs in turn, so that a slow spell of the machine falls on all alike."""

import math
import statistics
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from itercomp.core.outcome import Crashed, WrongAnswer
from itercomp.measure.baseline import Baseline, original_seconds
from itercomp.measure.bench import Bench, Run
from itercomp.measure.clock import OutOfTime
from itercomp.measure.report import Report
from itercomp.measure.request import Case, Timing

ROUNDS = 9
LEAST_ROUNDS = 3
DURATION = 0.02
LEAST_GAIN = 1.04
OBVIOUS_GAIN = 2.5  # beyond any noise, even from one run of each
LONG_GAIN = 1.2  # for calls too long to repeat, over which noise averages out
BOUNDED_GAIN = 1.5  # over an original that was cut short


@dataclass(frozen=True, slots=True)
class Race:
    original: float
    winner: float
    is_won: bool
    rounds: tuple[tuple[float, float], ...] = ()
    other_gains: tuple[float, ...] = ()  # with the arrays elsewhere, or at other sizes

    @property
    def gain(self) -> float:
        return self.original / self.winner

    @property
    def gain_range(self) -> tuple[float, float]:
        """Of all that was seen, but for the best and the worst of many rounds."""
        gains = sorted(old / new for old, new in self.rounds if max(old, new) < math.inf)
        gains = [*(gains[1:-1] if len(gains) >= 5 else gains), self.gain, *self.other_gains]
        return min(gains), max(gains)

    @property
    def has_failed(self) -> bool:
        return self.winner == math.inf


def interleave(
    bench: Bench,
    programs: Sequence[Path],
    case: Case,
    timing: Timing,
    rounds: int,
    seconds: float,
    least_rounds: int = 1,
) -> list[list[float]]:
    """Each program's time in each round that fits in `seconds`; infinite where it failed.

    One that crashes even once has a fault, not noise, and so fails in all.
    """
    times: list[list[float]] = [[] for _ in programs]
    faulty = set()
    with suppress(OutOfTime), bench.clock.alone():
        bench.run_ahead(Run(program, case, timing, outputs=False) for program in programs)
        start = bench.clock.elapsed()
        for done in range(rounds):
            if (
                done >= least_rounds
                and (bench.clock.elapsed() - start) * (done + 1) / done > seconds
            ):
                break
            order = range(len(programs))
            results = {
                index: bench.time(programs[index], case, timing)
                for index in (reversed(order) if done % 2 else order)
            }
            for index, result in results.items():
                times[index].append(result.time if isinstance(result, Report) else math.inf)
                if isinstance(result, Crashed | WrongAnswer):
                    faulty.add(index)
    return [[math.inf] * len(own) if index in faulty else own for index, own in enumerate(times)]


def retime(
    bench: Bench, baseline: Baseline, programs: Sequence[Path], slowest: float, seconds: float
) -> list[float]:
    """Better times for the leaders of a search, whose order is partly luck. Empty if too late."""
    if len(programs) * slowest > seconds:
        return []
    times = interleave(bench, programs, baseline.case, _timing(slowest), 5, seconds)
    return [statistics.fmean(sorted(each)[:2]) for each in times if each]


def race(bench: Bench, baseline: Baseline, program: Path, time: float, seconds: float) -> Race:
    """`time` is what the search measured for `program`. However late, there is time to decide."""
    timing = _timing(max(time, baseline.time))
    is_obvious = baseline.time > OBVIOUS_GAIN * time
    allowed = original_seconds(bench.clock)
    seconds = allowed / 2 if is_obvious else max(min(seconds, 2 * allowed), allowed)
    if baseline.cut_short or (1 if is_obvious else 3) * (baseline.time + time) > seconds:
        # The original is too slow to run again. The search's time is the luckiest of many.
        if time < seconds:
            (again,) = interleave(bench, [program], baseline.case, timing, 5, seconds / 2)
            time = statistics.median_low(again) if again else time
        least = BOUNDED_GAIN if baseline.cut_short else LONG_GAIN
        return Race(baseline.time, time, baseline.time > least * time)

    old, new = interleave(
        bench,
        [baseline.program, program],
        baseline.case,
        timing,
        ROUNDS,
        seconds,
        1 if is_obvious else LEAST_ROUNDS,
    )
    if not old or min(old) == math.inf:
        time = math.inf if min(new, default=0) == math.inf else time
        return Race(baseline.time, time, baseline.time > OBVIOUS_GAIN * time)
    return _judged(old, new)


def duel(
    bench: Bench, baseline: Baseline, programs: tuple[Path, Path], time: float, seconds: float
) -> Race | None:
    """The second program races the first, which takes about `time`. None if it is too late."""
    if 2 * time > seconds:
        return None
    old, new = interleave(bench, programs, baseline.case, _timing(time), ROUNDS, seconds)
    return _judged(old, new) if old and min(old) < math.inf else None


def rematch(
    bench: Bench, programs: tuple[Path, Path], case: Case, slowest: float, rounds: int
) -> Race | None:
    """A few rounds on another case or bench. None where the first program does not finish there."""
    old, new = interleave(bench, programs, case, _timing(slowest), rounds, 4 * slowest + 1)
    return _judged(old, new) if old and max(old) < math.inf else None


def _judged(old: Sequence[float], new: Sequence[float]) -> Race:
    """By the least times. Work on the core's other thread slows the faster code the more."""
    return Race(min(old), min(new), is_beyond_noise(old, new), tuple(zip(old, new, strict=True)))


def is_beyond_noise(old: Sequence[float], new: Sequence[float]) -> bool:
    """The best times must differ, and nearly every round must agree. Few rounds need more."""
    gain = LEAST_GAIN if len(old) >= 5 else 1.15 if len(old) >= 3 else 1.5
    ratios = sorted(before / after for before, after in zip(old, new, strict=True))
    agree = ratios[len(ratios) // 5] > 1.01
    return agree and min(old) > gain * min(new) and statistics.median(ratios) > gain


def _timing(slowest: float) -> Timing:
    """A first call is cold, so the slower program gets a second too, where that is short."""
    return Timing(watchdog=1 + 5 * slowest, duration=max(DURATION, min(1.5 * slowest, 0.1)))
