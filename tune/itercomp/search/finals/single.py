"""The finals for one workload, or for code size: a verified winner, or the reason for none."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from itercomp.core.errors import Reason
from itercomp.core.outcome import Branch, Crashed, Timed, TimedOut
from itercomp.core.progress import Progress
from itercomp.core.space import Point
from itercomp.core.spec import Arguments
from itercomp.core.variant import Variant
from itercomp.measure.builder import Build
from itercomp.measure.race import Race, race, retime
from itercomp.measure.workload_mix import TimedWorkload
from itercomp.search.finals.small_calls import sparing_small_calls
from itercomp.search.finals.standby import backed_up
from itercomp.search.progress import measured
from itercomp.search.trials import Trials

FINALISTS = 6
CONTENDING = 1.25  # times the best
LEAST_TIME_TO_RETIME = 3.0
LATE_ATTEMPTS = 3  # leaders that get their verification after the deadline too

_FAILED_LATER = Crashed("it failed when it was timed again")


@dataclass(frozen=True, slots=True)
class Finalist:
    point: Point  # under a dispatch, the one that serves the most weight
    variant: Variant
    races: Sequence[Race]  # one for each workload
    verified_sizes: tuple[Arguments, ...]
    code_size: int | None
    dispatch: tuple[Branch, ...] = ()


def fastest(trials: Trials, progress: Progress) -> Finalist | None:
    """For one workload."""
    (workload,), clock = trials.mix.workloads, trials.mix.bench.clock
    for attempt, (point, time) in enumerate(retimed(workload, trials)):
        variant = trials.variant(point)
        is_late = attempt >= LATE_ATTEMPTS and not clock.spare()
        if is_late and not trials.verdicts.has_passed(variant):
            continue
        if time == math.inf:
            trials.record(point, _FAILED_LATER)
            continue
        progress.working("verifying the winner")
        if (verified := trials.verify(point)) is None:
            continue
        progress.working("racing it against the original")
        result = race(
            workload.bench, workload.baseline, verified.program, time, 0.6 * clock.spare()
        )
        if result.has_failed:
            trials.record(point, _FAILED_LATER)
            continue
        if not result.is_won:
            return None
        variant, size = sparing_small_calls(trials.mix, [workload], backed_up(trials, point))
        return Finalist(point, variant, [result], verified.sizes, size)
    return None


def smallest(trials: Trials, progress: Progress) -> Finalist | None:
    """The race only tells the user what the bytes cost."""
    mix = trials.mix
    for point in trials.state.ranking():
        outcome = trials.outcomes[point]
        if not isinstance(outcome, Timed) or (outcome.code_size or 0) >= (mix.original_size or 0):
            continue
        progress.working("verifying the winner")
        if (verified := trials.verify(point)) is None:
            continue
        seconds = 0.6 * mix.bench.clock.spare() / len(mix.workloads)
        races = [
            race(workload.bench, workload.baseline, verified.program, time, seconds)
            for workload, time in zip(mix.workloads, outcome.times, strict=True)
        ]
        if any(each.has_failed for each in races):
            trials.record(point, _FAILED_LATER)
            continue
        return Finalist(point, trials.variant(point), races, verified.sizes, outcome.code_size)
    return None


def out_of_time(limit: float, before: str) -> Reason:
    text = f"the time limit of {limit:g} s ran out before {before}"
    return Reason(
        "time-limit", text, remedy="raise TIME_LIMIT: the search goes on where it stopped"
    )


def retimed(workload: TimedWorkload, trials: Trials) -> list[tuple[Point, float]]:
    bench, leaders = workload.bench, trials.leaders()
    close = [(p, time) for p, time in leaders[:FINALISTS] if time < CONTENDING * leaders[0][1]]
    if len(close) < 2 or bench.clock.spare() < LEAST_TIME_TO_RETIME:
        return leaders
    with bench.clock.leaving(0.6 * bench.clock.spare()):
        built = bench.programs.build([Build(trials.variant(p), "trial") for p, _ in close])
        programs = [program for program in built if isinstance(program, Path)]
        times = retime(bench, workload.baseline, programs, close[-1][1], bench.clock.spare())
    if len(times) < len(close):
        return leaders
    again = [(point, time) for (point, _), time in zip(close, times, strict=True)]
    return sorted(again, key=lambda entry: entry[1]) + leaders[len(close) :]


def no_gain(trials: Trials) -> Reason:
    mix, outcomes = trials.mix, list(trials.outcomes.values())
    if mix.bench.job.imported == ():
        return Reason("no-gain", "no variant beat it where its result was exported")
    if trials.state.remark:
        return Reason("no-candidates", trials.state.remark, remedy="try STRATEGY auto")
    if trials.out_of_time and not outcomes:
        return out_of_time(mix.bench.clock.limit, "a variant was timed")
    too_large = trials.excess_sizes()
    if too_large and len(too_large) == len(outcomes):
        text = f"none of {len(outcomes)} variants fits MAX_CODE_SIZE"
        return Reason("code-size", f"{text}: the smallest has {min(too_large):,} bytes")
    slower = [each.detail for each in outcomes if isinstance(each, TimedOut) and each.slowdown]
    if slower:
        return Reason("no-gain", f"a variant that is faster at the tuned call loses: {slower[0]}")
    failures = [outcome for outcome in outcomes if not isinstance(outcome, Timed)]
    if failures and len(failures) == len(outcomes):
        ((commonest, _),) = Counter(failure.detail for failure in failures).most_common(1)
        return Reason("all-failed", f"all {len(failures)} variants failed, such as: {commonest}")
    if mix.bench.job.spec.objective == "size":
        claim = f"smaller than the original ({mix.original_size:,} bytes)"
    elif len(mix.workloads) > 1:
        claim = "clearly faster than the original without slowing a workload"
    else:
        time = measured(mix.original_time, mix.bench.job.machine.meter, mix.cut_short)
        claim = f"clearly faster than the original ({time})"
    counts = {"too large": len(too_large), "failed": len(failures) - len(too_large)}
    notes = "".join(f"; {count} {what}" for what, count in counts.items() if count)
    none = (
        "the one variant is not" if len(outcomes) == 1 else f"none of {len(outcomes)} variants is"
    )
    return Reason("no-gain", f"{none} {claim}{notes}")
