"""From the leaders of a search to one verified winner, or the reason why there is none."""

from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

from itercomp.core.errors import Reason
from itercomp.core.job import Progress
from itercomp.core.outcome import Timed
from itercomp.core.space import Point
from itercomp.core.spec import Arguments
from itercomp.core.variant import Variant
from itercomp.measure.baseline import Baseline
from itercomp.measure.bench import Bench
from itercomp.measure.clock import OutOfTime
from itercomp.measure.programs import Build
from itercomp.measure.race import Race, race, retime
from itercomp.measure.small_shapes import SmallShapes
from itercomp.measure.verification import Verified, Verifier
from itercomp.pipeline.search_lines import duration
from itercomp.pipeline.trials import Trials

FINALISTS = 6
CONTENDING = 1.25  # times the best
LEAST_TIME_TO_RETIME = 3.0


@dataclass(frozen=True, slots=True)
class Winner:
    point: Point
    variant: Variant
    race: Race
    verified_sizes: tuple[Arguments, ...]


def run_finals(
    bench: Bench, baseline: Baseline, trials: Trials, progress: Progress
) -> Winner | Reason:
    clock = bench.clock
    verifier = Verifier(bench, baseline)
    try:
        for point, time in _retimed(bench, baseline, trials):
            progress.working("verifying the winner")
            variant = trials.variant(point)
            verified = verifier.verify(variant, seconds=0.6 * clock.remaining())
            if not isinstance(verified, Verified):
                trials.record(point, verified)
                continue
            progress.working("racing it against the original")
            result = race(bench, baseline, verified.program, time, seconds=0.6 * clock.remaining())
            if not result.is_won:
                return _no_gain(bench, baseline, trials)
            if variant.rewrite:
                least = SmallShapes(bench, baseline, verified.program).least_sizes()
                variant = replace(variant, rewrite=replace(variant.rewrite, least_sizes=least))
            return Winner(point, variant, result, verified.sizes)
    except OutOfTime:
        trials.exhausted = False
        return out_of_time(clock.limit, "a variant was verified")
    return _no_gain(bench, baseline, trials)


def out_of_time(limit: float, before: str) -> Reason:
    text = f"the time limit of {limit:g} s ran out before {before}"
    return Reason(
        "time-limit", text, remedy="raise TIME_LIMIT: the search goes on where it stopped"
    )


def _retimed(bench: Bench, baseline: Baseline, trials: Trials) -> list[tuple[Point, float]]:
    leaders = trials.leaders()
    close = [(p, time) for p, time in leaders[:FINALISTS] if time < CONTENDING * leaders[0][1]]
    if len(close) < 2 or bench.clock.remaining() < LEAST_TIME_TO_RETIME:
        return leaders
    with bench.clock.leaving(0.65 * bench.clock.remaining()):
        built = bench.programs.build([Build(trials.variant(p)) for p, _ in close])
        programs = [program for program in built if isinstance(program, Path)]
        times = retime(bench, baseline, programs, close[-1][1], bench.clock.remaining())
    if len(times) < len(close):
        return leaders
    again = [(point, time) for (point, _), time in zip(close, times, strict=True)]
    return sorted(again, key=lambda entry: entry[1]) + leaders[len(close) :]


def _no_gain(bench: Bench, baseline: Baseline, trials: Trials) -> Reason:
    outcomes = list(trials.state.outcomes.values())
    if trials.state.remark:
        return Reason("no-candidates", trials.state.remark, remedy="try STRATEGY auto")
    if trials.out_of_time and not outcomes:
        return out_of_time(bench.clock.limit, "a variant was timed")
    failures = [outcome for outcome in outcomes if not isinstance(outcome, Timed)]
    if failures and len(failures) == len(outcomes):
        ((commonest, _),) = Counter(failure.detail for failure in failures).most_common(1)
        return Reason("all-failed", f"all {len(failures)} variants failed, such as: {commonest}")
    time = duration(baseline.time, at_least=baseline.cut_short)
    text = f"none of {len(outcomes)} variants is clearly faster than the original ({time})"
    return Reason("no-gain", text + (f"; {len(failures)} failed" if failures else ""))
